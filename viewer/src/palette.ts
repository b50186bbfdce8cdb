import type { Tone } from "./data";

export const colours = {
  start: "#4ade80",
  goal: "#fde047",
  party: "#60a5fa",
  monster: "#e2565f",
  ambush: "#f472b6",
  selection: "#ffffff",
  stranded: "#ff5d5d",
  walkable: "#2fd6a3",
  boulder: "#e0a15e",
};

export const toneColours: Record<Tone, string> = {
  route: "#38bdf8",
  detour: "#c4b5fd",
  hit: "#ff9838",
  miss: "#e2e8f0",
  zone: "#ff4d4d",
};

const ownerColours = ["#3b82f6", "#ef4444", "#eab308", "#a855f7", "#14b8a6", "#f97316", "#ec4899", "#84cc16"];

export function ownerColour(owner = 0): string {
  return ownerColours[(owner - 1) % ownerColours.length] ?? "#d6d3d1";
}

const linkColours = ["#fbbf24", "#22d3ee", "#c084fc", "#fb7185", "#a3e635", "#fb923c", "#818cf8", "#f0abfc"];

/** Gives each id of a key or a lever a colour, in the order in which they are asked for. */
export function linkPalette(): (link: string) => string {
  const given = new Map<string, string>();
  return (link) => {
    const colour = given.get(link) ?? linkColours[given.size % linkColours.length] ?? colours.selection;
    given.set(link, colour);
    return colour;
  };
}
