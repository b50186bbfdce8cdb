// Turns a scene's surfaces into few meshes, and gives masonry a pattern by which to judge size and speed.
import {
  BufferAttribute,
  type BufferGeometry,
  CanvasTexture,
  Group,
  InstancedMesh,
  Mesh,
  MeshLambertMaterial,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { groupedBy, type Piece, type SceneNode } from "./scene_file";
import { once } from "./world";

const patternPx = 256;

/** A value from 0 to 1 that is the same at every visit. */
export function scatter(index: number): number {
  const wave = Math.sin(index * 127.1 + 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}

function blocks(columns: number, rows: number, stagger: number, border: boolean): Texture {
  const canvas = new OffscreenCanvas(patternPx, patternPx);
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  const width = patternPx / columns;
  const height = patternPx / rows;
  pen.fillStyle = "#b9b9b9";
  pen.fillRect(0, 0, patternPx, patternPx);
  for (let row = 0; row < rows; row++) {
    for (let column = -1; column < columns; column++) {
      pen.fillStyle = `hsl(0 0% ${89 + 11 * scatter(row * columns + ((column + columns) % columns))}%)`;
      pen.fillRect((column + (row % 2) * stagger) * width + 1, row * height + 1, width - 1.5, height - 1.5);
    }
  }
  pen.strokeStyle = "#868686";
  pen.lineWidth = 5;
  if (border) pen.strokeRect(0, 0, patternPx, patternPx);
  const texture = new CanvasTexture(canvas);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.colorSpace = SRGBColorSpace;
  texture.anisotropy = 4;
  return texture;
}

const courses = once(() => blocks(4, 8, 0.5, false));
const sheets = once(() => blocks(4, 2, 0, false));
const patterns: Record<string, () => Texture> = {
  floor: once(() => blocks(3, 3, 0, true)),
  wall: courses,
  ceiling: sheets,
  duct: sheets,
  rust: sheets,
  lift: sheets,
  door: once(() => blocks(12, 1, 0, false)),
};

/** Lays the pattern on each face along the world's axes, so that on a floor one repeat is one square. */
function projectPattern(geometry: BufferGeometry, repeatM: number): void {
  const position = geometry.getAttribute("position");
  const normal = geometry.getAttribute("normal");
  const uvs = new Float32Array(position.count * 2);
  for (let index = 0; index < position.count; index++) {
    const level = Math.abs(normal.getY(index)) > 0.7;
    const facesX = Math.abs(normal.getX(index)) > 0.7;
    uvs[2 * index] = (facesX ? position.getZ(index) : position.getX(index)) / repeatM;
    uvs[2 * index + 1] = (level ? position.getZ(index) : position.getY(index)) / repeatM;
  }
  geometry.setAttribute("uv", new BufferAttribute(uvs, 2));
}

const shellPaints = new Set(["floor", "ceiling", "backing", "duct", "rust"]);

// Copies are drawn in blocks of the map, so that those out of sight cost nothing.
const blockM = 30;

/** One mesh for all the copies of a piece in each block. */
export function instancedMeshes(pieces: Piece[]): InstancedMesh[] {
  const blockOf = ({ geometry, matrix: { elements } }: Piece) =>
    `${geometry.id} ${Math.floor(elements[12] / blockM)} ${Math.floor(elements[14] / blockM)}`;
  return [...groupedBy(pieces, (piece) => piece.paint)].flatMap(([paint, painted]) => {
    const { color, map, normalMap, normalScale, emissive, emissiveMap, vertexColors } = paint;
    const { side, transparent, opacity, alphaTest } = paint;
    const material = new MeshLambertMaterial({ color, map, normalMap, normalScale, emissive, emissiveMap });
    material.setValues({ vertexColors, side, transparent, opacity, alphaTest });
    return [...groupedBy(painted, blockOf).values()].map((copies) => {
      const mesh = new InstancedMesh(copies[0]?.geometry, material, copies.length);
      for (const [index, { matrix }] of copies.entries()) mesh.setMatrixAt(index, matrix);
      mesh.castShadow = mesh.receiveShadow = true;
      return mesh;
    });
  });
}

/** One mesh for each paint, named after it, and then the pieces. A kit's ceilings are left to the caller. */
export function mergedMeshes(nodes: SceneNode[], repeatM: number): Group {
  const group = new Group();
  const surfaces = nodes.flatMap((node) => node.surfaces);
  for (const [paint, alike] of groupedBy(surfaces, (surface) => surface.paint)) {
    const geometry = mergeGeometries(alike.map((surface) => surface.geometry.deleteAttribute("uv")));
    const map = patterns[paint.name]?.() ?? null;
    if (map) projectPattern(geometry, repeatM);
    const mesh = new Mesh(geometry, new MeshLambertMaterial({ color: paint.color, map }));
    mesh.name = paint.name;
    mesh.castShadow = !shellPaints.has(paint.name);
    mesh.receiveShadow = true;
    group.add(mesh);
  }
  const pieces = nodes.flatMap((node) => node.pieces).filter((piece) => !piece.isCeiling);
  for (const mesh of instancedMeshes(pieces)) group.add(mesh);
  return group;
}

export function tint(group: Group, colour: string, share: number): void {
  const meshes = group.children as Mesh<BufferGeometry, MeshLambertMaterial>[];
  for (const material of new Set(meshes.map((mesh) => mesh.material))) {
    material.emissive.set(colour);
    material.color.lerp(material.emissive, share);
    material.emissiveIntensity = 0.12;
  }
}
