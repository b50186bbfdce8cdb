// Reads the glTF that `export` writes. docs/engines.md lists its nodes and their extras.
import { type BufferGeometry, type Material, Mesh, type MeshStandardMaterial, type Object3D } from "three";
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
}

export interface Surface {
  /** In world coordinates. */
  geometry: BufferGeometry;
  paint: MeshStandardMaterial;
}

export interface SceneNode {
  /** Its own, over those of its ancestors. */
  extras: NodeExtras;
  solid: boolean;
  surfaces: Surface[];
}

export async function readScene(bytes: ArrayBuffer): Promise<SceneNode[]> {
  const { scene } = await new GLTFLoader().parseAsync(bytes, "");
  scene.updateMatrixWorld(true);
  const nodes: SceneNode[] = [];
  const visit = (object: Object3D, above: SceneNode) => {
    const own: NodeExtras = object.userData;
    // The loader makes a child with no name of its own for each material of a node that has several.
    const node: SceneNode =
      own.name === undefined
        ? above
        : { extras: { ...above.extras, ...own }, solid: own.name.endsWith("-col"), surfaces: [] };
    if (node !== above) nodes.push(node);
    if (object instanceof Mesh) {
      const geometry = (object.geometry as BufferGeometry).clone().applyMatrix4(object.matrixWorld);
      node.surfaces.push({ geometry, paint: object.material as Material as MeshStandardMaterial });
    }
    for (const child of object.children) visit(child, node);
  };
  visit(scene, { extras: {}, solid: false, surfaces: [] });
  return nodes.filter((node) => node.surfaces.length > 0);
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
