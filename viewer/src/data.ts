// What the program sends. libgen/view and cli/view write it, and always ship together with this page.

/** Metres, y up. */
export type Point = [x: number, y: number, z: number];
export type Square = [x: number, floor: number, z: number];
export type Box = [low: Point, high: Point];

export interface Fault {
  message: string;
  help: string;
}

/** Sent again at every save. A `revision` of 0 means that no save has given a map yet. */
export interface Status {
  file: string;
  revision: number;
  fault?: Fault;
  seeds?: { first: number; last: number; opens_at: number };
}

export interface Body {
  at: Point;
  width_m: number;
  height_m: number;
}

/** Anything that can be clicked. It covers its `boxes`, or else the ground within `radius_m` of its `path`. */
export interface Thing {
  kind: string;
  label: string;
  place: string;
  at: Point;
  fields: Record<string, unknown>;
  source?: string;
  boxes?: Box[];
  path?: Point[];
  radius_m?: number;
  owner?: number;
  /** The id that a key or a lever shares with its doors. */
  link?: string;
  /** The name of the part of it that moves. */
  prop?: string;
  members?: Body[];
  replay?: string;
  /** What lies just where it was clicked. */
  clicked?: string;
}

export interface Finding {
  rule: string;
  severity: "error" | "warning" | "note";
  message: string;
  help: string;
  source: string;
  at?: Point;
  /** The resource that holds the play which shows it. */
  play?: string;
}

export interface PlayStep {
  text: string;
  points: Point[];
}

export interface DungeonPlan {
  square_m: number;
  storey_m: number;
  ceiling_m: number;
  /** The rows have the file's tiles, but a flight of stairs is corridor on both of its floors. */
  floors: { rows: string[]; sources: (string | null)[] }[];
}

export interface GroundPlan {
  width: number;
  depth: number;
  cell_m: number;
  origin: Point;
  /** The name of each value in the resource `cells`. */
  cell_kinds: string[];
  /** The map's own coordinates are `(world - origin) / unit_m`. */
  coordinates: { origin: Point; unit_m: number };
}

export interface View {
  title: string;
  summary: string;
  notes: string[];
  things: Thing[];
  findings: Finding[];
  replays: { name: string; title: string }[];
  opens_with_replay?: boolean;
  dungeon?: DungeonPlan;
  ground?: GroundPlan;
}

export type Tone = "route" | "detour" | "hit" | "miss" | "zone";

export interface Trail {
  tone: Tone;
  points: Point[];
  label?: string;
}

/** Each list in `runs` is of triples: a row, its first cell, and the cell after its last. */
export interface CellRuns {
  origin: Point;
  cell_m: number;
  runs: number[][];
}

/** Each sample is a time in seconds and then its values. Between two samples they change evenly. */
export type Samples = number[][];

export interface Actor {
  kind: "party" | "monster" | "boulder" | "troop";
  label: string;
  width_m: number;
  height_m: number;
  owner?: number;
  soldiers?: number;
  /** Whether it is in the world, x, y and z, and then what its kind adds: see replay/figures.ts. */
  samples: Samples;
}

export interface RecordedEvent {
  time_s: number;
  text: string;
  grave: boolean;
}

export interface Recording {
  summary: string[];
  duration_s: number;
  opens_at_s: number;
  actors: Actor[];
  props: { name: string; samples: Samples }[];
  events: RecordedEvent[];
}

/** It holds when the flags of `plus` that are set outnumber those of `minus` by `at_least`. */
export interface Condition {
  plus: number[];
  minus: number[];
  at_least: number;
  otherwise: string;
}

/** One way to work a mechanism. With a `prompt`, it waits for the player to choose it. */
export interface Action {
  needs: Condition[];
  flips: number[];
  from?: Square;
  wrong_side?: string;
  prompt?: string;
  says?: string;
}

export interface Mechanism {
  kind: "door" | "key" | "lever" | "goal";
  square: Square;
  prop: string;
  actions: Action[];
  /** A key or a lever moves with this flag. */
  flag?: number;
  /** A door that shows whether it is open from any distance. */
  remote?: boolean;
}

export interface Rungs {
  box: Box;
  grate?: string;
}

export interface Ambush {
  at: Point;
  range_m: number;
  room: Box[];
  drop: Recording;
}

export interface Walking {
  start: Point;
  heading: [x: number, z: number];
  width_m: number;
  standing_m: number;
  crouched_m: number;
  step_m: number;
  walk_m_per_s: number;
  crouched_m_per_s: number;
  lift_m_per_s: number;
  gravity_m_per_s2: number;
  crawls: Box[];
  drops: Box[];
  flights: { box: Box; level_m_per_s: number }[];
  rungs: Rungs[];
  lifts: { box: Box; stops_m: number[]; prop: string }[];
  mechanisms: Mechanism[];
  /** The party holds as many of each as `plus` outnumbers `minus`. */
  holdings: { name: string; plus: number[]; minus: number[] }[];
  ambushes: Ambush[];
}
