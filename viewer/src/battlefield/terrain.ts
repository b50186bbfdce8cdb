// The ground as a mesh, and the picture that is draped over it.
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  CanvasTexture,
  Color,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  type Ray,
  SRGBColorSpace,
  Vector3,
} from "three";
import type { CellRuns, GroundPlan, Point, Thing } from "../data";
import { colours } from "../palette";
import { scatter } from "../surfaces";

const cellColours: Record<string, string> = {
  grass: "#6f9150",
  hill: "#8f9a5a",
  slope: "#8a7d5e",
  ramp: "#c2a771",
  rock: "#8b8782",
  water: "#4a82b0",
  ford: "#7fb0c8",
};
const strokeColours: Record<string, string> = { road: "#b49c74", forest: "#3f6a3acc" };
const picturePx = 2048;
const contoursInRange = 12;

export class Terrain {
  readonly mesh: Mesh;
  readonly bounds = new Box3();
  private readonly picture: OffscreenCanvas;
  private readonly texture: CanvasTexture<OffscreenCanvas>;

  constructor(
    private readonly plan: GroundPlan,
    private readonly heights: Float32Array,
    private readonly cells: Uint8Array,
    private readonly things: Thing[],
  ) {
    const scale = Math.min(8, picturePx / Math.max(plan.width, plan.depth));
    this.picture = new OffscreenCanvas(Math.ceil(plan.width * scale), Math.ceil(plan.depth * scale));
    this.texture = new CanvasTexture(this.picture);
    this.texture.colorSpace = SRGBColorSpace;
    this.texture.flipY = false;
    this.texture.anisotropy = 4;
    const geometry = this.geometry();
    this.mesh = new Mesh(geometry, this.material());
    this.mesh.castShadow = this.mesh.receiveShadow = true;
    this.paint(undefined);
  }

  /** Not a number over a hole. Off the map, the border's heights carry on. */
  heightAt(x: number, z: number): number {
    const { width, depth } = this.plan;
    const [across, down] = this.gridPoint(x, z);
    const at = (column: number, row: number) =>
      this.heights[Math.min(row, depth - 1) * width + Math.min(column, width - 1)] ?? Number.NaN;
    const [column, row] = [Math.floor(across), Math.floor(down)];
    const along = (line: number) => MathUtils.lerp(at(column, line), at(column + 1, line), across - column);
    return MathUtils.lerp(along(row), along(row + 1), down - row);
  }

  kindAt(x: number, z: number): string {
    const [across, down] = this.gridPoint(x, z);
    return this.plan.cell_kinds[this.cells[Math.round(down) * this.plan.width + Math.round(across)] ?? 0] ?? "";
  }

  /** Marches over the heights, which needs no tree of a million triangles to be built at each save. */
  hit(ray: Ray): Vector3 | undefined {
    const space = this.bounds.clone().expandByVector(new Vector3(0.001, this.plan.cell_m, 0.001));
    const point = space.containsPoint(ray.origin) ? ray.origin.clone() : ray.intersectBox(space, new Vector3());
    const step = ray.direction.clone().multiplyScalar(this.plan.cell_m / 8);
    while (point && space.containsPoint(point.add(step))) {
      const ground = this.heightAt(point.x, point.z);
      if (point.y <= ground) return point.setY(ground);
    }
    return undefined;
  }

  /** `walkable` has the cells that are open to troops on foot, and then those that are open to all. */
  paint(walkable: CellRuns | undefined): void {
    const { width, depth, cell_m, origin, cell_kinds } = this.plan;
    const pen = this.picture.getContext("2d") as OffscreenCanvasRenderingContext2D;
    const shades = cell_kinds.map((kind) => new Color(cellColours[kind]).convertLinearToSRGB().multiplyScalar(255));
    const image = new ImageData(width, depth);
    for (let index = 0; index < this.cells.length; index++) {
      const { r, g, b } = shades[this.cells[index] ?? 0] as Color;
      const grain = 0.975 + 0.05 * scatter(index);
      image.data[4 * index] = r * grain;
      image.data[4 * index + 1] = g * grain;
      image.data[4 * index + 2] = b * grain;
      image.data[4 * index + 3] = 255;
    }
    const cells = new OffscreenCanvas(width, depth);
    cells.getContext("2d")?.putImageData(image, 0, 0);
    pen.reset();
    pen.drawImage(cells, 0, 0, this.picture.width, this.picture.height);
    pen.scale(this.picture.width / (width * cell_m), this.picture.height / (depth * cell_m));
    pen.translate(cell_m / 2 - origin[0], cell_m / 2 - origin[2]);
    pen.lineCap = pen.lineJoin = "round";
    for (const { kind, path = [], radius_m = 0 } of this.things) {
      const colour = strokeColours[kind];
      if (!colour) continue;
      pen.strokeStyle = colour;
      pen.lineWidth = 2 * radius_m;
      pen.beginPath();
      for (const [x, , z] of path) pen.lineTo(x, z);
      // A line of no length is not drawn at all, and a forest is one point.
      if (path.length === 1) pen.lineTo((path[0] as Point)[0] + 0.01, (path[0] as Point)[2]);
      pen.stroke();
    }
    if (walkable) paintWalkable(pen, walkable, this.bounds);
    this.texture.needsUpdate = true;
  }

