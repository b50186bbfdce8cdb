// The renderer, the lights and the camera. It draws a frame only when something has changed.
import {
  type Box3,
  Color,
  DirectionalLight,
  FogExp2,
  HemisphereLight,
  MathUtils,
  PerspectiveCamera,
  PointLight,
  Raycaster,
  Scene,
  Sphere,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { type Label, placeLabels } from "./labels";

const lookFovDeg = 40;
const walkFovDeg = 70;
const flightMs = 450;
const firstDirection = new Vector3(0.18, 0.82, 0.62).normalize();
const sunDirection = new Vector3(-0.55, 0.75, 0.36).normalize();

/** Called before a frame. It returns true while it wants another. */
export type Animation = (nowMs: number) => boolean;

export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(lookFovDeg);
  readonly orbit: OrbitControls;
  labels: () => Label[] = () => [];

  private readonly renderer: WebGLRenderer;
  private readonly sky = new HemisphereLight("#e8eeff", "#5d564e");
  private readonly sun = new DirectionalLight("#fff3df", 2.2);
  private readonly lantern = new PointLight("#ffdcb0", 3.2, 0, 0.4);
  private readonly animations = new Set<Animation>();
  private readonly extent = new Sphere();
  private flight: Animation | undefined;
  private framePending = false;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.set(2048, 2048);
    this.lantern.position.set(0.2, 0.1, 0);
    this.camera.add(this.lantern);
    this.scene.add(this.sky, this.sun, this.sun.target, this.camera);
    this.orbit = new OrbitControls(this.camera, canvas);
    this.orbit.screenSpacePanning = false;
    this.orbit.zoomToCursor = true;
    this.orbit.minDistance = 2;
    this.orbit.maxPolarAngle = Math.PI * 0.49;
    this.orbit.keyPanSpeed = 30;
    this.orbit.listenToKeyEvents(canvas);
    this.orbit.addEventListener("change", () => this.redraw());
    this.orbit.addEventListener("start", () => this.stop(this.flight));
    this.setFirstPerson(false);
    new ResizeObserver(() => this.resize()).observe(canvas);
    this.resize();
  }

  setFirstPerson(on: boolean): void {
    this.stop(this.flight);
    this.orbit.enabled = !on;
    this.sun.visible = !on;
    this.lantern.visible = on;
    this.sky.intensity = on ? 0.7 : 1.7;
    this.scene.background = new Color(on ? "#07080b" : "#151922");
    this.scene.fog = on ? new FogExp2("#07080b", 0.03) : null;
    this.camera.fov = on ? walkFovDeg : lookFovDeg;
    this.recastShadows();
  }

  /** Fits the sun's shadows and the camera's range to the map. */
  surround(bounds: Box3): void {
    const { center, radius } = bounds.getBoundingSphere(this.extent);
    this.sun.target.position.copy(center);
    this.sun.position.copy(center).addScaledVector(sunDirection, radius);
    const frustum = { left: -radius, right: radius, top: radius, bottom: -radius, near: 0, far: 2 * radius };
    Object.assign(this.sun.shadow.camera, frustum).updateProjectionMatrix();
    this.sun.shadow.normalBias = radius / 500;
    this.orbit.maxDistance = radius * 8;
    this.recastShadows();
  }

  recastShadows(): void {
    this.renderer.shadowMap.needsUpdate = true;
    this.redraw();
  }

  /** Looks at all of the box from the usual side, as closely as the window allows. */
  frame(box: Box3, animated: boolean): void {
    const centre = box.getCenter(new Vector3());
    const half = box.getSize(new Vector3()).multiplyScalar(0.5);
    const right = new Vector3(0, 1, 0).cross(firstDirection).normalize();
    const up = firstDirection.clone().cross(right);
    const slope = Math.tan(MathUtils.degToRad(lookFovDeg / 2)) * 0.92;
    let distance = 0;
    for (let corner = 0; corner < 8; corner++) {
      const at = new Vector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1).multiply(half);
      const across = Math.max(Math.abs(at.dot(right)) / this.camera.aspect, Math.abs(at.dot(up)));
      distance = Math.max(distance, across / slope + at.dot(firstDirection));
    }
    this.moveTo(centre, firstDirection.clone().multiplyScalar(distance), animated);
  }

  /** Keeps the direction of view, and comes no further away than `distanceM`. */
  flyTo(target: Vector3, distanceM: number): void {
    this.moveTo(target, this.offsetWithin(distanceM), true);
  }

  /** The same at once, for a target that is about to move. */
  jumpTo(target: Vector3, distanceM: number): void {
    this.moveTo(target, this.offsetWithin(distanceM), false);
  }

  shift(by: Vector3): void {
    this.orbit.target.add(by);
    this.camera.position.add(by);
    this.redraw();
  }

  rayThrough(event: MouseEvent): Raycaster {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const at = new Vector2(((event.clientX - left) / width) * 2 - 1, 1 - ((event.clientY - top) / height) * 2);
    const raycaster = new Raycaster();
    raycaster.setFromCamera(at, this.camera);
    return raycaster;
  }

  animate(animation: Animation): void {
    this.animations.add(animation);
    this.redraw();
  }

  stop(animation: Animation | undefined): void {
    if (animation) this.animations.delete(animation);
  }

  redraw(): void {
    if (this.framePending) return;
    this.framePending = true;
    this.canvas.ariaBusy = "true";
    requestAnimationFrame(() => this.draw());
  }

  private offsetWithin(distanceM: number): Vector3 {
    return this.camera.position.clone().sub(this.orbit.target).clampLength(0, distanceM);
  }

  private moveTo(target: Vector3, offset: Vector3, animated: boolean): void {
    const fromTarget = this.orbit.target.clone();
    const fromEye = this.camera.position.clone();
    const toEye = target.clone().add(offset);
    const beganMs = performance.now();
    const glides = animated && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.stop(this.flight);
    this.flight = (nowMs) => {
      const share = glides ? MathUtils.smootherstep(nowMs - beganMs, 0, flightMs) : 1;
      this.orbit.target.lerpVectors(fromTarget, target, share);
      this.camera.position.lerpVectors(fromEye, toEye, share);
      this.orbit.update();
      return share < 1;
    };
    if (this.flight(beganMs)) this.animate(this.flight);
    this.redraw();
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.camera.aspect = width / Math.max(height, 1);
    this.redraw();
  }

  private draw(): void {
    const nowMs = performance.now();
    for (const animation of this.animations) {
      if (!animation(nowMs)) this.animations.delete(animation);
    }
    // Depth is only precise enough if the near plane keeps its distance.
    const distance = this.camera.position.distanceTo(this.orbit.target);
    this.camera.near = this.orbit.enabled ? distance / 50 : 0.05;
    this.camera.far = this.orbit.enabled ? distance + 4 * this.extent.radius + 10 : 150;
    this.camera.updateProjectionMatrix();
    this.renderer.render(this.scene, this.camera);
    placeLabels(this.labels(), this.camera);
    this.framePending = false;
    this.canvas.ariaBusy = "false";
    if (this.animations.size > 0) this.redraw();
  }
}
