// A recording on its timeline.
import { MathUtils, type Vector3 } from "three";
import type { Recording } from "../data";
import { button, byId, type KeyHint, make, prose } from "../dom";
import type { Label } from "../labels";
import type { Stage } from "../stage";
import type { World } from "../world";
import { Playback } from "./playback";

const mostListedEvents = 1000;

export const replayKeys: KeyHint[] = [
  ["Space", "play or pause"],
  [", .", "step"],
  ["Drag", "orbit"],
  ["Wheel", "zoom"],
  ["Esc", "leave"],
];

export class Replay {
  timeS = 0;
  private readonly playback: Playback;
  private readonly slider = byId<HTMLInputElement>("time");
  private readonly speed = byId<HTMLSelectElement>("speed");
  private readonly rows: HTMLElement[];
  private playing = false;
  private lastMs = 0;
  private followed: Vector3 | undefined;
  private floor = -1;

  constructor(
    private readonly recording: Recording,
    private readonly world: World,
    private readonly stage: Stage,
    private readonly onFloor: (floor: number) => void,
  ) {
    this.playback = new Playback(recording, world);
    this.slider.max = String(recording.duration_s);
    this.slider.oninput = () => this.pauseAt(this.slider.valueAsNumber);
    byId("play").onclick = () => this.setPlaying(!this.playing);
    const listed = recording.events.slice(0, mostListedEvents);
    this.rows = listed.map(({ time_s, text, grave }) => {
      const time = make("time", "", time_s.toFixed(1));
      return button(grave ? "event grave" : "event", () => this.pauseAt(time_s), time, make("span", "", text));
    });
    const unlisted = recording.events.length - listed.length;
    const lines = [...recording.summary, ...(unlisted > 0 ? [`The last ${unlisted} events are not listed.`] : [])];
    byId("outcome").replaceChildren(...lines.map((line) => make("p", "", ...prose(line))));
    byId("events").replaceChildren(...this.rows);
    byId("ticks").replaceChildren(
      ...listed.map(({ time_s, grave }) => {
        const tick = make("i", grave ? "grave" : "");
        tick.style.left = `${(100 * time_s) / recording.duration_s}%`;
        return tick;
      }),
    );
  }

  /** Brings the action into view, and plays it. */
  begin(): void {
    this.pauseAt(this.recording.opens_at_s);
    const party = this.playback.partyPlace();
    if (party) this.stage.jumpTo(party, this.world.closeUpM * 0.55);
    else if (!this.playback.action().isEmpty()) this.stage.frame(this.playback.action(), true);
    this.setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  }

  pauseAt(timeS: number): void {
    this.setPlaying(false);
    this.seek(timeS);
  }

  /** Returns whether the key was one of its own. */
  press(code: string): boolean {
    if (code === "Space") this.setPlaying(!this.playing);
    else if (code === "Comma" || code === "Period") this.pauseAt(this.timeS + (code === "Comma" ? -0.1 : 0.1));
    else return false;
    return true;
  }

  labels(): Label[] {
    return this.playback.labels();
  }

  dispose(): void {
    this.setPlaying(false);
    this.playback.dispose();
    this.stage.recastShadows();
  }

  private readonly advance = (nowMs: number): boolean => {
    this.seek(this.timeS + ((nowMs - this.lastMs) / 1000) * Number(this.speed.value));
    this.lastMs = nowMs;
    if (this.timeS >= this.recording.duration_s) this.setPlaying(false);
    return this.playing;
  };

  private setPlaying(on: boolean): void {
    if (on && this.timeS >= this.recording.duration_s) this.timeS = 0;
    this.playing = on;
    this.lastMs = performance.now();
    byId("play").textContent = on ? "Pause" : "Play";
    if (on) this.stage.animate(this.advance);
    else this.stage.stop(this.advance);
  }

  private seek(timeS: number): void {
    const { duration_s, events } = this.recording;
    this.timeS = MathUtils.clamp(timeS, 0, duration_s);
    this.playback.showAt(this.timeS);
    const party = this.playback.partyPlace();
    if (party) this.follow(party);
    this.slider.value = String(this.timeS);
    byId("clock").textContent = `${this.timeS.toFixed(1)} / ${duration_s.toFixed(1)} s`;
    let latest: HTMLElement | undefined;
    for (const [index, row] of this.rows.entries()) {
      const past = (events[index]?.time_s ?? 0) <= this.timeS;
      if (past && !row.classList.contains("past")) latest = row;
      row.classList.toggle("past", past);
    }
    latest?.scrollIntoView({ block: "nearest" });
    this.stage.recastShadows();
  }

  private follow(party: Vector3): void {
    const floor = this.world.floorAt(party.y);
    if (floor !== this.floor) this.onFloor(floor);
    this.floor = floor;
    this.playback.keepToFloor(floor);
    if (this.followed) this.stage.shift(party.clone().sub(this.followed));
    this.followed = party.clone();
  }
}
