// Follows the file, and switches between looking, walking and replaying.
import type { Vector3 } from "three";
import type { Recording, Status, Walking } from "./data";
import { byId, type KeyHint, showKeys } from "./dom";
import { DungeonWorld } from "./dungeon/dungeon_world";
import { type LoadedMap, loadMap } from "./loading";
import { Look } from "./look";
import { attempt, showFault } from "./panels/banner";
import { Replay, replayKeys } from "./replay/replay";
import type { Source } from "./source";
import { Stage } from "./stage";
import { type Stance, Walk, walkKeys } from "./walk/walk";

type Mode = "look" | "walk" | "replay";

const clickSlopPx = 4;
const linkWords = { live: "Following the file", lost: "deadfall view has stopped", file: "Saved page" };

export class App {
  private readonly stage = new Stage(byId<HTMLCanvasElement>("scene"));
  private readonly seedField = byId<HTMLInputElement>("seed");
  private readonly replayPicker = byId<HTMLSelectElement>("replays");
  private status: Status | undefined;
  private seed = 0;
  private look: Look | undefined;
  private walk: Walk | undefined;
  private replay: Replay | undefined;
  private mode: Mode = "look";
  private orbitEye: Vector3 | undefined;
  /** Each counts requests, so that one which a later one has overtaken is dropped. */
  private loads = 0;
  private switches = 0;

  constructor(private readonly source: Source) {
    this.stage.labels = () => (this.walk ? [] : [...(this.replay?.labels() ?? []), ...(this.look?.labels() ?? [])]);
    this.listen();
    source.follow(
      (status) => this.takeStatus(status),
      (link) => {
        byId("link").className = link;
        byId("link").textContent = linkWords[link];
        // The program may be started again on the same port, and count its revisions anew.
        if (link === "lost" && this.status) this.status.revision = -1;
      },
    );
  }

  private listen(): void {
    for (const mode of ["look", "walk", "replay"] as const) byId(`mode-${mode}`).onclick = () => this.choose(mode);
    this.replayPicker.onchange = () => this.choose("replay");
    this.seedField.onchange = () => this.showSeed(this.seedField.valueAsNumber);
    byId("seed-back").onclick = () => this.showSeed(this.seed - 1);
    byId("seed-on").onclick = () => this.showSeed(this.seed + 1);
    const { canvas } = this.stage;
    let down = { clientX: 0, clientY: 0 };
    canvas.addEventListener("pointerdown", (event) => {
      down = event;
    });
    canvas.addEventListener("click", (event) => {
      const movedPx = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      if (this.mode === "look" && movedPx <= clickSlopPx) this.look?.click(event);
    });
    addEventListener("keydown", (event) => {
      const isTyping = event.target === this.seedField || event.target instanceof HTMLSelectElement;
      if (!isTyping && !event.ctrlKey && !event.metaKey && !event.altKey && this.press(event)) event.preventDefault();
    });
  }

  private press({ code, repeat }: KeyboardEvent): boolean {
    if (code === "Escape" && this.mode === "look") this.look?.clear();
    else if (code === "Escape") this.choose("look");
    else if (this.walk && code === "KeyR") this.choose("walk");
    else if (this.walk) return repeat || this.walk.press(code);
    else if (code === "KeyW") byId("mode-walk").click();
    else if (code === "KeyR") byId("mode-replay").click();
    else if (code === "BracketLeft" || code === "BracketRight")
      this.showSeed(this.seed + (code === "BracketLeft" ? -1 : 1));
    else return Boolean(this.replay?.press(code) || this.look?.press(code));
    return true;
  }

  private takeStatus(status: Status): void {
    const before = this.status;
    this.status = status;
    if (!before?.seeds || !status.seeds) this.seed = status.seeds?.opens_at ?? 0;
    byId("file").textContent = status.file;
    byId("seed-picker").hidden = !status.seeds;
    showFault("file", status.fault);
    if (status.revision > 0 && status.revision !== before?.revision) this.load();
  }

  private showSeed(seed: number): void {
    const seeds = this.status?.seeds;
    if (seeds && Number.isInteger(seed) && seed >= seeds.first && seed <= seeds.last) {
      this.seed = seed;
      this.load();
    }
    this.seedField.valueAsNumber = this.seed;
  }

