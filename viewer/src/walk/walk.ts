// A dungeon in first person: the keyboard and mouse, the camera, and what the player is told.
import { Euler, MathUtils, Vector3 } from "three";
import type { Ambush, Walking } from "../data";
import { byId, type KeyHint, make, prose } from "../dom";
import type { DungeonWorld } from "../dungeon/dungeon_world";
import { inBox, vector } from "../geometry";
import { Playback } from "../replay/playback";
import type { Stage } from "../stage";
import { Collider } from "./collider";
import { Mechanisms } from "./mechanisms";
import { Party } from "./party";

export const walkKeys: KeyHint[] = [
  ["W A S D", "move"],
  ["Mouse ← →", "look"],
  ["E", "use"],
  ["Space", "up"],
  ["C", "down"],
  ["R", "start again"],
  ["Esc", "leave"],
];

const stepS = 1 / 60;
const longestCatchUpS = 10;
const turnRadPerS = Math.PI * (2 / 3);
const radPerPixel = 0.0025;
const eyesBelowTopM = 0.15;
const settlingS = 0.5;
const shownMessages = 3;
const heldKeys = new Set("KeyW KeyA KeyS KeyD KeyC Space ArrowUp ArrowDown ArrowLeft ArrowRight".split(" "));

export interface Stance {
  feet: Vector3;
  gaze: Euler;
}

export class Walk {
  private readonly party: Party;
  private readonly mechanisms: Mechanisms;
  private readonly gaze = new Euler(0, 0, 0, "YXZ");
  private readonly pressed = new Set<string>();
  private readonly sprung = new Map<Ambush, { playback: Playback; sinceS: number; told: number }>();
  private readonly listeners = new AbortController();
  private playedMs = performance.now();
  private stillS = 0;
  private eyeY: number;
  private grateOff: string | undefined;

  /** It carries on from `stance` if there is still a floor there. */
  constructor(
    private readonly data: Walking,
    private readonly world: DungeonWorld,
    private readonly stage: Stage,
    stance?: Stance,
  ) {
    const shell = new Collider(
      world.nodes.filter(({ solid, extras }) => solid && (extras.moves ?? "hatch") === "hatch"),
    );
    this.party = new Party(data, shell);
    this.gaze.y = Math.atan2(-data.heading[0], -data.heading[1]);
    if (stance && shell.floorUnder(stance.feet, 0.01, stance.feet.y - 0.1, stance.feet.y + 0.1) !== undefined) {
      this.party.feet.copy(stance.feet);
      this.gaze.copy(stance.gaze);
    }
    this.eyeY = this.party.feet.y + data.standing_m - eyesBelowTopM;
    byId("messages").replaceChildren();
    this.mechanisms = new Mechanisms(data, world, this.party.feet, (text) => this.say(text));
    this.listen();
    this.step();
    stage.animate(this.frame);
  }

  stance(): Stance {
    return { feet: this.party.feet, gaze: this.gaze };
  }

  /** Returns whether the key was one of its own. */
  press(code: string): boolean {
    if (code !== "KeyE" && !heldKeys.has(code)) return false;
    this.wake();
    if (code === "KeyE") this.mechanisms.acceptOffer();
    else this.pressed.add(code);
    // A tap that is over before the next frame still counts.
    this.step();
    this.playedMs += stepS * 1000;
    return true;
  }

  dispose(): void {
    this.listeners.abort();
    this.stage.stop(this.frame);
    for (const { playback } of this.sprung.values()) playback.dispose();
    for (const prop of this.world.props.values()) prop.reset();
  }

  private listen(): void {
    const { canvas } = this.stage;
    const options = { signal: this.listeners.signal };
    const release = (event: KeyboardEvent) => {
      this.wake();
      this.pressed.delete(event.code);
    };
    const look = (event: MouseEvent) => {
      if (document.pointerLockElement !== canvas && event.buttons === 0) return;
      this.wake();
      this.gaze.y -= event.movementX * radPerPixel;
      this.gaze.x = MathUtils.clamp(this.gaze.x - event.movementY * radPerPixel, -1.5, 1.5);
    };
    addEventListener("keyup", release, options);
    addEventListener("blur", () => this.pressed.clear(), options);
    canvas.addEventListener("mousemove", look, options);
    // Where the browser will not lock the pointer, dragging still turns the head.
    canvas.addEventListener("click", () => canvas.requestPointerLock()?.catch(() => undefined), options);
  }

  /** Plays up to now before the keys change, so that a slow frame alters nothing about where the party gets to. */
  private wake(): void {
    if (this.stillS >= settlingS) this.playedMs = performance.now();
    this.catchUp(performance.now());
    this.stillS = 0;
    this.stage.animate(this.frame);
  }

  private catchUp(nowMs: number): void {
    this.playedMs = Math.max(this.playedMs, nowMs - longestCatchUpS * 1000);
    for (; this.playedMs + stepS * 1000 <= nowMs; this.playedMs += stepS * 1000) this.step();
  }

