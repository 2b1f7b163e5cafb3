import { GOAL, SMOOTH, START, STEPS } from "./palette.js";
import { between, distance } from "./plane.js";
import { coalesced } from "./tasks.js";

/** @import { Path } from "./messages.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Spot } from "./plane.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {{ path: Path, spots: Spot[], milliseconds: number }} Answer */

const HANDLE = 10;

/** A start and a goal, and the path and the smooth path between them. It only ever asks. */
export class RouteLayer {
  /** @type {Spot[]} The start and the goal, once they are placed. */
  ends = [];
  /** @type {{ steps?: Answer, smooth?: Answer }} */
  answers = {};
  /** @type {WeakSet<Spot>} Ends that came from the screen, and so have no height yet. */
  #afloat = new WeakSet();

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.refresh = coalesced(() => this.#find());
    scene.on(["world", "mover"], this.refresh);
  }

  /** The index of the end whose handle is at a spot, or -1. @param {Spot} spot */
  endAt(spot) {
    return this.ends.findIndex((end) => distance(end, spot) * this.scene.camera.scale < HANDLE + 5);
  }

  /** @param {number} index @param {Spot} spot */
  move(index, spot) {
    if (this.ends.length === 0) return;
    this.ends[index] = { ...spot, h: this.scene.floors[this.scene.floor] ?? this.ends[index].h };
    this.#afloat.add(this.ends[index]);
    this.scene.tell("news");
    this.refresh();
  }

  async #find() {
    const { scene } = this;
    if (this.ends.length === 0) this.ends = await this.#suggestEnds();
    const ends = [...this.ends];
    for (const end of ends) if (this.#afloat.delete(end)) end.h = (await scene.ground(end)).h;
    const [start, goal] = ends.map((end) => scene.plane.point(end));
    const request = { mover: { radius: scene.radius }, queries: [{ start, goal }] };
    /** @param {"FindPaths" | "FindSmoothPaths"} method */
    const find = async (method) => {
      const { paths, milliseconds } = await scene.call(method, request);
      return { path: paths[0], spots: scene.plane.spots(paths[0].points), milliseconds };
    };
    this.answers = { steps: await find("FindPaths"), smooth: await find("FindSmoothPaths") };
    scene.tell("news");
  }

  /** The ends of the dearest of a few trips across the world. */
  async #suggestEnds() {
    const { scene } = this;
    const { u0, v0, u1, v1 } = scene.extent;
    const shares = [
      [0.12, 0.15],
      [0.12, 0.85],
      [0.3, 0.5],
      [0.5, 0.3],
    ];
    /** @param {number} across @param {number} down */
    const at = (across, down) =>
      scene.ground({ u: u0 + (u1 - u0) * across, v: v0 + (v1 - v0) * down, h: 0 });
    const trips = await Promise.all(
      shares.map(([a, d]) => Promise.all([at(a, d), at(1 - a, 1 - d)])),
    );
    const queries = trips.map(([start, goal]) => ({
      start: scene.plane.point(start),
      goal: scene.plane.point(goal),
      snapDistance: scene.diagonal / 4,
      allowPartial: true,
    }));
    const { paths } = await scene.call("FindPaths", { queries });
    const spots = scene.plane.spots(paths.sort((a, b) => (b.cost ?? 0) - (a.cost ?? 0))[0].points);
    return spots.length > 1 ? [spots[0], spots[spots.length - 1]] : trips[0];
  }

  /** @param {Pen} pen */
  draw(pen) {
    const { steps, smooth } = this.answers;
    // Off grids the two mostly coincide, so the path is wide enough to show from under the other.
    const width = this.scene.isGrid ? 2.5 : 7;
    this.#drawLine(pen, steps, "#ffffffb0", width + 2.5);
    this.#drawLine(pen, smooth, "#ffffffb0", 5.5);
    this.#drawLine(pen, steps, STEPS, width);
    this.#drawLine(pen, smooth, SMOOTH, 3);
    const { camera, isGrid, radius } = this.scene;
    const onFloor = this.scene.floorTest();
    this.ends.forEach((end, i) => {
      const { u, v } = end;
      const colour = i === 0 ? START : GOAL;
      if (isGrid) pen.box({ u0: u - radius, v0: v - radius, u1: u + radius, v1: v + radius });
      else pen.disc(end, radius * camera.scale);
      pen.paint({ fill: `${colour}38`, stroke: colour });
      pen.disc(end, HANDLE);
      pen.paint({ fill: onFloor(end) ? colour : `${colour}70`, stroke: "#fff", width: 2 });
      pen.text(i === 0 ? "S" : "G", camera.x(u), camera.y(v));
    });
  }

  /**
   * Legs on other floors are dotted.
   * @param {Pen} pen @param {Answer | undefined} answer @param {string} stroke @param {number} width
   */
  #drawLine(pen, answer, stroke, width) {
    const [spots, onFloor] = [answer?.spots ?? [], this.scene.floorTest()];
    const legs = spots.slice(1).map((spot, i) => [spots[i], spot]);
    for (const here of [false, true]) {
      for (const leg of legs) if (onFloor(between(leg[0], leg[1], 0.5)) === here) pen.line(leg);
      pen.paint(here ? { stroke, width } : { stroke, width: width / 2, dash: [0, 8] });
    }
  }
}
