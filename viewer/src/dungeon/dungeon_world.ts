import {
  Box3,
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  FrontSide,
  Group,
  InstancedMesh,
  MathUtils,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  type Raycaster,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Body, CellRuns, DungeonPlan, Point, Square, Thing, Trail, View } from "../data";
import { box3, inBox, meshesIn, vector } from "../geometry";
import { type Label, textLabel } from "../labels";
import { trailLines } from "../lines";
import { colours, linkPalette, toneColours } from "../palette";
import { groupedBy, type SceneNode } from "../scene_file";
import type { Resources } from "../source";
import { instancedMeshes, mergedMeshes, tint } from "../surfaces";
import { type Layer, lazyLayer, type Prop, type World } from "../world";
import { bodyShape, goalMarker, keyMarker, leverMarker, startMarker } from "./markers";
import { doorProp, grateProp, liftProp } from "./moving_parts";
import { wallTops } from "./wall_tops";

const tileNames: Record<string, string> = { "#": "Rock", ".": "Room", ",": "Corridor", "+": "Door", L: "Lift" };

export class DungeonWorld implements World {
  readonly root = new Group();
  readonly bounds = new Box3();
  readonly props = new Map<string, Prop>();
  readonly layers: Layer[];
  readonly floorCount: number;
  readonly storeyM: number;
  readonly closeUpM: number;

  private readonly built = new Group();
  private readonly ducts = new Group();
  private readonly packs = new Group();
  private readonly waitingAmbushes = new Group();
  private readonly routeHolder = new Group();
  private readonly plansOnly = new Group();
  private readonly ceilings = new Group();
  /** Each object that shows on only some floors, with the lowest and the highest of them. */
  private readonly spans: { object: Object3D; floors: () => [number, number] }[] = [];
  private readonly names: { label: Label; floor: number; holder: Object3D }[] = [];
  private readonly colourOf = linkPalette();
  private floor = 0;
  private firstPerson = false;
  private wanted = { ducts: true, packs: true, names: true };

  constructor(
    private readonly view: View,
    readonly plan: DungeonPlan,
    /** The plain scene, which is what the proof is of, and so what a walk collides with. */
    readonly nodes: SceneNode[],
    /** The same, or the scene in a kit. */
    private readonly shown: SceneNode[],
    private readonly resources: Resources,
  ) {
    this.floorCount = plan.floors.length;
    this.storeyM = plan.storey_m;
    this.closeUpM = plan.square_m * 15;
    this.root.add(this.built, this.ducts, this.packs.add(this.waitingAmbushes), this.plansOnly, this.ceilings);
    this.addMarkers();
    this.addMesh();
    this.addPacks();
    this.bounds.setFromObject(this.built);
    for (let floor = 0; floor < this.floorCount; floor++) this.put(this.plansOnly, wallTops(plan, floor), floor);
    const routes = new Group();
    const walkable = new Group();
    this.plansOnly.add(this.routeHolder.add(routes), walkable);
    const switches = (id: keyof typeof this.wanted) => (on: boolean) => {
      this.wanted[id] = on;
      this.refresh();
    };
    const showRoute = lazyLayer(routes, () => this.addRoutes(routes));
    const showWalkable = lazyLayer(walkable, () => this.addWalkable(walkable));
    this.layers = [
      { id: "routes", title: "Route", colour: toneColours.route, onAtFirst: true, show: showRoute },
      { id: "ducts", title: "Ducts", colour: "#8fb0c0", onAtFirst: true, show: switches("ducts") },
      { id: "packs", title: "Packs", colour: colours.monster, onAtFirst: true, show: switches("packs") },
      { id: "walkable", title: "Walkable", colour: colours.walkable, onAtFirst: false, show: showWalkable },
      { id: "names", title: "Names", colour: "#e5e7eb", onAtFirst: true, show: switches("names") },
    ];
  }

