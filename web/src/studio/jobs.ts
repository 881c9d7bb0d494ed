// Work that is done in the background, and what becomes of its failures.

import { Closed } from "../core/core.ts";
import { messageOf } from "../ui/dom.ts";
import { banner } from "./widgets.ts";

export function report(error: unknown): void {
  if (error instanceof Closed) return;
  const message = messageOf(error);
  banner("failure", message.charAt(0).toUpperCase() + message.slice(1));
}

/** A handler that starts a job, and shows why if it fails. */
export function handler<A extends unknown[]>(
  job: (...values: A) => Promise<void>,
): (...values: A) => void {
  return (...values) => void job(...values).catch(report);
}

/** Runs a job at each call, but never two at once: calls that come meanwhile make one more run. */
export function coalesced(job: () => Promise<void>): () => void {
  let [isRunning, isWanted] = [false, false];
  return handler(async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await job().catch(report);
    }
    isRunning = false;
  });
}
