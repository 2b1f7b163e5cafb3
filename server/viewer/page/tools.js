// What the main button does on the stage.
import { inputById, notify } from "./dom.js";
import { rectBetween } from "./plane.js";

/** @import { Spot } from "./plane.js" */
/** @import { Session } from "./session.js" */

/**
 * What follows a press. With no `drag`, dragging pans.
 * @typedef {object} Gesture
 * @property {(from: Spot, to: Spot) => void} [drag]
 * @property {() => void} [release] After a drag.
 * @property {(shift: boolean) => unknown} [click]
 */
/** @typedef {{ hint: string, press: (session: Session, spot: Spot) => Gesture }} Tool */

/** @param {string} area @returns {Tool["press"]} */
const paint =
  (area) =>
  ({ editor }, spot) => ({
    drag: (from, to) => editor?.brush.stroke(from, to, area),
    click: () => editor?.brush.stroke(spot, spot, area),
  });

/** @type {Record<string, Tool>} All but `route` work only on a scratch copy. */
export const TOOLS = {
  route: {
    hint: "Drag S and G, or click to set the goal. Drag to pan, scroll to zoom.",
    press({ route }, spot) {
      const end = route.endAt(spot);
      return {
        drag: end < 0 ? undefined : (_, to) => route.move(end, to),
        click: (shift) => route.move(shift ? 0 : 1, spot),
      };
    },
  },
  wall: { hint: "Drag to paint walls. Right-drag to pan.", press: paint("wall") },
  erase: { hint: "Drag to paint plain ground. Right-drag to pan.", press: paint("ground") },
  recruit: {
    hint: "Click to add units, then pick Command.",
    press: ({ editor }, spot) => ({ click: () => editor?.squad.recruit(spot).catch(notify) }),
  },
  command: {
    hint: "Drag a box round units, then click where they are to form up.",
    press({ editor }, spot) {
      if (!editor) return {};
      const { squad } = editor;
      return {
        drag(_, to) {
          squad.lasso = rectBetween(spot, to);
          squad.select(squad.lasso);
        },
        release() {
          squad.lasso = undefined;
        },
        click: () => squad.order(spot, inputById("shape").value).catch(notify),
      };
    },
  },
};
