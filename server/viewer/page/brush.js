import { areaStyle } from "./palette.js";
import { between, distance } from "./plane.js";
import { coalesced } from "./tasks.js";

/** @import { Pen } from "./pen.js" */
/** @import { Rect, Spot } from "./plane.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Scratch } from "./scratch.js" */

/** Paints the ground of a scratch copy. */
export class Brush {
  /** @type {{ rect: Rect, area: string }[]} Not yet sent. */
  #wet = [];
  /** @type {{ rect: Rect, area: string }[]} Drawn until the ground's own picture has caught up. */
  #shown = [];

  /** @param {Scene} scene @param {Scratch} scratch @param {() => Promise<unknown>} onEdit */
  constructor(scene, scratch, onEdit) {
    this.scene = scene;
    this.send = coalesced(async () => {
      const dabs = this.#wet.splice(0);
      const edits = dabs.map(({ rect, area }) => ({
        paint: { box: scene.plane.box(rect, scene.heights()), area },
      }));
      setTimeout(() => {
        this.#shown.splice(0, dabs.length);
        scene.tell("news");
      }, 1000);
      await scratch.tick({ edits });
      await onEdit();
    });
  }

  /** Dabs are whole cells, and never too small to see. @param {Spot} from @param {Spot} to @param {string} area */
  stroke(from, to, area) {
    const { camera, extent, unit } = this.scene;
    const side = Math.ceil((this.scene.isGraph ? 24 : 8) / (unit * camera.scale)) * unit;
    // A grid takes every cell that a box overlaps, so rounding must not carry it into the next.
    const inset = this.scene.isGrid ? unit / 50 : 0;
    const count = Math.ceil((2 * distance(from, to)) / side);
    for (let i = 0; i <= count; i++) {
      const { u, v } = between(from, to, i / (count || 1));
      const u0 = extent.u0 + Math.round((u - side / 2 - extent.u0) / unit) * unit;
      const v0 = extent.v0 + Math.round((v - side / 2 - extent.v0) / unit) * unit;
      const dab = {
        rect: { u0: u0 + inset, v0: v0 + inset, u1: u0 + side - inset, v1: v0 + side - inset },
        area,
      };
      this.#wet.push(dab);
      this.#shown.push(dab);
    }
    this.scene.tell("news");
    this.send();
  }

  /** @param {Pen} pen */
  draw(pen) {
    for (const { rect, area } of this.#shown) {
      pen.box(rect);
      pen.paint({ fill: areaStyle(area) });
    }
  }
}
