import { BattlefieldWorld } from "./battlefield/battlefield_world";
import { Terrain } from "./battlefield/terrain";
import type { GroundPlan, View } from "./data";
import { DungeonWorld } from "./dungeon/dungeon_world";
import { readScene } from "./scene_file";
import type { Resources } from "./source";
import type { World } from "./world";

export interface LoadedMap {
  view: View;
  world: World;
  resources: Resources;
}

// The benchmark reads this mark.
const markArrival = () => performance.mark("map-arrived");

export async function loadMap(resources: Resources): Promise<LoadedMap> {
  const view = await resources.json<View>("view");
  const scenes = Promise.all([resources.bytes("scene"), resources.bytes("dressed")]);
  if (view.dungeon) {
    const [scene, dressed] = await scenes;
    markArrival();
    const nodes = await readScene(scene);
    const shown = dressed.byteLength > 0 ? await readScene(dressed) : nodes;
    return { view, resources, world: new DungeonWorld(view, view.dungeon, nodes, shown, resources) };
  }
  const plan = view.ground as GroundPlan;
  const [[scene, dressed], heights, cells] = await Promise.all([
    scenes,
    resources.bytes("heights"),
    resources.bytes("cells"),
  ]);
  markArrival();
  const shown = await readScene(dressed.byteLength > 0 ? dressed : scene);
  const terrain = new Terrain(plan, new Float32Array(heights), new Uint8Array(cells), view.things);
  return { view, resources, world: new BattlefieldWorld(view, plan, terrain, shown, resources) };
}