  floorAt(y: number): number {
    return MathUtils.clamp(Math.floor((y + 0.1) / this.storeyM), 0, this.floorCount - 1);
  }

  squareAt({ x, y, z }: Vector3): Square {
    const { square_m } = this.plan;
    return [Math.floor(x / square_m), Math.floor((y + 0.1) / this.storeyM), Math.floor(z / square_m)];
  }

  showFloor(floor: number): void {
    this.floor = floor;
    this.refresh();
  }

  setInPlay(on: boolean): void {
    this.waitingAmbushes.visible = this.routeHolder.visible = !on;
  }

  setFirstPerson(on: boolean): void {
    this.firstPerson = on;
    this.refresh();
  }

  labels(): Label[] {
    if (!this.wanted.names) return [];
    return this.names
      .filter((it) => it.floor === this.floor && it.holder.visible && it.holder.parent?.visible)
      .map((it) => it.label);
  }

  hit(raycaster: Raycaster): Vector3 | undefined {
    const shown: Object3D[] = [];
    for (const group of [this.built, this.ducts, this.packs]) group.traverseVisible((object) => shown.push(object));
    const [first] = raycaster.intersectObjects(shown, false);
    // A step back along the ray puts a point on a wall within the room that the wall faces.
    return first?.point.addScaledVector(raycaster.ray.direction, -0.02);
  }

  thingAt(point: Vector3): Thing {
    const volume = (thing: Thing) =>
      (thing.boxes ?? []).reduce((sum, [a, b]) => sum + (b[0] - a[0]) * (b[1] - a[1]) * (b[2] - a[2]), 0);
    const [smallest] = this.view.things
      .filter((thing) => thing.boxes?.some((box) => inBox(box, point, 0.03)))
      .sort((a, b) => volume(a) - volume(b));
    return smallest ?? this.bareSquare(this.squareAt(point));
  }

  outline(thing: Thing): Object3D {
    const boxes = (thing.boxes ?? []).map((corners) => {
      const box = box3(corners);
      if (thing.kind === "room" || thing.kind === "square") box.max.y = box.min.y + 0.05;
      else box.expandByScalar(0.04);
      return new BoxGeometry(...box.getSize(new Vector3())).translate(...box.getCenter(new Vector3()).toArray());
    });
    if (boxes.length === 0) return new Group();
    const glass = { color: colours.selection, transparent: true, opacity: 0.3, depthWrite: false };
    return new Mesh(mergeGeometries(boxes), new MeshBasicMaterial(glass));
  }

  private bareSquare([x, floor, z]: Square): Thing {
    const { square_m, storey_m, floors } = this.plan;
    const low: Point = [x * square_m, floor * storey_m, z * square_m];
    return {
      kind: "square",
      label: tileNames[floors[floor]?.rows[z]?.[x] ?? "#"] ?? "Rock",
      place: `[${x}, ${floor}, ${z}]`,
      at: [low[0] + square_m / 2, low[1], low[2] + square_m / 2],
      fields: {},
      source: floors[floor]?.sources[z] ?? undefined,
      boxes: [[low, [low[0] + square_m, low[1], low[2] + square_m]]],
    };
  }

  private refresh(): void {
    this.plansOnly.visible = !this.firstPerson;
    this.ceilings.visible = this.firstPerson;
    this.ducts.visible = this.firstPerson || this.wanted.ducts;
    this.packs.visible = this.firstPerson || this.wanted.packs;
    for (const { object, floors } of this.spans) {
      const [lowest, highest] = floors();
      object.visible = this.firstPerson || (lowest <= this.floor && this.floor <= highest);
    }
    // A duct is a hole in the rock. From outside it is drawn as a pipe that can be seen through.
    for (const { material } of meshesIn(this.ducts) as Mesh<BufferGeometry, MeshLambertMaterial>[]) {
      const side = this.firstPerson ? FrontSide : DoubleSide;
      if (material.side !== side) material.needsUpdate = true;
      material.setValues({ side, transparent: !this.firstPerson, opacity: this.firstPerson ? 1 : 0.72 });
    }
  }

