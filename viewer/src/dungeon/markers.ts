// Shapes for what the mesh has only as empty nodes.
import {
  BoxGeometry,
  CylinderGeometry,
  Group,
  LatheGeometry,
  type Object3D,
  OctahedronGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector2,
} from "three";
import { solid } from "../geometry";
import { colours } from "../palette";
import type { Prop } from "../world";

/** A rounded body 1 m each way, standing on its origin. */
export function bodyShape(): LatheGeometry {
  const profile = [0, 0, 0.36, 0, 0.48, 0.12, 0.5, 0.35, 0.44, 0.62, 0.3, 0.86, 0.14, 0.98, 0, 1];
  const points = Array.from({ length: profile.length / 2 }, (_, at) => new Vector2().fromArray(profile, 2 * at));
  return new LatheGeometry(points, 14);
}

function ring(colour: string): Object3D {
  return solid(new TorusGeometry(0.9, 0.09, 6, 32).rotateX(Math.PI / 2).translate(0, 0.04, 0), colour, 0.7);
}

export function startMarker(): Object3D {
  return ring(colours.start);
}

export function goalMarker(): Object3D {
  const gem = solid(new OctahedronGeometry(0.4).scale(1, 1.5, 1).translate(0, 0.9, 0), colours.goal, 0.5);
  return new Group().add(ring(colours.goal), gem);
}

function plainKey(colour: string): Object3D {
  const parts = [
    new TorusGeometry(0.2, 0.06, 8, 20).translate(-0.4, 0, 0),
    new BoxGeometry(0.8, 0.1, 0.1).translate(0.2, 0, 0),
    new BoxGeometry(0.09, 0.24, 0.1).translate(0.55, -0.14, 0),
    new BoxGeometry(0.09, 0.18, 0.1).translate(0.36, -0.11, 0),
  ];
  const key = new Group().add(...parts.map((part) => solid(part, colour, 0.55)));
  key.position.y = 1;
  key.rotation.set(-0.6, 0.6, 0, "YXZ");
  return key;
}

export function keyMarker(colour: string, key = plainKey(colour)): [Object3D, Prop] {
  const marker = new Group().add(key, ring(colour));
  const set = (taken: number) => {
    key.visible = taken < 0.5;
  };
  return [marker, { set, reset: () => set(0) }];
}

export function leverMarker(colour: string): [Object3D, Prop] {
  const handle = new Group().add(
    solid(new CylinderGeometry(0.04, 0.04, 0.8).translate(0, 0.4, 0), "#c9ccd2"),
    solid(new SphereGeometry(0.13, 12, 8).translate(0, 0.8, 0), colour, 0.55),
  );
  handle.position.y = 0.75;
  const post = solid(new BoxGeometry(0.3, 0.85, 0.3).translate(0, 0.425, 0), "#4b5058");
  const set = (down: number) => {
    handle.rotation.z = -0.45 - down * 1.8;
  };
  set(0);
  return [new Group().add(post, handle, ring(colour)), { set, reset: () => set(0) }];
}
