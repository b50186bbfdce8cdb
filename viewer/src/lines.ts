import { Group, type Object3D } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import type { Point, Trail } from "./data";
import { toneColours } from "./palette";

const liftM = 0.25;

/** Lines of a fixed width on the screen, drawn a little over their points and faintly through whatever hides them. */
export function polylines(paths: Point[][], colour: string, widthPx: number): Object3D {
  const ends = paths.flatMap((path) => path.slice(1).flatMap((to, index) => [...(path[index] as Point), ...to]));
  const group = new Group();
  if (ends.length === 0) return group;
  const geometry = new LineSegmentsGeometry().setPositions(ends);
  const look = { color: colour, linewidth: widthPx };
  group.add(
    new LineSegments2(geometry, new LineMaterial(look)),
    new LineSegments2(geometry, new LineMaterial({ ...look, depthTest: false, transparent: true, opacity: 0.3 })),
  );
  group.position.y = liftM;
  return group;
}

export function trailLines(trails: Trail[]): Object3D {
  const group = new Group();
  for (const tone of new Set(trails.map((trail) => trail.tone))) {
    const paths = trails.filter((trail) => trail.tone === tone).map((trail) => trail.points);
    group.add(polylines(paths, toneColours[tone], tone === "hit" || tone === "miss" ? 1.5 : 3));
  }
  return group;
}
