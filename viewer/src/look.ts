// One map as it is looked at: its floor, its findings, and what has been clicked.
import { type Object3D, Vector3 } from "three";
import type { Finding, PlayStep, Point, Thing } from "./data";
import { button, byId, type KeyHint, make, prose } from "./dom";
import { discard, vector } from "./geometry";
import type { Label } from "./labels";
import type { LoadedMap } from "./loading";
import { attempt } from "./panels/banner";
import { FindingList } from "./panels/findings";
import { showThing } from "./panels/inspector";
import { showLayers, toggleLayer } from "./panels/layers";
import { PlaySteps } from "./panels/play_steps";
import type { Stage } from "./stage";

export class Look {
  floor = 0;
  selected: Thing | undefined;
  private readonly findings: FindingList;
  private outline: Object3D | undefined;
  private chosen: Finding | undefined;
  private steps: PlaySteps | undefined;

  /** It takes over the floor and the selection of the same map as it was `before` a save. */
  constructor(
    readonly map: LoadedMap,
    private readonly stage: Stage,
    private readonly onReplay: (name: string) => void,
    before: Look | undefined,
  ) {
    const { view, world } = map;
    stage.scene.add(world.root);
    stage.surround(world.bounds);
    document.title = `${view.title} · deadfall`;
    byId("title").textContent = view.title;
    byId("summary").textContent = byId("summary").title = view.summary;
    byId("notes").replaceChildren(...view.notes.map((note) => make("p", "", ...prose(note))));
    this.findings = new FindingList(view.findings, (finding) => this.showFinding(finding));
    const floors = Array.from({ length: world.floorCount }, (_, floor) => floor);
    byId("floors").replaceChildren(...floors.map((it) => button("", () => this.changeFloor(it), String(it))));
    byId("floor-picker").hidden = world.floorCount < 2;
    const startY = view.things.find((thing) => thing.kind === "start")?.at[1] ?? 0;
    this.showFloor(Math.min(before?.floor ?? world.floorAt(startY), world.floorCount - 1));
    showLayers(world.layers, (work) => {
      void attempt(async () => {
        // A layer that has to be fetched is only lines or paint, and casts no shadow.
        const fetching = work();
        if (!fetching) stage.recastShadows();
        await fetching;
        stage.redraw();
      });
    });
    const old = before?.selected;
    const alike = view.things.filter((thing) => thing.kind === old?.kind && thing.label === old.label);
    this.select(alike.length === 1 ? alike[0] : alike.find((thing) => thing.place === old?.place));
  }

  keys(): KeyHint[] {
    const floors: KeyHint[] = this.map.world.floorCount > 1 ? [["PgUp PgDn", "floor"]] : [];
    return [
      ["Drag", "orbit"],
      ["Right drag", "pan"],
      ["Wheel", "zoom"],
      ...floors,
      ["N", "next finding"],
      ["F", "fit"],
    ];
  }

  labels(): Label[] {
    const { world } = this.map;
    const marks = [...this.findings.pins(), ...(this.steps?.labels() ?? [])];
    return [...marks.filter((mark) => world.floorAt(mark.at.y) === this.floor), ...world.labels()];
  }

  showFloor(floor: number): void {
    this.floor = floor;
    this.map.world.showFloor(floor);
    for (const [index, tab] of [...byId("floors").children].entries()) tab.ariaPressed = String(index === floor);
    if (this.selected && this.outline) this.outline.visible = this.map.world.floorAt(this.selected.at[1]) === floor;
    this.stage.recastShadows();
  }

  frameAll(animated: boolean): void {
    const { bounds, storeyM, floorCount } = this.map.world;
    const box = bounds.clone();
    if (floorCount > 1) [box.min.y, box.max.y] = [this.floor * storeyM, (this.floor + 1) * storeyM];
    this.stage.frame(box, animated);
  }

  click(event: MouseEvent): void {
    const point = this.map.world.hit(this.stage.rayThrough(event));
    this.select(point && this.map.world.thingAt(point));
  }

  /** Returns whether the key was one of its own. */
  press(code: string): boolean {
    if (code === "PageUp" || code === "PageDown") this.changeFloor(this.floor + (code === "PageUp" ? 1 : -1));
    else if (code === "Comma" || code === "Period") this.steps?.move(code === "Comma" ? -1 : 1);
    else if (code === "KeyN") this.findings.chooseNext();
    else if (code === "KeyF") this.frameAll(true);
    else if (code.startsWith("Digit")) toggleLayer(Number(code.at(-1)) - 1);
    else return false;
    return true;
  }

  clear(): void {
    this.select(undefined);
    this.findings.choose(-1);
    this.closeSteps();
  }

  dispose(): void {
    this.closeSteps();
    discard(this.map.world.root);
  }

  private changeFloor(floor: number): void {
    if (floor < 0 || floor >= this.map.world.floorCount) return;
    this.stage.shift(new Vector3(0, (floor - this.floor) * this.map.world.storeyM, 0));
    this.showFloor(floor);
  }

  private select(thing: Thing | undefined): void {
    if (this.outline) discard(this.outline);
    this.selected = thing;
    this.outline = thing && this.map.world.outline(thing);
    if (this.outline) this.map.world.root.add(this.outline);
    showThing(thing, this.onReplay);
    this.stage.redraw();
  }

  private goTo(at: Point, nearness = 1): void {
    this.showFloor(this.map.world.floorAt(at[1]));
    this.stage.flyTo(vector(at), this.map.world.closeUpM / nearness);
  }

  private closeSteps(): void {
    this.chosen = undefined;
    this.steps?.dispose();
    this.steps = undefined;
  }

  private showFinding(finding: Finding): void {
    this.closeSteps();
    this.chosen = finding;
    const { at, play } = finding;
    if (at) this.goTo(at);
    if (!play) return;
    void attempt(async () => {
      const steps = await this.map.resources.json<PlayStep[]>(play);
      if (this.chosen !== finding || this.steps || steps.length === 0) return;
      this.steps = new PlaySteps(steps, this.map.world, (place) => this.goTo(place));
    });
  }
}
