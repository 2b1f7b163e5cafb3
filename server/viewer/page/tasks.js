// Ways to run calls so that they never pile up on the server.
import { NOT_FOUND, refusedAs } from "./api.js";
import { notify } from "./dom.js";

/** A world that has gone is reported once, by its session. @param {unknown} error */
function report(error) {
  if (!refusedAs(error, NOT_FOUND)) notify(error);
}

/**
 * Gives a function that starts `task`. Calls that come while it runs make it run once more.
 * @param {() => Promise<unknown>} task
 */
export function coalesced(task) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await task().catch(report);
    }
    running = false;
  };
}

/**
 * Runs `task` again and again until `signal` aborts, resting for at least as long as it took.
 * @param {() => number} period In milliseconds.
 * @param {() => Promise<unknown>} task
 * @param {AbortSignal} [signal]
 */
export async function repeat(period, task, signal) {
  while (!signal?.aborted) {
    const began = performance.now();
    await task().catch(report);
    const took = performance.now() - began;
    await new Promise((resolve) =>
      setTimeout(resolve, Math.max(period() - took, Math.min(took, 1000))),
    );
  }
}
