import { type Box3, Group, type Object3D, type Raycaster, Vector3 } from "three";
import type { CellRuns, GroundPlan, Point, Thing, Trail, View } from "../data";
import { nearestOnSegment, vector } from "../geometry";
import { type Label, textLabel } from "../labels";
import { polylines, trailLines } from "../lines";
import { colours, ownerColour, toneColours } from "../palette";
import { groupedBy, type SceneNode } from "../scene_file";
import type { Resources } from "../source";
import { mergedMeshes, tint } from "../surfaces";
import { type Layer, lazyLayer, type Prop, type World } from "../world";
import { missionBuildings, troopMarkers } from "./scenery";
import type { Terrain } from "./terrain";

const namedKinds = new Set(["trap", "cache", "base", "departure", "objective"]);

function distanceToPath(path: Point[], point: Vector3): number {
  return path.reduce((least, to, index) => {
    const nearest = nearestOnSegment(vector(path[index - 1] ?? to), vector(to), point);
    return Math.min(least, nearest.distanceTo(point));
  }, Number.POSITIVE_INFINITY);
}

function coveredArea({ path = [], radius_m = 0 }: Thing): number {
  const length = path.reduce((sum, to, index) => sum + vector(path[index - 1] ?? to).distanceTo(vector(to)), 0);
  return radius_m * (Math.PI * radius_m + 2 * length);
}

export class BattlefieldWorld implements World {
  readonly root = new Group();
  readonly bounds: Box3;
  readonly props = new Map<string, Prop>();
  readonly layers: Layer[];
  readonly floorCount = 1;
  readonly storeyM = 0;
  readonly closeUpM = 90;

  private readonly built = new Group();
  private readonly troops = new Group();
  private readonly names: { label: Label; holder: Object3D }[] = [];
  private readonly marks = new Group();
  private showsNames = true;

  constructor(
    private readonly view: View,
    private readonly plan: GroundPlan,
    private readonly terrain: Terrain,
    nodes: SceneNode[],
    resources: Resources,
  ) {
    this.bounds = terrain.bounds;
    this.marks.add(this.troops.add(troopMarkers(view.things)));
    this.root.add(terrain.mesh, this.built, missionBuildings(view.things), this.marks);
    this.addMesh(nodes);
    for (const thing of view.things.filter((it) => namedKinds.has(it.kind))) {
      const colour = thing.replay ? toneColours.hit : ownerColour(thing.owner);
      const label = textLabel(vector(thing.at).setY(thing.at[1] + 4.5), thing.label, colour);
      this.names.push({ label, holder: this.root });
    }
    const trails = (name: string, parent: Object3D) => {
      const holder = new Group();
      parent.add(holder);
      return lazyLayer(holder, async () => {
        const all = await resources.json<Trail[]>(name);
        holder.add(trailLines(all));
        for (const { label, points, tone } of all) {
          const middle = points[points.length >> 1];
          if (label && middle) this.names.push({ label: textLabel(vector(middle), label, toneColours[tone]), holder });
        }
      });
    };
    let wantsWalkable = false;
    const showWalkable = async (on: boolean) => {
      if (on === wantsWalkable) return;
      wantsWalkable = on;
      const runs = on ? await resources.json<CellRuns>("walkable") : undefined;
      if (on === wantsWalkable) terrain.paint(runs);
    };
    const showTroops = (on: boolean) => {
      this.troops.visible = on;
    };
    const showNames = (on: boolean) => {
      this.showsNames = on;
    };
    const { route, hit, zone } = toneColours;
    this.layers = [
      { id: "routes", title: "Routes", colour: route, onAtFirst: true, show: trails("routes", this.marks) },
      { id: "tracks", title: "Boulder tracks", colour: hit, onAtFirst: true, show: trails("tracks", this.marks) },
      { id: "zones", title: "Kill zones", colour: zone, onAtFirst: true, show: trails("zones", this.root) },
      { id: "packs", title: "Troops", colour: ownerColour(1), onAtFirst: true, show: showTroops },
      { id: "walkable", title: "Walkable", colour: colours.walkable, onAtFirst: false, show: showWalkable },
      { id: "names", title: "Names", colour: "#e5e7eb", onAtFirst: true, show: showNames },
    ];
  }

  floorAt(): number {
    return 0;
  }

  showFloor(): void {}

  setInPlay(on: boolean): void {
    this.marks.visible = !on;
  }

  labels(): Label[] {
    const shows = (holder: Object3D) => holder.visible && holder.parent?.visible !== false;
    return this.showsNames ? this.names.filter((it) => shows(it.holder)).map((it) => it.label) : [];
  }

  hit(raycaster: Raycaster): Vector3 | undefined {
    const ground = this.terrain.hit(raycaster.ray);
    const [piece] = raycaster.intersectObjects([this.built, this.troops]);
    return piece && (!ground || piece.distance < ground.distanceTo(raycaster.ray.origin)) ? piece.point : ground;
  }

  thingAt(point: Vector3): Thing {
    const [smallest] = this.view.things
      .filter(({ path = [], radius_m = 0 }) => distanceToPath(path, point) <= radius_m)
      .sort((a, b) => coveredArea(a) - coveredArea(b));
    const { origin, unit_m } = this.plan.coordinates;
    const own = (metres: number) => Number((metres / unit_m).toFixed(1));
    const place = `(${own(point.x - origin[0])}, ${own(point.z - origin[2])})`;
    const ground = `${this.terrain.kindAt(point.x, point.z)} at ${place}, ${point.y.toFixed(1)} m high`;
    if (smallest) return { ...smallest, clicked: ground };
    const at = point.toArray();
    return { kind: "ground", label: "Ground", place, at, fields: {}, path: [at], radius_m: 1, clicked: ground };
  }

  outline({ path = [], radius_m = 0 }: Thing): Object3D {
    const draped = ({ x, y, z }: Vector3): Point => [x, this.terrain.heightAt(x, z) || y, z];
    const [only] = path;
    if (path.length > 1 || !only) return polylines([path], colours.selection, 3);
    const ring = Array.from({ length: 97 }, (_, step) =>
      draped(new Vector3().setFromCylindricalCoords(radius_m, (step * Math.PI) / 48, 0).add(vector(only))),
    );
    return polylines([ring], colours.selection, 3);
  }

  private addMesh(nodes: SceneNode[]): void {
    const loose = nodes.filter((node) => node.extras.moves === "boulder");
    // The page has a ground of its own, with the water and the roads painted on it.
    const fixed = nodes.filter(({ extras }) => !extras.moves && !/^(ground|water|road)/.test(extras.name ?? ""));
    for (const [owner = 0, owned] of groupedBy(fixed, (node) => node.extras.player_id)) {
      const group = mergedMeshes(owned, 1);
      if (owner > 0) tint(group, ownerColour(owner), 0.6);
      this.built.add(group);
    }
    for (const [trap, boulders] of groupedBy(loose, (node) => node.extras.id)) {
      const pile = boulders.map((boulder) => mergedMeshes([boulder], 1));
      this.built.add(...pile);
      // Its amount is the number of boulders that have left it.
      const set = (gone: number) => {
        for (const [index, boulder] of pile.entries()) boulder.visible = index >= gone;
      };
      this.props.set(`pile:${trap}`, { set, reset: () => set(0) });
    }
  }
}