  /** The object gets a holder of its own, so that a prop can hide it whatever floor is shown. */
  private put(parent: Object3D, object: Object3D, floors: number | (() => [number, number])): void {
    const holder = new Group().add(object);
    parent.add(holder);
    this.spans.push({ object: holder, floors: typeof floors === "number" ? () => [floors, floors] : floors });
  }

  private addMesh(): void {
    const merged = (nodes: SceneNode[]) => mergedMeshes(nodes, this.plan.square_m);
    const ceilings = this.shown.flatMap((node) => node.pieces).filter((piece) => piece.isCeiling);
    for (const mesh of instancedMeshes(ceilings)) this.ceilings.add(mesh);
    const still = this.shown.filter(({ extras }) => !extras.moves && extras.marker !== "key");
    const partOf = ({ extras }: SceneNode) => JSON.stringify([extras.floor, extras.duct, extras.stairs]);
    for (const nodes of groupedBy(still, partOf).values()) {
      const { floor = 0, duct, stairs } = nodes[0]?.extras ?? {};
      const group = merged(nodes);
      if (duct !== undefined) {
        const { min, max } = new Box3().setFromObject(group);
        this.put(this.ducts, group, () => [this.floorAt(min.y), this.floorAt(max.y)]);
      } else {
        this.put(this.built, group, () => [floor, stairs === undefined ? floor : floor + 1]);
      }
    }
    const doors = new Map(this.view.things.map((thing) => [thing.prop, thing]));
    const hatches = this.shown
      .filter((node) => node.extras.moves === "hatch")
      .map((node) => ({ hatch: merged([node]), square: node.extras.square ?? [0, 0, 0] }));
    for (const { hatch, square } of hatches) this.put(this.built, hatch, square[1] ?? 0);
    for (const node of this.shown) {
      const { moves, square: [x, floor, z] = [0, 0, 0], duct } = node.extras;
      if (moves === undefined || moves === "hatch") continue;
      const part = merged([node]);
      if (moves === "door") {
        const name = `door:${x},${floor},${z}`;
        const link = doors.get(name)?.link;
        if (link !== undefined) tint(part, this.colourOf(link), 0.7);
        this.props.set(name, doorProp(part));
        this.put(this.built, part, floor);
      } else if (moves === "grate") {
        const below = this.floorAt(new Box3().setFromObject(part).min.y);
        this.props.set(`grate:${duct}`, grateProp(part, below * this.storeyM));
        this.put(this.built, part, below);
      } else {
        const over = hatches
          .filter(({ square }) => square[0] === x && square[2] === z)
          .map(({ hatch, square }) => ({ hatch, y: (square[1] ?? 0) * this.storeyM }));
        this.props.set(`lift:${x},${z}`, liftProp(part, floor * this.storeyM, over, this.storeyM));
        this.put(this.built, part, () => [floor, this.floorAt(floor * this.storeyM + part.position.y)]);
      }
    }
  }

  private addName(thing: Thing, heightM: number, holder: Object3D, colour?: string): void {
    const label = textLabel(vector(thing.at).setY(thing.at[1] + heightM), thing.label, colour);
    this.names.push({ label, floor: this.floorAt(thing.at[1]), holder });
  }

  /** The kit's key, if it has one, about the key's own place. */
  private keyPiece({ at }: Thing, colour: string): Object3D | undefined {
    const square = this.squareAt(vector(at)).join();
    const node = this.shown.find(({ extras }) => extras.marker === "key" && extras.square?.join() === square);
    if (!node) return undefined;
    const piece = mergedMeshes([node], 1);
    tint(piece, colour, 0.7);
    piece.position.sub(vector(at));
    return piece;
  }