  private load(): void {
    const load = ++this.loads;
    const seeds = this.status?.seeds;
    this.seedField.valueAsNumber = this.seed;
    byId<HTMLButtonElement>("seed-back").disabled = this.seed === seeds?.first;
    byId<HTMLButtonElement>("seed-on").disabled = this.seed === seeds?.last;
    void attempt(async () => {
      const map = await loadMap(this.source.resources(this.status?.revision ?? 0, this.seed));
      if (load === this.loads) await this.show(map);
    });
  }

  /** After a save, the camera, the floor, the mode and the place within it all stay as they were. */
  private async show(map: LoadedMap): Promise<void> {
    const { view, world } = map;
    const before = this.look;
    const resume = { stance: this.walk?.stance(), timeS: this.replay?.timeS };
    const wanted = before ? this.mode : view.opens_with_replay ? "replay" : "look";
    this.leaveMode();
    before?.dispose();
    showFault("request", undefined);
    this.look = new Look(map, this.stage, (name) => this.replayNamed(name), before);
    if (!before) this.look.frameAll(false);
    const picked = this.replayPicker.value;
    this.replayPicker.replaceChildren(
      ...view.replays.map(({ name, title }) => new Option(title, name, false, name === picked)),
    );
    const offered = { look: true, walk: world instanceof DungeonWorld, replay: view.replays.length > 0 };
    byId<HTMLButtonElement>("mode-walk").disabled = !offered.walk;
    byId<HTMLButtonElement>("mode-replay").disabled = !offered.replay;
    this.showMode("look");
    document.body.dataset.shown = `${this.status?.revision}/${this.seed}`;
    if (wanted !== "look" && offered[wanted]) await this.enter(wanted, resume);
  }

  private replayNamed(name: string): void {
    this.replayPicker.value = name;
    this.choose("replay");
  }

  private choose(mode: Mode): void {
    showFault("request", undefined);
    if (mode !== "walk") document.exitPointerLock();
    this.stage.canvas.focus();
    void attempt(() => this.enter(mode, {}));
  }

  private async enter(mode: Mode, resume: { stance?: Stance; timeS?: number }): Promise<void> {
    const { look, stage } = this;
    if (!look) return;
    const { world, resources } = look.map;
    const request = ++this.switches;
    const walking = mode === "walk" ? await resources.json<Walking>("walk") : undefined;
    const recording = mode === "replay" ? await resources.json<Recording>(this.replayPicker.value) : undefined;
    if (request !== this.switches || look !== this.look) return;
    this.leaveMode();
    look.clear();
    this.showMode(mode);
    if (walking && world instanceof DungeonWorld) {
      this.orbitEye = stage.camera.position.clone();
      stage.setFirstPerson(true);
      world.setFirstPerson(true);
      this.walk = new Walk(walking, world, stage, resume.stance);
    } else if (recording) {
      this.replay = new Replay(recording, world, stage, (floor) => look.showFloor(floor));
      if (resume.timeS === undefined) this.replay.begin();
      else this.replay.pauseAt(resume.timeS);
    }
  }

  private leaveMode(): void {
    this.replay?.dispose();
    this.walk?.dispose();
    const world = this.look?.map.world;
    if (this.walk && this.orbitEye && world instanceof DungeonWorld) {
      world.setFirstPerson(false);
      this.stage.setFirstPerson(false);
      this.stage.camera.position.copy(this.orbitEye);
      this.stage.orbit.update();
    }
    this.replay = this.walk = undefined;
  }

  private showMode(mode: Mode): void {
    this.mode = mode;
    document.body.dataset.mode = mode;
    for (const other of ["look", "walk", "replay"]) byId(`mode-${other}`).ariaPressed = String(other === mode);
    this.look?.map.world.setInPlay(mode !== "look");
    const seeds: KeyHint[] = this.status?.seeds ? [["[ ]", "seed"]] : [];
    showKeys({ look: [...(this.look?.keys() ?? []), ...seeds], walk: walkKeys, replay: replayKeys }[mode]);
    this.stage.redraw();
  }
}
