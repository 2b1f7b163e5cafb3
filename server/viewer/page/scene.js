import { call } from "./api.js";
import { Camera } from "./camera.js";
import { Plane, rectBetween } from "./plane.js";

/** @import { World } from "./messages.js" */
/** @import { Spot } from "./plane.js" */

/**
 * What has changed: the `world` or its `floor`, the `mover`, the `view` once it has come to rest, a
 * scratch copy by its `discard`, or only `news` for the screen.
 * @typedef {"world" | "floor" | "mover" | "view" | "discard" | "news"} Change
 */

/** The open world and how it is looked at. The layers share it, and listen to it. */
export class Scene {
  camera = new Camera();
  /** An index into `floors`, or -1 for all. */
  floor = -1;
  #events = new EventTarget();
  #life = new AbortController();

  /** @param {World} world @param {number[]} floors Their heights. */
  constructor(world, floors) {
    this.world = world;
    /** Whom calls are about: the world, or its scratch copy. */
    this.name = world.name;
    this.floors = floors;
    this.plane = new Plane(world);
    this.isGrid = world.kind === "WORLD_KIND_GRID";
    this.isMesh = world.kind === "WORLD_KIND_MESH";
    this.isGraph = world.kind === "WORLD_KIND_GRAPH";
    this.radius = world.defaultRadius ?? 0;
    const { u0, v0, u1, v1 } = this.extent;
    this.diagonal = Math.hypot(u1 - u0, v1 - v0) || 1;
    /** About the width of a body. On a grid it is a cell. */
    this.unit = 2 * this.radius || this.diagonal / 100;
    /** Aborts when the world is closed. */
    this.closed = this.#life.signal;
  }

  get extent() {
    const { min = {}, max = {} } = this.world.bounds;
    return rectBetween(this.plane.spot(min), this.plane.spot(max));
  }

  /** The least and greatest height of a floor: halfway to the next each way. */
  heights(floor = this.floor) {
    const { floors, plane, unit, world } = this;
    const [low, high] = [
      plane.spot(world.bounds.min).h - unit,
      plane.spot(world.bounds.max).h + unit,
    ];
    if (floor < 0) return [low, high];
    /** @param {number} other @param {number} otherwise */
    const towards = (other, otherwise) =>
      other in floors ? (floors[floor] + floors[other]) / 2 : otherwise;
    return [towards(floor - 1, low), towards(floor + 1, high)];
  }

  /** Gives a test of whether a spot, with `reach` over and under it, is on the floor shown. */
  floorTest() {
    const [low, high] = this.floor < 0 ? [-Infinity, Infinity] : this.heights();
    return (/** @type {Spot} */ { h }, reach = 0) => h + reach >= low && h - reach <= high;
  }

  /** What is on the screen and a little more, as a window for a call. */
  window() {
    return this.plane.box(this.camera.view(200), this.heights());
  }

  /** Puts a spot of the screen on the ground that is shown there. @param {Spot} spot */
  async ground(spot) {
    const [low, high] = this.heights();
    if (!this.isMesh) return { ...spot, h: (low + high) / 2 };
    const above = { ...spot, h: this.floor < 0 ? high : (low + 3 * this.floors[this.floor]) / 4 };
    const { heights = [] } = await this.call("Tick", {
      heights: [{ point: this.plane.point(above) }],
    });
    return heights[0].point ? this.plane.spot(heights[0].point) : above;
  }

  /**
   * A call about this world. Only the scratch copy makes those that change one.
   * @template {keyof import("./messages.js").Replies} Method
   * @param {Method} method
   */
  call(method, request = {}) {
    return call(method, { world: this.name, ...request });
  }

  /** @param {Change[]} changes @param {() => unknown} listener */
  on(changes, listener) {
    for (const change of changes)
      this.#events.addEventListener(change, listener, { signal: this.closed });
  }

  /** @param {Change} change */
  tell(change) {
    this.#events.dispatchEvent(new Event(change));
  }

  close() {
    this.#life.abort();
  }
}
