import { rectBetween } from "./plane.js";

/** @import { Rect, Spot } from "./plane.js" */

/** Which part of a world is on the screen. Screen positions are in CSS pixels. */
export class Camera {
  width = 1;
  height = 1;
  u = 0;
  v = 0;
  /** Pixels to a world unit. */
  scale = 1;
  /** 1 if v grows down the screen, and -1 if up. */
  sense = 1;
  #least = 0;
  #most = Infinity;

  /** Shows all of `rect`. @param {Rect} rect @param {number} unit The size of a body. */
  fit({ u0, v0, u1, v1 }, unit) {
    const room = { across: Math.max(this.width - 56, 100), down: Math.max(this.height - 116, 100) };
    this.scale = Math.min(room.across / (u1 - u0 || unit), room.down / (v1 - v0 || unit));
    this.#least = this.scale / 4;
    this.#most = Math.max(this.scale * 4, 160 / unit);
    this.u = (u0 + u1) / 2;
    this.v = (v0 + v1) / 2 - (this.sense * 10) / this.scale;
  }

  /** @param {number} u */
  x(u) {
    return (u - this.u) * this.scale + this.width / 2;
  }

  /** @param {number} v */
  y(v) {
    return (v - this.v) * this.scale * this.sense + this.height / 2;
  }

  /** @param {number} x @param {number} y @returns {Spot} */
  spotAt(x, y) {
    const v = this.v + (this.sense * (y - this.height / 2)) / this.scale;
    return { u: this.u + (x - this.width / 2) / this.scale, v, h: 0 };
  }

  /** What is on the screen, and `margin` pixels round it. */
  view(margin = 0) {
    const far = this.spotAt(this.width + margin, this.height + margin);
    return rectBetween(this.spotAt(-margin, -margin), far);
  }

  /** Moves the picture. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.u -= dx / this.scale;
    this.v -= (this.sense * dy) / this.scale;
  }

  /** Keeps what is at (x, y) there. @param {number} factor @param {number} x @param {number} y */
  zoom(factor, x, y) {
    const held = this.spotAt(x, y);
    this.scale = Math.min(Math.max(this.scale * factor, this.#least), this.#most);
    this.pan(x - this.x(held.u), y - this.y(held.v));
  }
}
