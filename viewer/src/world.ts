// What the page needs of a map, whether it is a dungeon or a battlefield.
import type { Box3, Object3D, Raycaster, Vector3 } from "three";
import type { Thing } from "./data";
import type { Label } from "./labels";

export interface Layer {
  id: string;
  title: string;
  colour: string;
  onAtFirst: boolean;
  show(on: boolean): void | Promise<void>;
}

/** A part of the map that a walk or a replay moves. */
export interface Prop {
  set(amount: number): void;
  reset(): void;
}

export interface World {
  readonly root: Object3D;
  readonly bounds: Box3;
  readonly layers: Layer[];
  readonly props: Map<string, Prop>;
  /** A battlefield has one. */
  readonly floorCount: number;
  readonly storeyM: number;
  /** How far the camera stands from something that it is sent to. */
  readonly closeUpM: number;

  floorAt(y: number): number;
  showFloor(floor: number): void;
  /** Hides the marks that stand for things which a walk, a replay or a play shows for real. */
  setInPlay(on: boolean): void;
  labels(): Label[];
  hit(raycaster: Raycaster): Vector3 | undefined;
  /** The smallest thing there, or else the bare square or ground. */
  thingAt(point: Vector3): Thing;
  outline(thing: Thing): Object3D;
}

/** Makes its value when it is first asked for. */
export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

/** A layer that is fetched and built when it is first switched on. */
export function lazyLayer(holder: Object3D, build: () => Promise<void>): Layer["show"] {
  const built = once(build);
  holder.visible = false;
  return (on) => {
    holder.visible = on;
    return on ? built() : undefined;
  };
}
