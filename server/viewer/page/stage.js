import { BACKGROUND } from "./palette.js";
import { Pen } from "./pen.js";

/** @import { Session } from "./session.js" */

/** The canvas. It draws a frame only when something has changed. */
export class Stage {
  /** @type {Session | undefined} */
  session;
  #frame = 0;
  #rest = 0;
  /** The zoom that is still to be made, as a logarithm, and where. */
  #zoom = { left: 0, x: 0, y: 0, at: 0 };

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { alpha: false })
    );
    new ResizeObserver(() => this.#resize()).observe(canvas);
  }

  /** @param {Session | undefined} session */
  show(session) {
    this.session = session;
    session?.scene.on(["news", "floor"], () => this.redraw());
    this.#resize();
    this.fit();
  }

  fit() {
    const scene = this.session?.scene;
    this.#zoom.left = 0;
    scene?.camera.fit(scene.extent, scene.unit);
    this.moved();
  }

  /** Zooms over the next few frames. @param {number} factor */
  glide(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const { left, at } = this.#zoom;
    this.#zoom = { left: left + Math.log(factor), x, y, at: left === 0 ? performance.now() : at };
    this.redraw();
  }

  /** Call it after moving the camera. The layers fetch again once it is at rest. */
  moved() {
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.session?.scene.tell("view"), 120);
    this.redraw();
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#easeZoom();
      this.#draw();
    });
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    if (this.session) Object.assign(this.session.scene.camera, { width, height });
    this.moved();
  }

  #easeZoom() {
    const { left, x, y, at } = this.#zoom;
    if (left === 0) return;
    const now = performance.now();
    const step = Math.abs(left) < 0.005 ? left : left * (1 - Math.exp((at - now) / 55));
    this.#zoom = { left: left - step, x, y, at: now };
    this.session?.scene.camera.zoom(Math.exp(step), x, y);
    this.moved();
  }

  #draw() {
    const { canvas, context, session } = this;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.fillStyle = BACKGROUND;
    context.fillRect(0, 0, canvas.clientWidth, canvas.clientHeight);
    context.font = "600 11px Inter, system-ui, sans-serif";
    context.textAlign = "center";
    context.textBaseline = "middle";
    session?.draw(new Pen(context, session.scene.camera));
    if (session?.agents.moving) this.redraw();
  }
}
