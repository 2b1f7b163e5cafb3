// Turns the mouse, fingers and keys on the stage into pans, zooms and the tools' gestures.
import { byId, choices, figure } from "./dom.js";
import { TOOLS } from "./tools.js";

/** @import { Session } from "./session.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Gesture } from "./tools.js" */
/** @typedef {{ x: number, y: number }} Pixel */

const CLICK_PIXELS = 4;

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {Pixel} a @param {Pixel} b */
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Gestures {
  /** @type {Map<number, Pixel>} Where each pointer that is down last acted. */
  #pointers = new Map();
  /** @type {Gesture} */
  #gesture = {};
  #dragged = false;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const { canvas } = stage;
    canvas.onpointerdown = (event) => stage.session && this.#press(stage.session, event);
    canvas.onpointermove = (event) => stage.session && this.#move(stage.session, event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#release(event);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onkeydown = (event) => this.#key(event);
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** @param {Session} session @param {PointerEvent} event */
  #press(session, { pointerId, button, offsetX: x, offsetY: y }) {
    this.stage.canvas.setPointerCapture(pointerId);
    this.#pointers.set(pointerId, { x, y });
    this.#gesture.release?.();
    const tool = TOOLS[String(choices("tools").get("tool"))];
    const alone = button === 0 && this.#pointers.size === 1;
    this.#gesture = alone ? tool.press(session, session.scene.camera.spotAt(x, y)) : {};
    this.#dragged = false;
  }

  /** @param {Session} session @param {PointerEvent} event */
  #move(session, { pointerId, offsetX: x, offsetY: y }) {
    const { camera } = session.scene;
    const [last, now] = [this.#pointers.get(pointerId), { x, y }];
    this.#hover(session, now);
    if (!last || (!this.#dragged && gap(last, now) < CLICK_PIXELS)) return;
    this.#dragged = true;
    this.#pointers.set(pointerId, now);
    if (this.#gesture.drag)
      return this.#gesture.drag(camera.spotAt(last.x, last.y), camera.spotAt(x, y));
    const other = [...this.#pointers.values()].find((pixel) => pixel !== now);
    camera.pan((x - last.x) / this.#pointers.size, (y - last.y) / this.#pointers.size);
    if (other)
      camera.zoom(gap(now, other) / (gap(last, other) || 1), (x + other.x) / 2, (y + other.y) / 2);
    this.stage.moved();
  }

  /** @param {PointerEvent} event */
  #release({ pointerId, shiftKey, type }) {
    if (!this.#pointers.delete(pointerId)) return;
    if (this.#dragged) this.#gesture.release?.();
    else if (type === "pointerup") this.#gesture.click?.(shiftKey);
    this.#gesture = {};
    this.stage.redraw();
  }

  /** @param {Session} session @param {Pixel} pixel */
  #hover({ scene, ground, route }, { x, y }) {
    const spot = scene.camera.spotAt(x, y);
    byId("pointer").textContent =
      `${ground.areaAt(spot)} ${figure(spot.u, 1)}, ${figure(spot.v, 1)}`;
    const routing = choices("tools").get("tool") === "route";
    this.stage.canvas.style.cursor = routing
      ? route.endAt(spot) < 0
        ? "default"
        : "grab"
      : "crosshair";
  }

  /** A pinch on a touchpad comes as a small scroll with Ctrl. @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30) * (event.ctrlKey ? 4 : 1);
    this.stage.glide(Math.exp(-pixels / 400), event.offsetX, event.offsetY);
  }

  /** @param {KeyboardEvent} event */
  #key({ key, ctrlKey, metaKey }) {
    if (ctrlKey || metaKey) return;
    if (key === "+" || key === "=") this.stage.glide(1.5);
    if (key === "-") this.stage.glide(1 / 1.5);
    if (key === "0") this.stage.fit();
    if (!(key in ARROWS)) return;
    this.stage.session?.scene.camera.pan(60 * ARROWS[key][0], 60 * ARROWS[key][1]);
    this.stage.moved();
  }
}