  private readonly frame = (nowMs: number): boolean => {
    this.catchUp(nowMs);
    this.stage.camera.position.copy(this.party.feet).setY(this.eyeY);
    this.stage.camera.quaternion.setFromEuler(this.gaze);
    this.showState();
    return this.stillS < settlingS;
  };

  private axis(more: string[], less: string[]): number {
    const held = (codes: string[]) => Number(codes.some((code) => this.pressed.has(code)));
    return held(more) - held(less);
  }

  private step(): void {
    const { party, mechanisms, world } = this;
    const before = party.feet.clone();
    this.gaze.y += this.axis(["ArrowLeft"], ["ArrowRight"]) * turnRadPerS * stepS;
    const back = this.axis(["KeyS", "ArrowDown"], ["KeyW", "ArrowUp"]);
    const direction = new Vector3(this.axis(["KeyD"], ["KeyA"]), 0, back).normalize();
    direction.applyEuler(new Euler(0, this.gaze.y, 0));
    mechanisms.update(party.feet, stepS);
    party.step({ direction, rise: this.axis(["Space"], ["KeyC"]) }, stepS, mechanisms.shutDoors);
    const eyeY = party.feet.y + party.heightM - eyesBelowTopM;
    this.eyeY = party.gait === "falling" ? eyeY : MathUtils.damp(this.eyeY, eyeY, 16, stepS);
    const lift = party.liftHere();
    if (lift) world.props.get(lift.prop)?.set(party.feet.y - (party.gait === "riding the lift" ? 0 : 0.04));
    const dropping = this.playAmbushes();
    this.moveGrate();
    const busy = dropping || this.pressed.size > 0 || before.distanceTo(party.feet) > 1e-4;
    this.stillS = busy ? 0 : this.stillS + stepS;
  }

  /** Returns whether any is still dropping. */
  private playAmbushes(): boolean {
    const { feet, gait } = this.party;
    for (const ambush of this.data.ambushes) {
      if (this.sprung.has(ambush) || gait === "climbing" || feet.distanceTo(vector(ambush.at)) > ambush.range_m)
        continue;
      if (!ambush.room.some((box) => inBox(box, feet, 0.01))) continue;
      this.sprung.set(ambush, { playback: new Playback(ambush.drop, this.world), sinceS: 0, told: 0 });
    }
    let dropping = false;
    for (const [{ drop }, state] of this.sprung) {
      if (state.sinceS > drop.duration_s) continue;
      dropping = true;
      state.sinceS += stepS;
      state.playback.showAt(state.sinceS);
      const due = drop.events.filter((event) => event.time_s <= state.sinceS);
      for (const event of due.slice(state.told)) this.say(event.text);
      state.told = due.length;
    }
    return dropping;
  }

  /** A grate that still hangs is off while the party is on the rungs through it. */
  private moveGrate(): void {
    const hasFallen = (name: string) => [...this.sprung.keys()].some((it) => it.drop.props[0]?.name === name);
    const grate = this.party.gait === "climbing" ? this.party.rungsHere()?.grate : undefined;
    if (grate === this.grateOff) return;
    if (this.grateOff && !hasFallen(this.grateOff)) this.world.props.get(this.grateOff)?.reset();
    if (grate && !hasFallen(grate)) this.world.props.get(grate)?.set(-1);
    this.grateOff = grate;
  }

  private say(text: string): void {
    const list = byId("messages");
    list.append(make("p", "", ...prose(text)));
    if (list.childElementCount > shownMessages) list.firstElementChild?.remove();
  }

  private prompts(): KeyHint[] {
    const { party, mechanisms } = this;
    if (mechanisms.offer?.prompt) return [["E", mechanisms.offer.prompt]];
    const lift = party.gait === "walking" ? party.liftHere() : undefined;
    const rungs = party.rungsHere();
    const can = (rise: number) =>
      lift
        ? party.nextStop(lift, rise) !== undefined
        : rungs && Math.abs(rungs.box[rise > 0 ? 1 : 0][1] - party.feet.y) > 0.01;
    const verb = lift ? "Ride" : "Climb";
    return [
      ...(can(1) ? [["Space", `${verb} up`] as KeyHint] : []),
      ...(can(-1) ? [["C", `${verb} down`] as KeyHint] : []),
    ];
  }

  private showState(): void {
    const { party, mechanisms } = this;
    const facing = ["-z", "-x", "+z", "+x"][MathUtils.euclideanModulo(Math.round(this.gaze.y / (Math.PI / 2)), 4)];
    byId("whereabouts").textContent = `[${this.world.squareAt(party.feet).join(", ")}] facing ${facing}, ${party.gait}`;
    const held = mechanisms.held().map(({ name, count }) => make("code", "", count > 1 ? `${name} × ${count}` : name));
    byId("holding").replaceChildren(...(held.length > 0 ? ["Keys ", ...held] : ["No keys"]));
    const hints = this.prompts().map(([key, text]) => make("span", "", make("kbd", "", key), ...prose(text)));
    byId("prompt").replaceChildren(...(hints.length > 0 || !mechanisms.refusal ? hints : prose(mechanisms.refusal)));
  }
}
