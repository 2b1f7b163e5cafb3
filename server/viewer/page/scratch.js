import { call } from "./api.js";

/** @import { World } from "./messages.js" */

export const SCRATCH_PREFIX = "viewer-scratch/";

// A hidden tab's timers may run only once a minute, and must still renew the lease.
const LEASE_SECONDS = 150;

/**
 * A copy of a world that belongs to this page. It is the only way in which the viewer edits or gives
 * orders, and it can name no other world. Its lease removes it if the page cannot.
 */
export class Scratch {
  #name;

  /** @param {World} copy */
  constructor(copy) {
    this.#name = copy.name;
    this.world = copy;
  }

  /** @param {string} original */
  static async of(original) {
    const world = SCRATCH_PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
    const request = { world, copyOf: original, leaseSeconds: LEASE_SECONDS, repeatable: false };
    return new Scratch((await call("CreateWorld", request)).world);
  }

  /** @param {object} request */
  tick(request) {
    return call("Tick", { reportAgents: "AGENT_REPORT_NONE", ...request, world: this.#name });
  }

  async discard() {
    await call("DeleteWorld", { world: this.#name }, { keepalive: true }).catch(() => {});
  }
}
