// The parts of a dungeon's mesh that a walk or a replay moves.
import { Box3, type Object3D } from "three";
import type { Prop } from "../world";

/** Its amount is how far it is open, from 0 to 1. It draws up into its lintel. */
export function doorProp(door: Object3D): Prop {
  const top = new Box3().setFromObject(door).max.y;
  const set = (open: number) => {
    door.scale.y = 1 - open * 0.98;
    door.position.y = top * (1 - door.scale.y);
  };
  return { set, reset: () => set(0) };
}

/** Its amount is the metres that it has fallen, and is negative while a climber has it off. */
export function grateProp(grate: Object3D, floorY: number): Prop {
  const clearance = new Box3().setFromObject(grate).min.y - floorY;
  const set = (fallen: number) => {
    grate.visible = fallen >= 0;
    grate.position.y = -Math.min(fallen, clearance);
  };
  return { set, reset: () => set(0) };
}

/** Its amount is the height of the car. A hatch makes way while the car is within a storey of it. */
export function liftProp(
  car: Object3D,
  restY: number,
  hatches: { hatch: Object3D; y: number }[],
  storeyM: number,
): Prop {
  const set = (y: number) => {
    car.position.y = y - restY;
    for (const it of hatches) it.hatch.visible = Math.abs(it.y - y) > storeyM - 0.01;
  };
  return { set, reset: () => set(restY) };
}
