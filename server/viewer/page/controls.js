// Binds the page's controls to the open world.
import { byId, choices, element, figure, inputById, notify } from "./dom.js";
import { showReadouts } from "./readouts.js";
import { TOOLS } from "./tools.js";

/** @import { Scene } from "./scene.js" */
/** @import { Session } from "./session.js" */
/** @import { Stage } from "./stage.js" */

/** @param {Session} session */
function bindTools(session) {
  const form = /** @type {HTMLFormElement} */ (byId("tools"));
  const reset = () => {
    form.reset();
    byId("hint").textContent = TOOLS.route.hint;
  };
  form.onchange = () => {
    const tool = String(choices("tools").get("tool"));
    byId("hint").textContent = TOOLS[tool].hint;
    if (tool === "route") return;
    session.edit().catch((error) => {
      notify(error);
      reset();
    });
  };
  byId("discard").onclick = () => session.discard();
  session.scene.on(["discard"], reset);
  reset();
}

/** @param {Scene} scene */
function bindFloors(scene) {
  /** @param {number} floor @param {string} name */
  const button = (floor, name) => {
    const input = Object.assign(element("input"), {
      type: "radio",
      name: "floor",
      checked: floor < 0,
    });
    input.onchange = () => {
      scene.floor = floor;
      scene.tell("floor");
    };
    const title = floor < 0 ? "From above" : `At height ${figure(scene.floors[floor], 1)}`;
    return Object.assign(element("label", input, name), { title });
  };
  const floors = scene.floors.map((_, floor) => button(floor, `Floor ${floor + 1}`));
  byId("floors").replaceChildren(...(floors.length > 1 ? [...floors, button(-1, "All")] : []));
}

/** Each radius gets an index of its own, so the paths wait until the slider is let go. @param {Scene} scene */
function bindRadius(scene) {
  const slider = inputById("radius");
  const least = scene.isGrid ? 0 : scene.radius;
  Object.assign(slider, { min: 0, max: 32, step: 1, value: scene.isGrid ? 4 : 0 });
  const radius = () => least + (Number(slider.value) * scene.unit) / 8;
  slider.oninput = () => {
    byId("radius-text").textContent = figure(radius());
  };
  slider.onchange = () => {
    scene.radius = radius();
    scene.tell("mover");
  };
  byId("radius-text").textContent = figure(scene.radius);
  byId("body").hidden = scene.isGraph;
}

/** @param {Session} session @param {Stage} stage */
function bindView({ scene, graph }, stage) {
  const flip = inputById("flip");
  // Rooms, and levels whose z is up, have y growing away from the viewer.
  flip.checked = scene.isMesh
    ? !scene.plane.yUp
    : scene.isGraph && Boolean(scene.world.walkableArea);
  const orient = () => {
    scene.camera.sense = flip.checked ? -1 : 1;
    stage.redraw();
  };
  const pickGraph = () => {
    graph.kind = String(choices("graph").get("graph"));
  };
  byId("shown").onchange = orient;
  byId("graph").onchange = () => {
    pickGraph();
    graph.refresh();
  };
  byId("fit").onclick = () => stage.fit();
  orient();
  pickGraph();
}

/** @param {Session} session @param {Stage} stage */
export function bindControls(session, stage) {
  bindTools(session);
  bindFloors(session.scene);
  bindRadius(session.scene);
  bindView(session, stage);
  session.scene.on(["news", "discard"], () => showReadouts(session));
  showReadouts(session);
}
