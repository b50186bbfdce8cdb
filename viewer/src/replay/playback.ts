// Shows one moment of a recording in the scene.
import { Box3, Group, Vector3 } from "three";
import type { Actor, Recording } from "../data";
import { discard } from "../geometry";
import { type Label, textLabel } from "../labels";
import type { World } from "../world";
import { type Figure, figureOf } from "./figures";
import { valuesAt } from "./samples";

export class Playback {
  private readonly root = new Group();
  private readonly cast: { actor: Actor; figure: Figure; label: Label }[];

  constructor(
    readonly recording: Recording,
    private readonly world: World,
  ) {
    this.cast = recording.actors.map((actor) => {
      const figure = figureOf(actor);
      this.root.add(figure.object);
      return { actor, figure, label: textLabel(new Vector3(), "", figure.colour) };
    });
    world.root.add(this.root);
  }

  showAt(timeS: number): void {
    for (const { actor, figure, label } of this.cast) {
      const [inWorld = 0, x = 0, y = 0, z = 0, ...own] = valuesAt(actor.samples, timeS);
      figure.object.visible = inWorld > 0.999;
      figure.object.position.set(x, y, z);
      label.at.set(x, y + actor.height_m + 0.5, z);
      label.element.textContent = figure.pose(own);
    }
    for (const { name, samples } of this.recording.props) {
      this.world.props.get(name)?.set(valuesAt(samples, timeS)[0] ?? 0);
    }
  }

  /** After showAt(), hides whoever is on another floor. */
  keepToFloor(floor: number): void {
    for (const { figure } of this.cast)
      figure.object.visible &&= this.world.floorAt(figure.object.position.y) === floor;
  }

  partyPlace(): Vector3 | undefined {
    return this.cast.find(({ actor }) => actor.kind === "party")?.figure.object.position;
  }

  /** Round the boulders' whole run and the troops as it begins, or else round everything that moves. */
  action(): Box3 {
    const box = new Box3();
    const boulders = this.recording.actors.filter((actor) => actor.kind === "boulder");
    const add = ([, x = 0, y = 0, z = 0]: number[]) => box.expandByPoint(new Vector3(x, y, z));
    for (const { samples } of boulders.length > 0 ? boulders : this.recording.actors) {
      for (const sample of samples) add(sample.slice(1));
    }
    return box.expandByVector(new Vector3(10, 0, 10));
  }

  labels(): Label[] {
    return this.cast.filter((it) => it.figure.object.visible && it.label.element.textContent).map((it) => it.label);
  }

  dispose(): void {
    discard(this.root);
    for (const { name } of this.recording.props) this.world.props.get(name)?.reset();
  }
}
