import { notify } from "./dom.js";
import { INK } from "./palette.js";
import { holds } from "./plane.js";
import { repeat } from "./tasks.js";

/** @import { Agent, AgentsLayer } from "./agents_layer.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Rect, Spot } from "./plane.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Scratch } from "./scratch.js" */

const FRAME_MILLISECONDS = 50;
const RECRUITS = 15;

/** The units of a scratch copy. The page plays the game's part: it spawns, orders and steps them. */
export class Squad {
  /** @type {Set<string>} */
  selected = new Set();
  /** @type {Rect | undefined} The box that is being dragged round units. */
  lasso;
  /** @type {Spot[]} Of the last order. */
  #slots = [];
  #lastId = 0;
  #steppedAt = 0;
  #dismissed = new AbortController();

  /** @param {Scene} scene @param {Scratch} scratch @param {AgentsLayer} watched */
  constructor(scene, scratch, watched) {
    this.scene = scene;
    this.scratch = scratch;
    this.watched = watched;
    repeat(
      () => FRAME_MILLISECONDS,
      () => this.#step(),
      this.#dismissed.signal,
    );
  }

  /** By the time that has passed, so that units keep their speed over a slow connection. */
  async #step() {
    const now = performance.now();
    const passed = Math.min(Math.max(now - this.#steppedAt, 1), 5 * FRAME_MILLISECONDS);
    this.#steppedAt = now;
    if (this.#lastId > 0 && !document.hidden)
      await this.scratch.tick({ stepSeconds: passed / 1000 });
  }

  /** Spawns units, and gives their ids. @param {Pick<Agent, "to" | "radius" | "team">[]} units */
  async enlist(units) {
    const { diagonal, plane, unit } = this.scene;
    const speed = Math.max(6 * unit, Math.min(diagonal / 12, 30 * unit));
    const commands = units.map(({ to, radius, team }) => ({
      agent: String(++this.#lastId),
      spawn: { position: plane.point(to), speed, team, mover: { radius } },
    }));
    const { commandErrors = [] } = await this.scratch.tick({ commands });
    if (units.length > 0 && commandErrors.length === units.length) notify(commandErrors[0].error);
    await this.watched.refresh();
    return commands.map(({ agent }) => agent);
  }

  /** Adds a few round a spot, and selects them. @param {Spot} spot */
  async recruit(spot) {
    const { u, v, h } = await this.scene.ground(spot);
    const radius = this.scene.radius || (this.scene.isGraph ? 0 : this.scene.unit / 2);
    const gap = 2.6 * radius;
    const units = Array.from({ length: RECRUITS }, (_, i) => ({
      to: { u: u + ((i % 5) - 2) * gap, v: v + (Math.floor(i / 5) - 1) * gap, h },
      radius,
      team: 1,
    }));
    this.selected = new Set(await this.enlist(units));
    this.scene.tell("news");
  }

  /** The selected units that exist. */
  get chosen() {
    return [...this.selected].flatMap((id) => this.watched.agents.get(id) ?? []);
  }

  /** @param {Rect} rect */
  select(rect) {
    const onFloor = this.scene.floorTest();
    const inside = [...this.watched.agents.values()].filter(
      ({ to }) => holds(rect, to) && onFloor(to),
    );
    this.selected = new Set(inside.map(({ id }) => id));
    this.scene.tell("news");
  }

  /** Marches the selected units to a formation. @param {Spot} spot @param {string} shape */
  async order(spot, shape) {
    const { plane } = this.scene;
    const { chosen } = this;
    if (chosen.length === 0) return notify("Drag a box round some units first, or add some.");
    const formation = { goal: plane.point(await this.scene.ground(spot)), shape };
    const units = chosen.map(({ to, radius }) => ({
      position: plane.point(to),
      mover: { radius },
    }));
    const { formations = [], commandErrors } = await this.scratch.tick({
      formations: [{ ...formation, units }],
      commands: [{ moveGroup: { agents: chosen.map(({ id }) => id), formation } }],
    });
    this.#slots = (formations[0].placements ?? []).flatMap(({ position }) =>
      position ? [plane.spot(position)] : [],
    );
    if (this.#slots.length === 0) notify(commandErrors?.[0].error ?? "They cannot stand there.");
    this.scene.tell("news");
  }

  /** @param {Pen} pen */
  draw(pen) {
    const { camera, unit } = this.scene;
    for (const slot of this.#slots) pen.disc(slot, Math.max(0.4 * unit * camera.scale, 2));
    pen.paint({ fill: "#ffd84d70", stroke: `${INK}90` });
    if (this.lasso) pen.box(this.lasso);
    pen.paint({ fill: "#ffd84d30", stroke: "#c79a00", dash: [4, 4] });
  }

  dismiss() {
    this.#dismissed.abort();
  }
}
