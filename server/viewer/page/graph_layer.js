import { Camera } from "./camera.js";
import { areaStyle, INK } from "./palette.js";
import { Pen } from "./pen.js";
import { coalesced } from "./tasks.js";

/** @import { SearchGraph } from "./messages.js" */
/** @import { Rect } from "./plane.js" */
/** @import { Scene } from "./scene.js" */

const MARGIN = 200;

/**
 * The graph that paths are searched on, which for a graph world is also its ground. It may have a
 * hundred thousand edges, so it is drawn once for each view, and moved as a picture in between.
 */
export class GraphLayer {
  /** "none", "steps" or "smooth". */
  kind = "none";
  /** @type {SearchGraph | undefined} */
  graph;
  /** @type {{ picture: HTMLCanvasElement, rect: Rect } | undefined} */
  #sheet;

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.refresh = coalesced(() => this.#fetch());
    scene.on(["world", "floor", "mover", "view"], this.refresh);
  }

  async #fetch() {
    const { scene, kind } = this;
    const request = {
      steps: kind !== "smooth",
      mover: { radius: scene.radius },
      window: scene.window(),
    };
    this.graph =
      kind !== "none" || scene.isGraph ? await scene.call("GetSearchGraph", request) : undefined;
    this.#sheet = this.graph && this.#render(this.graph);
    scene.tell("news");
  }

  /** @param {SearchGraph} graph */
  #render(graph) {
    const { u, v, scale, width, height } = this.scene.camera;
    const camera = Object.assign(new Camera(), {
      u,
      v,
      scale,
      width: width + 2 * MARGIN,
      height: height + 2 * MARGIN,
    });
    const picture = document.createElement("canvas");
    picture.width = camera.width * devicePixelRatio;
    picture.height = camera.height * devicePixelRatio;
    const context = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
    context.scale(devicePixelRatio, devicePixelRatio);
    const pen = new Pen(context, camera);
    this.#drawEdges(pen, graph);
    this.#drawNodes(pen, graph);
    return { picture, rect: camera.view() };
  }

  /** @param {Pen} pen @param {SearchGraph} graph */
  #drawEdges(pen, { edges }) {
    const { plane, isGraph } = this.scene;
    const [ends, onFloor] = [plane.spots(edges), this.scene.floorTest()];
    const opacity = Math.max(Math.min(24 / Math.sqrt(ends.length), 0.55), 0.1);
    const style = isGraph
      ? { stroke: "#8f9cb8", width: ends.length < 4000 ? 2 : 1 }
      : { stroke: `rgb(109 40 217 / ${opacity})` };
    for (let i = 0; i < ends.length; i += 2) {
      if (!onFloor(ends[i]) && !onFloor(ends[i + 1])) continue;
      pen.line([ends[i], ends[i + 1]]);
      pen.paint(style);
    }
  }

  /** @param {Pen} pen @param {SearchGraph} graph */
  #drawNodes(pen, { nodes, nodeAreas = [] }) {
    const { plane, isGraph, world } = this.scene;
    const [spots, onFloor] = [plane.spots(nodes), this.scene.floorTest()];
    const radius = Math.max(
      Math.min((isGraph ? 120 : 50) / Math.sqrt(spots.length), isGraph ? 6 : 3),
      0.8,
    );
    const fills = ["wall", ...world.areas.map((area) => area.name)].map(areaStyle);
    spots.forEach((spot, i) => {
      if (!onFloor(spot)) return;
      pen.disc(spot, radius);
      pen.paint(
        isGraph
          ? { fill: fills[nodeAreas[i]], stroke: radius > 3 ? INK : "" }
          : { fill: "#6d28d9" },
      );
    });
  }

  /** @param {Pen} pen */
  draw(pen) {
    if (this.#sheet) pen.image(this.#sheet.picture, this.#sheet.rect);
  }
}
