// Words and pins that follow places in the scene.
import type { Camera, Vector3 } from "three";
import { byId, make } from "./dom";

export interface Label {
  at: Vector3;
  element: HTMLElement;
  /** A pin shows even where it overlaps another. */
  pin?: boolean;
}

export function textLabel(at: Vector3, text: string, colour?: string): Label {
  const element = make("div", colour ? "label keyed" : "label", text);
  if (colour) element.style.setProperty("--key", colour);
  return { at, element };
}

const mostShown = 150;
const heightPx = 20;
const letterPx = 6.6;

/** Where two would overlap, the earlier is shown. */
export function placeLabels(labels: Label[], camera: Camera): void {
  const layer = byId("labels");
  const { clientWidth: width, clientHeight: height } = layer;
  const taken: { x: number; y: number; half: number }[] = [];
  const shown = new Set<Element>();
  for (const { at, element, pin } of labels) {
    if (shown.size === mostShown) break;
    const seen = at.clone().project(camera);
    if (Math.max(Math.abs(seen.x), Math.abs(seen.y), Math.abs(seen.z)) > 1) continue;
    const x = ((seen.x + 1) * width) / 2;
    const y = ((1 - seen.y) * height) / 2;
    const half = ((element.textContent?.length ?? 0) * letterPx) / 2 + 12;
    if (!pin && taken.some((it) => Math.abs(it.x - x) < it.half + half && Math.abs(it.y - y) < heightPx)) continue;
    taken.push({ x, y, half });
    element.style.transform = `translate(${x.toFixed(0)}px, ${y.toFixed(0)}px) translate(-50%, -100%)`;
    shown.add(element);
    // An element that is put in again would lose the click that is under way on it.
    if (!element.isConnected) layer.append(element);
  }
  for (const element of [...layer.children]) {
    if (!shown.has(element)) element.remove();
  }
}
