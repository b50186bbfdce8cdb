// What has gone wrong, shown over the last good map.
import type { Fault } from "../data";
import { byId, make, prose } from "../dom";
import { Outdated, Refusal } from "../source";

/** `file` lasts until the next good save, and `request` until the next thing that works. */
type Cause = "file" | "request";
const faults: Partial<Record<Cause, Fault>> = {};

export function showFault(cause: Cause, fault: Fault | undefined): void {
  faults[cause] = fault;
  const shown = faults.file ?? faults.request;
  const banner = byId("fault");
  banner.hidden = !shown;
  if (shown) banner.replaceChildren(make("p", "", ...prose(shown.message)), make("p", "help", ...prose(shown.help)));
}

let pending = 0;

/** Marks the page as busy until the job ends, and shows why if it fails. */
export async function attempt(job: () => Promise<unknown>): Promise<void> {
  pending++;
  document.body.ariaBusy = "true";
  try {
    await job();
  } catch (error) {
    if (error instanceof Refusal) showFault("request", error.fault);
    else if (!(error instanceof Outdated)) showFault("request", { message: String(error), help: "" });
  } finally {
    document.body.ariaBusy = String(--pending > 0);
  }
}