  private gridPoint(x: number, z: number): [number, number] {
    const { width, depth, cell_m, origin } = this.plan;
    return [
      MathUtils.clamp((x - origin[0]) / cell_m, 0, width - 1),
      MathUtils.clamp((z - origin[2]) / cell_m, 0, depth - 1),
    ];
  }

  private geometry(): BufferGeometry {
    const { width, depth, cell_m, origin } = this.plan;
    const positions = new Float32Array(width * depth * 3);
    const normals = new Float32Array(width * depth * 3);
    const uvs = new Float32Array(width * depth * 2);
    const corners = new Uint32Array((width - 1) * (depth - 1) * 6);
    const height = (index: number) => this.heights[index] ?? Number.NaN;
    const point = new Vector3();
    let used = 0;
    const addTriangle = (a: number, b: number, c: number) => {
      if (Number.isNaN(height(a) + height(b) + height(c))) return;
      corners[used++] = a;
      corners[used++] = b;
      corners[used++] = c;
    };
    for (let row = 0, index = 0; row < depth; row++) {
      for (let column = 0; column < width; column++, index++) {
        if (column + 1 < width && row + 1 < depth) {
          addTriangle(index, index + width, index + 1);
          addTriangle(index + width + 1, index + 1, index + width);
        }
        if (Number.isNaN(height(index))) continue;
        point.set(origin[0] + column * cell_m, height(index), origin[2] + row * cell_m).toArray(positions, 3 * index);
        this.bounds.expandByPoint(point);
        const fallX = height(column > 0 ? index - 1 : index) - height(column + 1 < width ? index + 1 : index);
        const fallZ = height(row > 0 ? index - width : index) - height(row + 1 < depth ? index + width : index);
        point.set(fallX || 0, 2 * cell_m, fallZ || 0).normalize();
        point.toArray(normals, 3 * index);
        uvs[2 * index] = (column + 0.5) / width;
        uvs[2 * index + 1] = (row + 0.5) / depth;
      }
    }
    return new BufferGeometry()
      .setAttribute("position", new BufferAttribute(positions, 3))
      .setAttribute("normal", new BufferAttribute(normals, 3))
      .setAttribute("uv", new BufferAttribute(uvs, 2))
      .setIndex(new BufferAttribute(corners.subarray(0, used), 1));
  }

  /** With contour lines, which fade where the ground is too level for them to mean anything. */
  private material(): MeshLambertMaterial {
    const intervalM = 2 ** Math.ceil(Math.log2(Math.max(this.bounds.max.y - this.bounds.min.y, 8) / contoursInRange));
    const material = new MeshLambertMaterial({ map: this.texture });
    material.onBeforeCompile = (shader) => {
      shader.uniforms.interval = { value: intervalM };
      shader.vertexShader = `uniform float interval; varying vec2 relief;\n${shader.vertexShader}`.replace(
        "#include <begin_vertex>",
        "$& \n relief = vec2(position.y / interval, length(normal.xz));",
      );
      shader.fragmentShader = `varying vec2 relief;\n${shader.fragmentShader}`.replace(
        "#include <map_fragment>",
        `$&
        float pixels = abs(fract(relief.x + 0.5) - 0.5) / max(fwidth(relief.x), 1e-6);
        diffuseColor.rgb *= 1.0 - 0.22 * (1.0 - min(pixels, 1.0)) * smoothstep(0.08, 0.16, relief.y);`,
      );
    };
    return material;
  }
}

function paintWalkable(pen: OffscreenCanvasRenderingContext2D, { origin, cell_m, runs }: CellRuns, { min, max }: Box3) {
  pen.fillStyle = "#4a1020b0";
  pen.fillRect(min.x - cell_m, min.z - cell_m, max.x - min.x + 2 * cell_m, max.z - min.z + 2 * cell_m);
  for (const [index, triples] of runs.entries()) {
    pen.fillStyle = index === 0 ? "#c9b545" : colours.walkable;
    pen.beginPath();
    for (let at = 0; at < triples.length; at += 3) {
      const [row = 0, first = 0, end = 0] = triples.slice(at, at + 3);
      pen.rect(origin[0] + first * cell_m, origin[2] + row * cell_m, (end - first) * cell_m, cell_m);
    }
    pen.fill();
  }
}
