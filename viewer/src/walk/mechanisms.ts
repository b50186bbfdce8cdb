// Works doors, keys and levers from the program's table of conditions on flags. What opens what is not known here.
import { MathUtils, type Vector3 } from "three";
import type { Action, Condition, Mechanism, Square, Walking } from "../data";
import type { DungeonWorld } from "../dungeon/dungeon_world";
import { groupedBy } from "../scene_file";
import { once } from "../world";
import { Collider } from "./collider";

// How near to a door's square the party comes before it tries the door.
const reachM = 1;
const swingS = 0.3;

const same = (a: Square, b: Square) => a.every((value, axis) => value === b[axis]);

export class Mechanisms {
  /** What the player may choose to do here. */
  offer: Action | undefined;
  /** Why the nearest door stays shut. */
  refusal = "";
  shutDoors: Collider[] = [];

  private readonly flags = new Set<number>();
  private readonly bySquare: Map<string, Mechanism[]>;
  private readonly colliders = new Map<string, () => Collider>();
  private readonly remote: Mechanism[];
  private readonly openness = new Map<Mechanism, number>();
  /** The doors that the party has been let through and has not left yet, with the side that it came from. */
  private admitted = new Map<Mechanism, Square>();
  private offeredAt: Mechanism | undefined;
  private square: Square;
  private cameFrom: Square;

  constructor(
    private readonly data: Walking,
    private readonly world: DungeonWorld,
    feet: Vector3,
    private readonly say: (text: string) => void,
  ) {
    this.bySquare = groupedBy(data.mechanisms, (it) => it.square.join());
    this.remote = data.mechanisms.filter((it) => it.remote);
    this.square = this.cameFrom = world.squareAt(feet);
    for (const node of world.nodes.filter((it) => it.extras.moves === "door")) {
      this.colliders.set(
        `door:${node.extras.square?.join()}`,
        once(() => new Collider([node])),
      );
    }
  }

  held(): { name: string; count: number }[] {
    return this.data.holdings.map((it) => ({ name: it.name, count: this.balance(it) })).filter((it) => it.count > 0);
  }

  update(feet: Vector3, seconds: number): void {
    const square = this.world.squareAt(feet);
    if (!same(square, this.square)) [this.cameFrom, this.square] = [this.square, square];
    this.offer = undefined;
    this.refusal = "";
    this.shutDoors = [];
    const admitted = new Map<Mechanism, Square>();
    for (const mechanism of this.within(feet)) {
      const inside = same(mechanism.square, square);
      const side = inside ? this.cameFrom : square;
      if (mechanism.kind === "door") {
        const leaves = this.colliders.get(mechanism.prop);
        const before = this.admitted.get(mechanism);
        if ((before && (inside || same(before, side))) || this.attempt(mechanism, side)) admitted.set(mechanism, side);
        else if (leaves) this.shutDoors.push(leaves());
      } else if (inside) {
        this.attempt(mechanism, side);
      }
    }
    this.admitted = admitted;
    this.swingDoors(seconds);
  }

  acceptOffer(): void {
    if (!this.offer || !this.offeredAt) return;
    this.perform(this.offeredAt, this.offer);
    if (this.offeredAt.kind === "door") this.admitted.set(this.offeredAt, this.square);
    this.offer = undefined;
  }

  private balance({ plus, minus }: Pick<Condition, "plus" | "minus">): number {
    const count = (flags: number[]) => flags.filter((flag) => this.flags.has(flag)).length;
    return count(plus) - count(minus);
  }

  private unmet(action: Action): Condition | undefined {
    return action.needs.find((need) => this.balance(need) < need.at_least);
  }

  /** Those on the party's square, and on each square beside it that is within reach. */
  private within(feet: Vector3): Mechanism[] {
    const reach = Math.min(reachM, this.world.plan.square_m * 0.49);
    const offsets = [
      [0, 0],
      [reach, 0],
      [-reach, 0],
      [0, reach],
      [0, -reach],
    ] as const;
    const squares = offsets.map(([x, z]) => this.world.squareAt(feet.clone().add({ x, y: 0, z })).join());
    return [...new Set(squares)].flatMap((square) => this.bySquare.get(square) ?? []);
  }

  /** Performs the first action that is possible, unless it waits to be chosen. */
  private attempt(mechanism: Mechanism, side: Square): boolean {
    const onWrongSide = (action: Action) => action.from !== undefined && !same(action.from, side);
    const action = mechanism.actions.find((it) => !onWrongSide(it) && !this.unmet(it));
    const last = mechanism.actions.at(-1);
    if (action?.prompt) [this.offer, this.offeredAt] = [action, mechanism];
    else if (action) this.perform(mechanism, action);
    else if (last) this.refusal ||= (onWrongSide(last) ? last.wrong_side : this.unmet(last)?.otherwise) ?? "";
    return action !== undefined && !action.prompt;
  }

  private perform({ flag, prop }: Mechanism, action: Action): void {
    for (const flipped of action.flips) {
      if (!this.flags.delete(flipped)) this.flags.add(flipped);
    }
    if (flag !== undefined) this.world.props.get(prop)?.set(Number(this.flags.has(flag)));
    if (action.says) this.say(action.says);
  }

  private swingDoors(seconds: number): void {
    const standsOpen = (door: Mechanism) => door.actions.some((it) => !it.from && !it.prompt && !this.unmet(it));
    for (const door of new Set([...this.openness.keys(), ...this.admitted.keys(), ...this.remote])) {
      const opens = this.admitted.has(door) || (door.remote && standsOpen(door));
      const open = MathUtils.clamp((this.openness.get(door) ?? 0) + (opens ? seconds : -seconds) / swingS, 0, 1);
      if (open > 0) this.openness.set(door, open);
      else this.openness.delete(door);
      this.world.props.get(door.prop)?.set(open);
    }
  }
}
