import { TEAMS } from "./palette.js";
import { between, holds } from "./plane.js";
import { coalesced, repeat } from "./tasks.js";

/** @import { Pen } from "./pen.js" */
/** @import { Spot } from "./plane.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {{ id: string, from: Spot, to: Spot, radius: number, team: number }} Agent */

/** The world's agents, asked for ten times a second and glided from one answer to the next. */
export class AgentsLayer {
  /** @type {Map<string, Agent>} By id. */
  agents = new Map();
  #heardAt = 0;
  #glide = 100;
  #anyMoved = false;

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.refresh = coalesced(() => this.#fetch());
    const watch = async () => document.hidden || this.refresh();
    repeat(() => (this.agents.size > 0 ? 100 : 500), watch, scene.closed);
  }

  /** Whether the next frame will differ from this one. */
  get moving() {
    return this.#anyMoved && this.#share() < 1;
  }

  #share() {
    return Math.min((performance.now() - this.#heardAt) / this.#glide, 1);
  }

  async #fetch() {
    const { ids = [], positions, radii = [], teams = [] } = await this.scene.call("GetAgents");
    const [known, share] = [this.agents, this.#share()];
    this.agents = new Map();
    this.#anyMoved = false;
    this.scene.plane.spots(positions).forEach((to, i) => {
      const old = known.get(ids[i]);
      const from = old ? between(old.from, old.to, share) : to;
      this.#anyMoved ||= Math.abs(to.u - from.u) + Math.abs(to.v - from.v) > this.scene.unit / 1000;
      this.agents.set(ids[i], { id: ids[i], from, to, radius: radii[i], team: teams[i] });
    });
    // A little longer than the last wait, so that a late answer does not make them stop and start.
    this.#glide = Math.min(1.3 * (performance.now() - this.#heardAt), 600);
    this.#heardAt = performance.now();
    if (known.size + ids.length > 0) this.scene.tell("news");
  }

  /** @param {Pen} pen @param {Set<string>} selected */
  draw(pen, selected) {
    const { camera, unit } = this.scene;
    const [view, onFloor, share] = [camera.view(40), this.scene.floorTest(), this.#share()];
    const least = this.agents.size > 2000 ? 1 : 2.5;
    for (const { id, from, to, radius, team } of this.agents.values()) {
      if (!holds(view, to) || !onFloor(to)) continue;
      const size = Math.max((radius || unit / 2) * camera.scale, least);
      const spot = between(from, to, share);
      const fill = TEAMS[team % TEAMS.length];
      if (selected.has(id)) {
        pen.disc(spot, size + 2.5);
        pen.paint({ fill: "#ffd84d", stroke: "#7a5c00" });
      }
      if (size < 2) {
        pen.speck(spot, size, fill);
      } else {
        pen.disc(spot, size);
        pen.paint({ fill, stroke: size > 4 ? "#fff" : "" });
      }
    }
  }
}
