// Reads the glTF that `export` writes. docs/engines.md lists its nodes and their extras.
import {
  type BufferGeometry,
  type Material,
  type Matrix4,
  Mesh,
  type MeshStandardMaterial,
  type Object3D,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Square } from "./data";

export interface NodeExtras {
  name?: string;
  floor?: number;
  moves?: string;
  square?: Square;
  duct?: string;
  stairs?: string;
  id?: string;
  player_id?: number;
  marker?: string;
  /** On a mesh that is stored once and placed any number of times. */
  instanced?: boolean;
}

export interface Surface {
  /** In world coordinates. */
  geometry: BufferGeometry;
  paint: MeshStandardMaterial;
}

/** One material's share of a kit's piece, where it is placed. */
export interface Piece {
  /** In its own coordinates, and shared with its other copies. */
  geometry: BufferGeometry;
  paint: MeshStandardMaterial;
  matrix: Matrix4;
  isCeiling: boolean;
}

export interface SceneNode {
  /** Its own, over those of its ancestors. */
  extras: NodeExtras;
  solid: boolean;
  surfaces: Surface[];
  pieces: Piece[];
}

/** A piece that has no extras is only a part of its parent, as a leaf is of a door. */
function isPartOfParent(object: Object3D): boolean {
  const { name, instanced, ...extras }: NodeExtras = object.userData;
  // The loader makes a child with no name of its own for each material of a node that has several.
  if (name === undefined) return true;
  const first: NodeExtras = object.children[0]?.userData ?? {};
  const isPiece = instanced ?? (first.name === undefined && first.instanced);
  return isPiece === true && Object.keys(extras).length === 0;
}

export async function readScene(bytes: ArrayBuffer): Promise<SceneNode[]> {
  const { scene } = await new GLTFLoader().parseAsync(bytes, "");
  scene.updateMatrixWorld(true);
  const nodes: SceneNode[] = [];
  const visit = (object: Object3D, above: SceneNode, nameAbove: string) => {
    const own: NodeExtras = object.userData;
    const name = own.name ?? nameAbove;
    const node: SceneNode = isPartOfParent(object)
      ? above
      : { extras: { ...above.extras, ...own }, solid: name.endsWith("-col"), surfaces: [], pieces: [] };
    if (node !== above) nodes.push(node);
    if (object instanceof Mesh) {
      const geometry = object.geometry as BufferGeometry;
      const paint = object.material as Material as MeshStandardMaterial;
      const matrix = object.matrixWorld;
      if (own.instanced) node.pieces.push({ geometry, paint, matrix, isCeiling: name.startsWith("kit_ceiling_") });
      else node.surfaces.push({ geometry: geometry.clone().applyMatrix4(matrix), paint });
    }
    for (const child of object.children) visit(child, node, name);
  };
  visit(scene, { extras: {}, solid: false, surfaces: [], pieces: [] }, "");
  return nodes.filter((node) => node.surfaces.length + node.pieces.length > 0);
}

export function groupedBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
