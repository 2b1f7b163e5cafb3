/** @import { Camera } from "./camera.js" */
/** @import { Rect, Spot } from "./plane.js" */

/** Draws on a canvas at places in the world, with widths in pixels. Shapes gather until painted. */
export class Pen {
  /** @param {CanvasRenderingContext2D} context @param {Camera} camera */
  constructor(context, camera) {
    this.context = context;
    this.camera = camera;
    context.lineJoin = "round";
    context.lineCap = "round";
    context.beginPath();
  }

  /** @param {Spot[]} spots */
  line(spots, closed = false) {
    const { context, camera } = this;
    spots.forEach(({ u, v }, i) => {
      context[i === 0 ? "moveTo" : "lineTo"](camera.x(u), camera.y(v));
    });
    if (closed) context.closePath();
  }

  /** @param {Spot} spot @param {number} radius In pixels. */
  disc({ u, v }, radius) {
    const [x, y] = [this.camera.x(u), this.camera.y(v)];
    this.context.moveTo(x + radius, y);
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /** A tiny square, at once: far quicker than a disc. @param {Spot} spot @param {number} radius @param {string} fill */
  speck({ u, v }, radius, fill) {
    this.context.fillStyle = fill;
    this.context.fillRect(
      this.camera.x(u) - radius,
      this.camera.y(v) - radius,
      2 * radius,
      2 * radius,
    );
  }

  /** @param {Rect} rect */
  box({ u0, v0, u1, v1 }) {
    const [x, y] = [this.camera.x(u0), this.camera.y(v0)];
    this.context.rect(x, y, this.camera.x(u1) - x, this.camera.y(v1) - y);
  }

  /** @param {{ fill?: string, stroke?: string, width?: number, dash?: number[] }} style */
  paint({ fill, stroke, width = 1, dash = [] }) {
    const { context } = this;
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width;
      context.setLineDash(dash);
      context.stroke();
    }
    context.beginPath();
  }

  /** Stretches a picture whose first pixel is at the least corner. @param {HTMLCanvasElement} picture @param {Rect} rect */
  image(picture, { u0, v0, u1, v1 }) {
    const { context, camera } = this;
    const width = (u1 - u0) * camera.scale;
    context.save();
    context.imageSmoothingEnabled = width < 1.5 * picture.width;
    context.transform(1, 0, 0, camera.sense, camera.x(u0), camera.y(v0));
    context.drawImage(picture, 0, 0, width, (v1 - v0) * camera.scale);
    context.restore();
  }

  /** Centred text. @param {string} text @param {number} x @param {number} y */
  text(text, x, y, fill = "#fff", halo = "") {
    const { context } = this;
    if (halo) {
      Object.assign(context, { strokeStyle: halo, lineWidth: 3.5 }).setLineDash([]);
      context.strokeText(text, x, y + 0.5);
    }
    context.fillStyle = fill;
    context.fillText(text, x, y + 0.5);
  }

  /** In pixels, with a margin. @param {string} text */
  widthOf(text) {
    return this.context.measureText(text).width + 6;
  }
}
