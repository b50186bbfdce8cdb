// Where the data comes from: the local server, or the page's own file.
import type { Fault, Status } from "./data";

/** The named parts of one map, as it was at one save. */
export class Resources {
  private readonly loaded = new Map<string, Promise<unknown>>();

  constructor(private readonly open: (name: string) => Promise<Response>) {}

  async bytes(name: string): Promise<ArrayBuffer> {
    return (await this.open(name)).arrayBuffer();
  }

  json<T>(name: string): Promise<T> {
    const value = this.loaded.get(name) ?? this.open(name).then((response) => response.json());
    this.loaded.set(name, value);
    return value as Promise<T>;
  }
}

/** The program could not make a resource. */
export class Refusal extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

/** The file was saved again meanwhile, and a new status is on its way. */
export class Outdated extends Error {}

export interface Source {
  follow(onStatus: (status: Status) => void, onLink: (link: "live" | "lost" | "file") => void): void;
  resources(revision: number, seed: number): Resources;
}

const server: Source = {
  follow(onStatus, onLink) {
    const events = new EventSource("events");
    events.onopen = () => onLink("live");
    events.onerror = () => onLink("lost");
    events.onmessage = (event) => onStatus(JSON.parse(event.data));
  },
  resources: (revision, seed) =>
    new Resources(async (name) => {
      const response = await fetch(`data/${revision}/${seed}/${name}`);
      if (response.status === 410) throw new Outdated();
      if (!response.ok) throw new Refusal(await response.json());
      return response;
    }),
};

function unpacked(name: string): Response | undefined {
  const text = document.getElementById(`data/${name}`)?.textContent;
  if (!text) return undefined;
  const packed = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
}

const ownFile: Source = {
  follow(onStatus, onLink) {
    onLink("file");
    void unpacked("status")?.json().then(onStatus);
  },
  resources: (_revision, seed) =>
    new Resources(async (name) => {
      const response = unpacked(`${seed}/${name}`);
      if (!response) throw new Refusal(await unpacked(`${seed}/${name}/fault`)?.json());
      return response;
    }),
};

export function pageSource(): Source {
  return document.getElementById("data/status") ? ownFile : server;
}
