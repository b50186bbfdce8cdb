// The switches for layers. They keep their settings from one save to the next.
import { byId, make } from "../dom";
import type { Layer } from "../world";

const chosen = new Map<string, boolean>();

/** `apply` is given the work of showing or hiding one. */
export function showLayers(layers: Layer[], apply: (work: () => void | Promise<void>) => void): void {
  byId("layers").replaceChildren(
    ...layers.map((layer, index) => {
      const box = make("input", "");
      box.type = "checkbox";
      box.checked = chosen.get(layer.id) ?? layer.onAtFirst;
      box.style.accentColor = layer.colour;
      box.onchange = () => {
        chosen.set(layer.id, box.checked);
        apply(() => layer.show(box.checked));
      };
      apply(() => layer.show(box.checked));
      return make("label", "", box, layer.title, make("kbd", "", String(index + 1)));
    }),
  );
}

export function toggleLayer(index: number): void {
  byId("layers").querySelectorAll("input")[index]?.click();
}
