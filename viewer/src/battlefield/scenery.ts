// Shapes for what a battlefield's mesh leaves out: a mission's buildings, and the places where troops start or are sent.
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  ConeGeometry,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
} from "three";
import type { Point, Thing } from "../data";
import { ownerColour } from "../palette";

interface Copy {
  at: Point;
  scale: number;
  colour: string;
}

function copies(shape: BufferGeometry, pieces: Copy[]): InstancedMesh {
  const mesh = new InstancedMesh(shape, new MeshLambertMaterial({ flatShading: true }), pieces.length);
  for (const [index, { at, scale, colour }] of pieces.entries()) {
    mesh.setMatrixAt(index, new Matrix4().makeScale(scale, scale, scale).setPosition(...at));
    mesh.setColorAt(index, new Color(colour));
  }
  mesh.castShadow = true;
  return mesh;
}

export function missionBuildings(things: Thing[]): InstancedMesh {
  const buildings = things
    .filter((thing) => thing.kind === "building")
    .map(({ at, owner }) => ({ at, scale: 1, colour: ownerColour(owner) }));
  return copies(new BoxGeometry(4, 4, 4).translate(0, 1, 0), buildings);
}

export function troopMarkers(things: Thing[]): InstancedMesh {
  const pieces = things
    .filter((thing) => ["spawn", "departure", "objective"].includes(thing.kind))
    .map(({ at, owner, kind }) => ({ at, scale: kind === "spawn" ? 1 : 1.8, colour: ownerColour(owner) }));
  return copies(new ConeGeometry(0.7, 2, 8).rotateX(Math.PI).translate(0, 1, 0), pieces);
}
