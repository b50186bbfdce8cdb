// Shapes for what a battlefield's mesh leaves out: trees, props, a mission's buildings, and the places where troops start or are sent.
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
} from "three";
import type { Point, Thing } from "../data";
import { ownerColour } from "../palette";
import { scatter } from "../surfaces";
import type { Terrain } from "./terrain";

interface Piece {
  at: Point;
  scale: number;
  colour: string;
}

const groundPerTreeM2 = 14;
const mostTrees = 20_000;
const goldenAngle = Math.PI * (3 - Math.sqrt(5));

function copies(shape: BufferGeometry, pieces: Piece[]): InstancedMesh {
  const mesh = new InstancedMesh(shape, new MeshLambertMaterial({ flatShading: true }), pieces.length);
  for (const [index, { at, scale, colour }] of pieces.entries()) {
    mesh.setMatrixAt(index, new Matrix4().makeScale(scale, scale, scale).setPosition(...at));
    mesh.setColorAt(index, new Color(colour));
  }
  mesh.castShadow = true;
  return mesh;
}

/** They only show that there is a forest. The layer of walkable ground has its true edge. */
function trees(forests: Thing[], terrain: Terrain): Piece[] {
  const areaOf = ({ radius_m = 0 }: Thing) => Math.PI * radius_m * radius_m;
  const perTreeM2 = Math.max(groundPerTreeM2, forests.reduce((sum, it) => sum + areaOf(it), 0) / mostTrees);
  return forests.flatMap((forest) => {
    const count = Math.ceil(areaOf(forest) / perTreeM2);
    return Array.from({ length: count }, (_, index): Piece => {
      const out = (forest.radius_m ?? 0) * 0.95 * Math.sqrt((index + scatter(index)) / count);
      const x = forest.at[0] + out * Math.cos(index * goldenAngle);
      const z = forest.at[2] + out * Math.sin(index * goldenAngle);
      const colour = index % 3 === 0 ? "#3e7040" : "#2f5d38";
      return { at: [x, terrain.heightAt(x, z), z], scale: 0.75 + 0.5 * scatter(index + x), colour };
    }).filter(({ at: [x, y, z] }) => {
      const { min, max } = terrain.bounds;
      const onMap = x >= min.x && x <= max.x && z >= min.z && z <= max.z;
      return onMap && !Number.isNaN(y) && terrain.kindAt(x, z) !== "water";
    });
  });
}

export function scenery(things: Thing[], terrain: Terrain): Group {
  const ofKind = (...kinds: string[]) => things.filter((thing) => kinds.includes(thing.kind));
  const props = ofKind("prop").map(({ at }) => ({ at, scale: 1, colour: "#7d7466" }));
  const buildings = ofKind("building").map(({ at, owner }) => ({ at, scale: 1, colour: ownerColour(owner) }));
  return new Group().add(
    copies(new BoxGeometry(4, 4, 4).translate(0, 1, 0), buildings),
    copies(new ConeGeometry(1.3, 4, 6).translate(0, 2, 0), trees(ofKind("forest"), terrain)),
    copies(new CylinderGeometry(0.45, 0.7, 1.2, 5).translate(0, 0.5, 0), props),
  );
}

export function troopMarkers(things: Thing[]): InstancedMesh {
  const pieces = things
    .filter((thing) => ["spawn", "departure", "objective"].includes(thing.kind))
    .map(({ at, owner, kind }) => ({ at, scale: kind === "spawn" ? 1 : 1.8, colour: ownerColour(owner) }));
  return copies(new ConeGeometry(0.7, 2, 8).rotateX(Math.PI).translate(0, 1, 0), pieces);
}
