// The text beside the stage.
import { byId, element, figure } from "./dom.js";
import { areaStyle } from "./palette.js";
import { Plane } from "./plane.js";

/** @import { Area, World } from "./messages.js" */
/** @import { Answer } from "./route_layer.js" */
/** @import { Session } from "./session.js" */

/** Such as "Grid, 40 × 20". @param {World} world */
export function summaryOf(world) {
  const plane = new Plane(world);
  const [min, max] = [plane.spot(world.bounds.min), plane.spot(world.bounds.max)];
  const kind = { WORLD_KIND_GRID: "Grid", WORLD_KIND_MESH: "Mesh", WORLD_KIND_GRAPH: "Graph" }[
    world.kind
  ];
  const unit = world.cellSize ?? 1;
  return `${kind}, ${figure((max.u - min.u) / unit, 0)} × ${figure((max.v - min.v) / unit, 0)}`;
}

/** Leaves text that has not changed alone, so that it can be selected. @param {Element} target @param {string} text */
function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** The same for a list. @param {Element} target @param {HTMLElement[]} children */
export function fill(target, children) {
  const same =
    children.length === target.children.length &&
    children.every((child, i) => child.isEqualNode(target.children[i]));
  if (!same) target.replaceChildren(...children);
}

/** @param {Area} area */
function legendItem({ name, cost = 1, impassable }) {
  const swatch = element("i");
  swatch.style.background = areaStyle(name);
  const item = element(
    "li",
    swatch,
    element("span", name),
    element("small", impassable ? "∞" : figure(cost)),
  );
  item.title = name;
  return item;
}

/** @param {string} id @param {Answer | undefined} answer */
function showAnswer(id, answer) {
  const [, cost, outcome, time] = byId(id).children;
  const found = answer?.path.outcome === "OUTCOME_FOUND";
  const words =
    answer?.path.error ??
    answer?.path.outcome.slice("OUTCOME_".length).replace("_", " ").toLowerCase();
  byId(id).classList.toggle("failed", !found);
  write(cost, found ? `cost ${figure(answer.path.cost ?? 0)}` : "");
  write(outcome, words ?? "…");
  write(time, answer ? `${figure(answer.milliseconds)} ms in the server` : "");
}

/** @param {Session} session */
function graphSize({ graph: { graph }, scene }) {
  if (!graph) return "";
  const nodes = Number(graph.nodeCount ?? 0);
  const cells = Math.round((scene.world.walkableArea ?? 0) / scene.unit ** 2);
  const against =
    scene.isGrid && cells > 0
      ? ` for ${figure(cells)} open cells (${figure((100 * nodes) / cells, 1)}%)`
      : "";
  return `${figure(nodes)} nodes${against}.${graph.truncated ? " Zoom in to see their edges." : ""}`;
}

/** @param {Session} session */
export function showReadouts(session) {
  const { scene, editor, route, agents, layout } = session;
  const { world } = scene;
  const facts = {
    Version: world.version,
    Index: world.settled ? "ready" : "building",
    Agents: figure(agents.agents.size),
    Places: figure(world.placeCount ?? 0),
    Obstacles: figure(world.obstacleCount ?? 0),
    Links: figure(world.linkCount ?? 0),
  };
  const more = layout.layout.truncated ? ". Zoom in to see all that lies on it." : "";
  write(byId("name"), session.original);
  write(byId("summary"), summaryOf(world) + (world.readOnly ? ", a template" : "") + more);
  fill(
    byId("facts"),
    Object.entries(facts).map(([name, value]) =>
      element("div", element("dt", name), element("dd", value)),
    ),
  );
  fill(byId("areas"), world.areas.map(legendItem));
  showAnswer("steps", route.answers.steps);
  showAnswer("smooth", route.answers.smooth);
  write(byId("graph-size"), graphSize(session));
  write(byId("selection"), `${figure(editor?.squad.chosen.length ?? 0)} selected`);
  byId("scratch").hidden = byId("orders").hidden = !editor;
}
