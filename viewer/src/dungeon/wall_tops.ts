// The mesh's walls face inwards and have no thickness. Seen from above, they are given a top and a back.
import { BufferAttribute, BufferGeometry, Mesh, MeshLambertMaterial } from "three";
import type { DungeonPlan } from "../data";

const thicknessShare = 0.16;
const footingM = 0.3;
const overKitWallsM = 0.02;
const topShade = [0.62, 0.6, 0.56];
const backShade = [0.13, 0.14, 0.17];

export function wallTops(plan: DungeonPlan, floor: number): Mesh {
  const rows = plan.floors[floor]?.rows ?? [];
  const bottom = floor * plan.storey_m - footingM;
  const top = floor * plan.storey_m + plan.ceiling_m + overKitWallsM;
  const isOpen = (x: number, z: number) => (rows[z]?.[x] ?? "#") !== "#";
  // Each square is cut in nine. `part` counts ninths along an axis, and a ninth is wall if it touches an open square.
  const edge = (part: number) =>
    (Math.floor(part / 3) + ([0, thicknessShare, 1 - thicknessShare][((part % 3) + 3) % 3] ?? 0)) * plan.square_m;
  const square = (part: number) => Math.floor(part / 3);
  const isNearOpen = (x: number, z: number) =>
    [x - 1, x + 1].some((column) => [z - 1, z + 1].some((row) => isOpen(square(column), square(row))));

  const positions: number[] = [];
  const shades: number[] = [];
  const addQuad = (shade: number[], ...corners: number[][]) => {
    for (const corner of [0, 1, 2, 0, 2, 3]) {
      positions.push(...(corners[corner] ?? []));
      shades.push(...shade);
    }
  };
  const addBack = (x0: number, z0: number, x1: number, z1: number) =>
    addQuad(backShade, [x0, bottom, z0], [x1, bottom, z1], [x1, top, z1], [x0, top, z0]);

  for (let z = -1; z <= rows.length * 3; z++) {
    for (let x = -1; x <= (rows[0]?.length ?? 0) * 3; x++) {
      if (isOpen(square(x), square(z)) || !isNearOpen(x, z)) continue;
      const [west, east, north, south] = [edge(x), edge(x + 1), edge(z), edge(z + 1)];
      addQuad(topShade, [west, top, north], [west, top, south], [east, top, south], [east, top, north]);
      if (!isNearOpen(x, z + 1)) addBack(west, south, east, south);
      if (!isNearOpen(x, z - 1)) addBack(east, north, west, north);
      if (!isNearOpen(x + 1, z)) addBack(east, south, east, north);
      if (!isNearOpen(x - 1, z)) addBack(west, north, west, south);
    }
  }
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new BufferAttribute(new Float32Array(positions), 3));
  geometry.setAttribute("color", new BufferAttribute(new Float32Array(shades), 3));
  geometry.computeVertexNormals();
  const mesh = new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true }));
  mesh.castShadow = true;
  return mesh;
}
