// An upright disc against triangles. The party is that shape to the proof too, so a gap that passes there passes here.
import { Box3, type BufferGeometry, type Triangle, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { MeshBVH } from "three-mesh-bvh";
import { nearestOnSegment } from "../geometry";
import type { SceneNode } from "../scene_file";

/** Sutherland and Hodgman's clip, to the side of a level plane that `sign` points to. */
function clipped(polygon: Vector3[], y: number, sign: 1 | -1): Vector3[] {
  return polygon.flatMap((from, index) => {
    const to = polygon[(index + 1) % polygon.length] as Vector3;
    const keepsFrom = (from.y - y) * sign >= 0;
    const crosses = keepsFrom !== (to.y - y) * sign >= 0;
    return [...(keepsFrom ? [from] : []), ...(crosses ? [from.clone().lerp(to, (y - from.y) / (to.y - from.y))] : [])];
  });
}

function nearestOnOutline(polygon: Vector3[], at: Vector3): Vector3 | undefined {
  return polygon
    .map((from, index) => nearestOnSegment(from, polygon[(index + 1) % polygon.length] as Vector3, at))
    .sort((a, b) => a.distanceToSquared(at) - b.distanceToSquared(at))[0];
}

export class Collider {
  private readonly tree: MeshBVH;

  constructor(nodes: SceneNode[]) {
    const shapes = nodes.flatMap((node) => node.surfaces.map((surface): BufferGeometry => surface.geometry));
    this.tree = new MeshBVH(mergeGeometries(shapes));
  }

  /** Moves `feet` sideways, out of every wall between the two heights. Returns the longest push that it took. */
  pushOut(feet: Vector3, radius: number, lowY: number, highY: number): number {
    let longest = 0;
    this.near(feet, radius, lowY, highY, (triangle, normal) => {
      if (Math.abs(normal.y) > 0.7) return;
      const wall = clipped(clipped([triangle.a, triangle.b, triangle.c], lowY, 1), highY, -1);
      const nearest = nearestOnOutline(wall, feet);
      if (!nearest || nearest.distanceTo(feet) >= radius) return;
      const away = feet.clone().sub(nearest);
      longest = Math.max(longest, radius - away.length());
      feet.copy(nearest).add((away.lengthSq() > 0 ? away : normal.setY(0)).setLength(radius));
    });
    return longest;
  }

  /** The highest floor between the two heights that any part of the disc is over. */
  floorUnder(feet: Vector3, radius: number, lowY: number, highY: number): number | undefined {
    let highest: number | undefined;
    this.near(feet, radius, lowY, highY, (triangle, normal) => {
      const { y } = triangle.a;
      if (normal.y <= 0.7 || y < (highest ?? lowY) || y > highY) return;
      const centre = feet.clone().setY(y);
      if (triangle.closestPointToPoint(centre, new Vector3()).distanceTo(centre) < radius) highest = y;
    });
    return highest;
  }

  private near(
    feet: Vector3,
    radius: number,
    lowY: number,
    highY: number,
    visit: (it: Triangle, normal: Vector3) => void,
  ) {
    const space = new Box3(
      new Vector3(feet.x - radius, lowY, feet.z - radius),
      new Vector3(feet.x + radius, highY, feet.z + radius),
    );
    this.tree.shapecast({
      intersectsBounds: (bounds) => bounds.intersectsBox(space),
      intersectsTriangle: (triangle) => visit(triangle, triangle.getNormal(new Vector3())),
    });
  }
}
