import { Box3, type BufferGeometry, type Material, Mesh, MeshLambertMaterial, type Object3D, Vector3 } from "three";
import type { Box, Point } from "./data";

export const vector = (point: Point): Vector3 => new Vector3(...point);
export const box3 = ([low, high]: Box): Box3 => new Box3(vector(low), vector(high));

export function inBox([low, high]: Box, { x, y, z }: Vector3, margin = 0): boolean {
  const between = (value: number, axis: 0 | 1 | 2) => value >= low[axis] - margin && value <= high[axis] + margin;
  return between(x, 0) && between(y, 1) && between(z, 2);
}

/** The point of the segment that is nearest to `at`, seen from above. Its y is that of `at`. */
export function nearestOnSegment(from: Vector3, to: Vector3, at: Vector3): Vector3 {
  const alongX = to.x - from.x;
  const alongZ = to.z - from.z;
  const share = ((at.x - from.x) * alongX + (at.z - from.z) * alongZ) / (alongX * alongX + alongZ * alongZ || 1);
  const held = Math.min(Math.max(share, 0), 1);
  return new Vector3(from.x + alongX * held, at.y, from.z + alongZ * held);
}

/** A lit shape of one colour. `glow` is the share of that colour which shows in the dark. */
export function solid(
  geometry: BufferGeometry,
  colour: string,
  glow = 0.15,
): Mesh<BufferGeometry, MeshLambertMaterial> {
  const mesh = new Mesh(
    geometry,
    new MeshLambertMaterial({ color: colour, emissive: colour, emissiveIntensity: glow }),
  );
  mesh.receiveShadow = true;
  return mesh;
}

export function meshesIn(root: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  root.traverse((object) => {
    if (object instanceof Mesh) meshes.push(object);
  });
  return meshes;
}

/** Takes it out of the scene, and frees what the graphics card holds of it. */
export function discard(root: Object3D): void {
  root.removeFromParent();
  for (const mesh of meshesIn(root)) {
    mesh.geometry.dispose();
    (mesh.material as Material).dispose();
    if (mesh.material instanceof MeshLambertMaterial) mesh.material.map?.dispose();
  }
}
