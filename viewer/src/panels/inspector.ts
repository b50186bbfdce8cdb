import type { Thing } from "../data";
import { button, byId, make } from "../dom";

const mostValueLetters = 300;

function valueText(value: unknown): string {
  const text = typeof value === "string" ? value : JSON.stringify(value, null, 1).replace(/\n */g, " ");
  const tidy = typeof value === "string" ? text : text.replace(/\[ /g, "[").replace(/ \]/g, "]");
  return tidy.length > mostValueLetters ? `${tidy.slice(0, mostValueLetters)}…` : tidy;
}

export function showThing(thing: Thing | undefined, onReplay: (name: string) => void): void {
  const panel = byId("inspector");
  panel.hidden = !thing;
  if (!thing) return;
  const rows = (entries: [string, string | undefined][]) =>
    make("dl", "", ...entries.flatMap(([name, text]) => (text ? [make("dt", "", name), make("dd", "", text)] : [])));
  const { replay } = thing;
  panel.replaceChildren(
    make("h2", "", thing.label, make("small", "", thing.kind)),
    rows([
      ["Place", thing.place],
      ["Line", thing.source],
      ["Clicked", thing.clicked],
    ]),
    rows(Object.entries(thing.fields).map(([name, value]) => [name, valueText(value)])),
    ...(replay ? [button("plain", () => onReplay(replay), "Replay this trap")] : []),
  );
}
