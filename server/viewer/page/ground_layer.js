import { areaColour } from "./palette.js";
import { coalesced } from "./tasks.js";

/** @import { Pen } from "./pen.js" */
/** @import { Rect } from "./plane.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {{ picture: HTMLCanvasElement, rect: Rect, areas: string[], pixels: string }} Sheet */

const MOST_SHADES = 4;

/** Each area's colour as a pixel, faded towards that of walls. @param {string[]} areas @param {number} fade */
function inks(areas, fade) {
  const wall = areaColour("wall");
  const bytes = areas.flatMap((area) => [
    ...areaColour(area).map((tone, i) => tone + (wall[i] - tone) * fade),
    255,
  ]);
  return new Uint32Array(Uint8ClampedArray.from(bytes).buffer);
}

/** Paints all but the walls. @param {Uint32Array} colours @param {string} pixels @param {Uint32Array} ink */
function overpaint(colours, pixels, ink) {
  for (let i = 0; i < pixels.length; i++) {
    const area = pixels.charCodeAt(i);
    if (area !== 0) colours[i] = ink[area];
  }
}

/**
 * The ground of a grid or a mesh: a coarse picture of all of it, and over that a sharp one of what is
 * on the screen. So the cost of a frame does not grow with the world, and a pan never shows a gap.
 */
export class GroundLayer {
  /** @type {Sheet | undefined} */
  #whole;
  /** @type {Sheet | undefined} */
  #near;
  #wholeIsOf = "";

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    if (!scene.isGraph)
      scene.on(
        ["world", "floor", "view"],
        coalesced(() => this.#fetch()),
      );
  }

  async #fetch() {
    const { scene } = this;
    const subject = JSON.stringify([scene.name, scene.world.version, scene.floor]);
    const { camera } = scene;
    const sharpness = Math.min(devicePixelRatio, 1.5);
    const [view, all] = [camera.view(100), scene.extent];
    const span = Math.max(
      Math.min(view.u1, all.u1) - Math.max(view.u0, all.u0),
      Math.min(view.v1, all.v1) - Math.max(view.v0, all.v0),
    );
    // On a grid a pixel is a whole number of cells, so as few as half of these may come.
    const side = Math.ceil(span * camera.scale * sharpness * (scene.isGrid ? 2 : 1));
    this.#near = await this.#sheet(view, Math.min(Math.max(side, 1), 2048));
    scene.tell("news");
    if (subject === this.#wholeIsOf) return;
    this.#whole = await this.#sheet(all, 512);
    this.#wholeIsOf = subject;
    scene.tell("news");
  }

  /** The ranges of height that are drawn, highest first, and how faintly. */
  #strata() {
    const { scene } = this;
    const [[bottom], [low, high]] = [scene.heights(-1), scene.heights()];
    if (scene.floor > 0) {
      return [
        { heights: [low, high], fade: 0 },
        { heights: [bottom, low], fade: 0.72 },
      ];
    }
    const count = scene.floor < 0 ? Math.min(scene.floors.length, MOST_SHADES) : 1;
    if (count <= 1) return [{ heights: [low, high], fade: 0 }];
    return Array.from({ length: count }, (_, i) => ({
      heights: [
        scene.heights(Math.floor(((count - 1 - i) * scene.floors.length) / count))[0],
        high,
      ],
      fade: 0.17 * i,
    }));
  }

  /** @param {Rect} rect @param {number} side @returns {Promise<Sheet | undefined>} */
  async #sheet(rect, side) {
    const { scene } = this;
    const strata = this.#strata();
    const size = { maxColumns: side, maxRows: side };
    const grounds = await Promise.all(
      strata.map(({ heights }) =>
        scene.call("GetGround", { window: scene.plane.box(rect, heights), ...size }),
      ),
    );
    const { columns, rows, origin, columnStep, areas } = grounds[0];
    if (!columns || !rows) return undefined;
    const image = new ImageData(columns, rows);
    const colours = new Uint32Array(image.data.buffer).fill(inks(["wall"], 0)[0]);
    let pixels = "";
    for (let stratum = strata.length - 1; stratum >= 0; stratum--) {
      pixels = atob(grounds[stratum].pixels ?? "");
      overpaint(colours, pixels, inks(areas, strata[stratum].fade));
    }
    const picture = Object.assign(document.createElement("canvas"), {
      width: columns,
      height: rows,
    });
    picture.getContext("2d")?.putImageData(image, 0, 0);
    const { u, v } = this.scene.plane.spot(origin);
    const step = columnStep.x ?? 1;
    return {
      picture,
      rect: { u0: u, v0: v, u1: u + columns * step, v1: v + rows * step },
      areas,
      pixels,
    };
  }

  /** The name of the area of a grid at a spot, or "". @param {{ u: number, v: number }} spot */
  areaAt({ u, v }) {
    if (!this.#near || this.scene.isMesh) return "";
    const { picture, rect, areas, pixels } = this.#near;
    const step = (rect.u1 - rect.u0) / picture.width;
    const [column, row] = [Math.floor((u - rect.u0) / step), Math.floor((v - rect.v0) / step)];
    return (
      (column >= 0 &&
        column < picture.width &&
        areas[pixels.charCodeAt(row * picture.width + column)]) ||
      ""
    );
  }

  /** @param {Pen} pen */
  draw(pen) {
    for (const sheet of [this.#whole, this.#near]) if (sheet) pen.image(sheet.picture, sheet.rect);
    const { camera, extent, isGrid, unit } = this.scene;
    if (!isGrid || unit * camera.scale < 12) return;
    const view = camera.view();
    /** @param {number} from @param {number} edge */
    const first = (from, edge) => edge + Math.max(Math.ceil((from - edge) / unit), 0) * unit;
    const [u0, v0] = [first(view.u0 - unit, extent.u0), first(view.v0 - unit, extent.v0)];
    const [u1, v1] = [Math.min(view.u1, extent.u1), Math.min(view.v1, extent.v1)];
    for (let u = u0; u < u1; u += unit)
      pen.line([
        { u, v: v0, h: 0 },
        { u, v: v1, h: 0 },
      ]);
    for (let v = v0; v < v1; v += unit)
      pen.line([
        { u: u0, v, h: 0 },
        { u: u1, v, h: 0 },
      ]);
    pen.paint({ stroke: "#1b223314" });
  }
}
