/** @import { Box, Point, World } from "./messages.js" */

/** @typedef {{ u: number, v: number, h: number }} Spot Across, down, and the height. */
/** @typedef {{ u0: number, v0: number, u1: number, v1: number }} Rect */

/** Turns a world's points into spots as seen from above, and back. */
export class Plane {
  /** @param {World} world */
  constructor(world) {
    this.yUp = world.upAxis === "UP_AXIS_Y";
    this.dimensions = world.dimensions;
  }

  /** @param {Point} point @returns {Spot} */
  spot({ x = 0, y = 0, z = 0 }) {
    return this.yUp ? { u: x, v: z, h: y } : { u: x, v: y, h: z };
  }

  /** @param {number[]} flat `dimensions` numbers a point. */
  spots(flat = []) {
    const spots = [];
    for (let i = 0; i < flat.length; i += this.dimensions) {
      spots.push(
        this.spot({ x: flat[i], y: flat[i + 1], z: this.dimensions > 2 ? flat[i + 2] : 0 }),
      );
    }
    return spots;
  }

  /** @param {Spot} spot @returns {Point} */
  point({ u, v, h }) {
    return this.yUp ? { x: u, y: h, z: v } : { x: u, y: v, z: h };
  }

  /** @param {Rect} rect @param {number[]} heights The least and the greatest. @returns {Box} */
  box({ u0, v0, u1, v1 }, [low, high]) {
    return {
      min: this.point({ u: u0, v: v0, h: low }),
      max: this.point({ u: u1, v: v1, h: high }),
    };
  }
}

/** @param {{ u: number, v: number }} a @param {{ u: number, v: number }} b @returns {Rect} */
export const rectBetween = (a, b) => ({
  u0: Math.min(a.u, b.u),
  v0: Math.min(a.v, b.v),
  u1: Math.max(a.u, b.u),
  v1: Math.max(a.v, b.v),
});

/** @param {Rect} rect @param {Spot} spot */
export const holds = ({ u0, v0, u1, v1 }, { u, v }) => u >= u0 && u <= u1 && v >= v0 && v <= v1;

/** @param {Spot} a @param {Spot} b */
export const distance = (a, b) => Math.hypot(a.u - b.u, a.v - b.v);

/** @param {Spot} a @param {Spot} b @param {number} share @returns {Spot} */
export const between = (a, b, share) => ({
  u: a.u + (b.u - a.u) * share,
  v: a.v + (b.v - a.v) * share,
  h: a.h + (b.h - a.h) * share,
});
