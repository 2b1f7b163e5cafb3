import { INK } from "./palette.js";
import { holds } from "./plane.js";
import { coalesced } from "./tasks.js";

/** @import { Layout, Link, Place, Point, Shaped } from "./messages.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Scene } from "./scene.js" */

const PLACE = "#0e8fa0";
const LINK = "#c93fd6";

/** Obstacles, links, places and slots. */
export class LayoutLayer {
  /** @type {Layout} */
  layout = {};

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.refresh = coalesced(async () => {
      this.layout = await scene.call("GetLayout", { window: scene.window() });
      scene.tell("news");
    });
    scene.on(["world", "view"], this.refresh);
  }

  /** @param {Pen} pen @param {FormData} shown */
  draw(pen, shown) {
    const { obstacles = [], links = [], places = [] } = this.layout;
    if (shown.has("places")) {
      for (const place of places) this.#outline(pen, place);
      pen.paint({ fill: this.scene.isGraph ? "#2f384f" : `${PLACE}12`, stroke: `${PLACE}90` });
    }
    if (shown.has("obstacles")) {
      for (const obstacle of obstacles) {
        this.#outline(pen, obstacle);
        pen.paint({ fill: obstacle.walkable ? "#8b93a766" : "#b9553f", stroke: "#74301f" });
      }
    }
    if (shown.has("slots")) this.#drawSlots(pen);
    if (shown.has("links")) for (const link of links) this.#drawLink(pen, link);
  }

  /** Names go over all else. One that would cover another is left out. @param {Pen} pen */
  drawNames(pen) {
    const { camera, plane } = this.scene;
    const [view, onFloor] = [camera.view(), this.scene.floorTest()];
    /** @type {{ x: number, y: number, width: number }[]} */
    const taken = [];
    for (const place of this.layout.places?.slice(0, 300) ?? []) {
      const spot = plane.spot(place.position);
      if (!holds(view, spot) || !onFloor(spot)) continue;
      const name = place.name.length > 32 ? `${place.name.slice(0, 31)}…` : place.name;
      const [x, y, width] = [camera.x(spot.u), this.#top(place), pen.widthOf(name)];
      if (
        taken.some(
          (other) => Math.abs(other.y - y) < 14 && 2 * Math.abs(other.x - x) < other.width + width,
        )
      )
        continue;
      taken.push({ x, y, width });
      if (this.scene.isGraph) pen.text(name, x, y, "#dfe6f3", INK);
      else pen.text(name, x, y, INK, "#fffffff0");
    }
  }

  /** Where on the screen a place's name goes. @param {Place} place */
  #top({ circle, polygon, position }) {
    const { camera, plane, isGraph } = this.scene;
    const rows = (polygon?.corners ?? [circle?.centre ?? position]).map((point) =>
      camera.y(plane.spot(point).v),
    );
    return (
      Math.min(...rows) - (circle?.radius ?? 0) * camera.scale + (isGraph && polygon ? 14 : -6)
    );
  }

  /** @param {Pen} pen @param {Shaped & { position?: Point }} shaped */
  #outline(pen, { circle, polygon, position = {} }) {
    const { camera, plane } = this.scene;
    const spots = (polygon?.corners ?? [circle?.centre ?? position]).map((point) =>
      plane.spot(point),
    );
    const shape = circle ?? polygon;
    if (!this.scene.floorTest()(spots[0], shape ? (shape.verticalReach ?? Infinity) : 0)) return;
    if (polygon) pen.line(spots, true);
    else pen.disc(spots[0], circle ? circle.radius * camera.scale : 5);
  }

  /** Dots, ringed where a unit holds them. @param {Pen} pen */
  #drawSlots(pen) {
    const { camera, plane, unit } = this.scene;
    const radius = Math.min((this.scene.isGraph ? 0.6 : 0.28) * unit * camera.scale, 6);
    if (radius < 1.2) return;
    const [view, onFloor] = [camera.view(8), this.scene.floorTest()];
    /** @param {Point} point @param {number} size */
    const mark = (point, size) => {
      const spot = plane.spot(point);
      if (holds(view, spot) && onFloor(spot)) pen.disc(spot, size);
    };
    for (const place of this.layout.places ?? []) {
      for (const slot of place.slots?.positions ?? []) mark(slot, radius / 2);
    }
    pen.paint({ fill: `${PLACE}80` });
    for (const held of this.layout.heldSlots ?? []) mark(held.position, radius * 1.1);
    pen.paint({ stroke: `${PLACE}c0` });
  }

  /** A dashed line, with an arrow's head if it is one-way. @param {Pen} pen @param {Link} link */
  #drawLink(pen, link) {
    const { camera, plane } = this.scene;
    const [start, end] = [plane.spot(link.start), plane.spot(link.end)];
    const onFloor = this.scene.floorTest();
    if (!onFloor(start) && !onFloor(end)) return;
    pen.line([start, end]);
    pen.paint({ stroke: LINK, width: 2, dash: [2, 5] });
    pen.disc(start, 4);
    const heading = Math.atan2(end.v - start.v, end.u - start.u);
    /** @param {number} turn */
    const barb = (turn) => ({
      ...end,
      u: end.u - (12 * Math.cos(heading + turn)) / camera.scale,
      v: end.v - (12 * Math.sin(heading + turn)) / camera.scale,
    });
    if (link.oneWay) pen.line([barb(0.45), end, barb(-0.45)], true);
    else pen.disc(end, 4);
    pen.paint({ fill: LINK, stroke: "#fff" });
  }
}