  /** The program lists things with the most telling first, which is the order in which their names find room. */
  private addMarkers(): void {
    for (const thing of this.view.things) {
      const colour = thing.link === undefined ? undefined : this.colourOf(thing.link);
      const stand = (marker: Object3D, keyColour?: string) => {
        marker.position.set(...thing.at);
        this.put(this.built, marker, this.floorAt(thing.at[1]));
        this.addName(thing, 2.2, this.built, keyColour);
      };
      if (thing.kind === "start") stand(startMarker(), colours.start);
      else if (thing.kind === "goal") stand(goalMarker(), colours.goal);
      else if (colour && (thing.kind === "key" || thing.kind === "lever")) {
        const [marker, prop] =
          thing.kind === "key" ? keyMarker(colour, this.keyPiece(thing, colour)) : leverMarker(colour);
        this.props.set(thing.prop ?? "", prop);
        stand(marker, colour);
      } else if (thing.kind === "door") this.addName(thing, this.plan.ceiling_m + 0.4, this.built, colour ?? "#cbd5e1");
      else if (thing.kind === "ambush")
        this.addName(thing, this.plan.storey_m + 1.6, this.waitingAmbushes, colours.ambush);
      else if (["stairs", "drop"].includes(thing.kind)) this.addName(thing, 1.5, this.built, "#cbd5e1");
      else if (thing.kind === "room" && "id" in thing.fields) this.addName(thing, 0, this.built);
    }
  }

  private addPacks(): void {
    for (const kind of ["pack", "ambush"]) {
      const bodies = this.view.things.flatMap((thing) => (thing.kind === kind ? (thing.members ?? []) : []));
      const waits = kind === "ambush";
      const colour = waits ? colours.ambush : colours.monster;
      for (const [floor, members] of groupedBy(bodies, (body: Body) => this.floorAt(body.at[1]))) {
        const look = { color: colour, emissive: colour, emissiveIntensity: 0.15, transparent: waits };
        const material = new MeshLambertMaterial({ ...look, opacity: waits ? 0.55 : 1 });
        const crowd = new InstancedMesh(bodyShape(), material, members.length);
        for (const [index, { at, width_m, height_m }] of members.entries()) {
          crowd.setMatrixAt(index, new Matrix4().makeScale(width_m, height_m, width_m).setPosition(...at));
        }
        crowd.castShadow = !waits;
        this.put(waits ? this.waitingAmbushes : this.packs, crowd, floor);
      }
    }
  }

  private async addRoutes(holder: Group): Promise<void> {
    const legs = (await this.resources.json<Trail[]>("routes")).flatMap(({ tone, points }) =>
      points.slice(1).map((to, index): Trail => ({ tone, points: [points[index] as Point, to] })),
    );
    for (let floor = 0; floor < this.floorCount; floor++) {
      const here = legs.filter(({ points }) => points.some((point) => this.floorAt(point[1]) === floor));
      this.put(holder, trailLines(here), floor);
    }
    this.refresh();
  }

  private async addWalkable(holder: Group): Promise<void> {
    const { cell_m, runs } = await this.resources.json<CellRuns>("walkable");
    for (const [floor, triples] of runs.entries()) {
      const y = floor * this.storeyM + 0.06;
      const positions: number[] = [];
      for (let index = 0; index < triples.length; index += 3) {
        const [north = 0, west = 0, east = 0] = triples.slice(index, index + 3).map((cell) => cell * cell_m);
        const south = north + cell_m;
        positions.push(west, y, north, west, y, south, east, y, south, west, y, north, east, y, south, east, y, north);
      }
      const geometry = new BufferGeometry().setAttribute(
        "position",
        new BufferAttribute(new Float32Array(positions), 3),
      );
      const material = new MeshBasicMaterial({ color: colours.walkable, transparent: true, opacity: 0.45 });
      this.put(holder, new Mesh(geometry, material), floor);
    }
    this.refresh();
  }
}
