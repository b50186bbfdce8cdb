// Moves the party's body. Its sizes and speeds, and where it crawls, climbs, falls and rides, are the program's.
import { MathUtils, Vector3 } from "three";
import type { Box, Rungs, Walking } from "../data";
import { box3, inBox, vector } from "../geometry";
import type { Collider } from "./collider";

export interface Intent {
  /** Level, and of length 1 or 0. */
  direction: Vector3;
  /** 1 for up and -1 for down, on rungs or in the lift. */
  rise: number;
}

export type Gait = "walking" | "crouching" | "climbing" | "riding the lift" | "falling";
type Lift = Walking["lifts"][number];

// The mesh is in single precision, and an exact fit must pass.
const slackM = 0.001;
const mostPushRounds = 5;

export class Party {
  readonly feet: Vector3;
  gait: Gait = "walking";
  private fallSpeed = 0;
  private ride: { lift: Lift; toY: number } | undefined;

  constructor(
    private readonly data: Walking,
    private readonly shell: Collider,
  ) {
    this.feet = vector(data.start);
  }

  get heightM(): number {
    return this.gait === "crouching" || this.gait === "climbing" ? this.data.crouched_m : this.data.standing_m;
  }

  rungsHere(): Rungs | undefined {
    return this.data.rungs.find(({ box }) => inBox(box, this.feet, slackM));
  }

  liftHere(): Lift | undefined {
    const isAtStop = (lift: Lift) => lift.stops_m.some((y) => Math.abs(y - this.feet.y) < this.data.step_m);
    return this.ride?.lift ?? this.data.lifts.find((lift) => inBox(lift.box, this.feet, slackM) && isAtStop(lift));
  }

  nextStop(lift: Lift, rise: number): number | undefined {
    const beyond = lift.stops_m.filter((y) => (y - this.feet.y) * rise > this.data.step_m);
    return rise > 0 ? beyond[0] : beyond.at(-1);
  }

  /** `shutDoors` are in the way too. */
  step(intent: Intent, seconds: number, shutDoors: Collider[]): void {
    const lift = this.liftHere();
    const toY = lift && !this.ride ? this.nextStop(lift, intent.rise) : undefined;
    if (lift && toY !== undefined) this.ride = { lift, toY };
    if (this.ride) {
      this.rideOn(this.ride, seconds);
      return;
    }
    const { data, feet } = this;
    const rungs = this.rungsHere();
    if (rungs && intent.rise !== 0) {
      feet.y = MathUtils.clamp(
        feet.y + intent.rise * data.crouched_m_per_s * seconds,
        rungs.box[0][1],
        rungs.box[1][1],
      );
      this.drawInto(rungs.box, data.crouched_m_per_s * seconds);
    }
    const hangs = rungs !== undefined && feet.y > rungs.box[0][1] + slackM;
    const crawls = data.crawls.some((box) => inBox(box, feet, slackM));
    this.gait = crawls ? "crouching" : hangs ? "climbing" : "walking";
    const upright = data.flights.find(({ box }) => inBox(box, feet, slackM))?.level_m_per_s ?? data.walk_m_per_s;
    const speed = this.gait === "walking" ? upright : data.crouched_m_per_s;
    const before = feet.clone();
    if (this.fallSpeed === 0) feet.addScaledVector(intent.direction, speed * seconds);
    // Between the two sides of a gap that is too narrow, the pushes never end, and the step is not taken.
    const colliders = [this.shell, ...shutDoors];
    if (!this.findsRoom(feet, colliders) && this.findsRoom(before, colliders)) feet.copy(before);
    if (hangs) this.fallSpeed = 0;
    else this.standOrFall(this.radiusM - slackM, seconds);
  }

  private get radiusM(): number {
    return this.data.width_m / 2 - slackM;
  }

  /** Pushes `feet` out of the walls, and returns whether it came to rest. */
  private findsRoom(feet: Vector3, colliders: Collider[]): boolean {
    const [lowY, highY] = [feet.y + this.data.step_m + slackM, feet.y + this.heightM - slackM];
    for (let round = 0; round < mostPushRounds; round++) {
      const pushes = colliders.map((collider) => collider.pushOut(feet, this.radiusM, lowY, highY));
      if (Math.max(...pushes) < slackM / 2) return true;
    }
    return false;
  }

  private standOrFall(radius: number, seconds: number): void {
    const { data, feet } = this;
    const fall = (this.fallSpeed + data.gravity_m_per_s2 * seconds) * seconds;
    const lowest = feet.y - (this.fallSpeed > 0 ? fall : data.step_m);
    const overDrop = data.drops.some((box) => inBox(box, feet));
    const floor = overDrop ? undefined : this.shell.floorUnder(feet, radius, lowest, feet.y + data.step_m + slackM);
    feet.y = floor ?? feet.y - fall;
    this.fallSpeed = floor === undefined ? fall / seconds : 0;
    if (floor === undefined && this.gait === "walking") this.gait = "falling";
  }

  private rideOn({ lift, toY }: { lift: Lift; toY: number }, seconds: number): void {
    const stride = this.data.lift_m_per_s * seconds;
    this.feet.y += MathUtils.clamp(toY - this.feet.y, -stride, stride);
    this.drawInto(lift.box, stride);
    this.gait = "riding the lift";
    if (Math.abs(toY - this.feet.y) < slackM) this.ride = undefined;
  }

  private drawInto(shaft: Box, strideM: number): void {
    this.feet.add(box3(shaft).getCenter(new Vector3()).sub(this.feet).setY(0).clampLength(0, strideM));
  }
}
