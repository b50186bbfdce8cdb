// A play that strands the party, drawn one step at a time.
import { Group } from "three";
import type { PlayStep, Point } from "../data";
import { byId, make, prose } from "../dom";
import { discard, vector } from "../geometry";
import type { Label } from "../labels";
import { polylines } from "../lines";
import { colours } from "../palette";
import type { World } from "../world";

export class PlaySteps {
  private drawn = new Group();
  private marks: Label[] = [];
  private current = 0;

  /** `goTo` brings a place into view, and shows its floor. */
  constructor(
    private readonly steps: PlayStep[],
    private readonly world: World,
    private readonly goTo: (at: Point) => void,
  ) {
    world.setInPlay(true);
    byId("steps").hidden = false;
    byId("step-back").onclick = () => this.move(-1);
    byId("step-on").onclick = () => this.move(1);
    this.move(0);
  }

  move(by: number): void {
    const step = this.steps[this.current + by];
    if (!step) return;
    this.current += by;
    discard(this.drawn);
    const earlier = this.steps.slice(0, this.current).map((it) => it.points);
    this.drawn = new Group().add(polylines(earlier, "#ff8a8a", 4), polylines([step.points], colours.stranded, 6));
    this.drawn.position.y = 0.05;
    this.world.root.add(this.drawn);
    this.marks = this.steps.slice(0, this.current + 1).flatMap(({ points }, index) => {
      const element = make("div", "label step", `step ${index + 1}`);
      // The last step may only say what has come of the one before.
      return points.length > 1 ? [{ at: vector(points.at(-1) as Point), element }] : [];
    });
    byId("step-number").textContent = `Step ${this.current + 1} of ${this.steps.length}`;
    byId("step-text").replaceChildren(...prose(step.text));
    byId<HTMLButtonElement>("step-back").disabled = this.current === 0;
    byId<HTMLButtonElement>("step-on").disabled = this.current === this.steps.length - 1;
    this.goTo(step.points.at(-1) as Point);
  }

  labels(): Label[] {
    return this.marks.toReversed();
  }

  dispose(): void {
    discard(this.drawn);
    this.world.setInPlay(false);
    byId("steps").hidden = true;
  }
}
