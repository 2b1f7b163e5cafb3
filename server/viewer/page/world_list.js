import { call } from "./api.js";
import { byId, element, inputById } from "./dom.js";
import { fill, summaryOf } from "./readouts.js";
import { SCRATCH_PREFIX } from "./scratch.js";

/** The world that the address names, or "". */
export const chosenWorld = () => new URLSearchParams(location.hash.slice(1)).get("world") ?? "";

/** @param {string} world */
export const addressOf = (world) => `#${new URLSearchParams({ world })}`;

/** Lists the worlds that start with what has been typed, and gives their names. */
export async function listWorlds() {
  const { worlds = [], nextPageToken } = await call("ListWorlds", {
    prefix: inputById("prefix").value,
    pageSize: 200,
  });
  const listed = worlds.filter(({ name }) => !name.startsWith(SCRATCH_PREFIX));
  const links = listed.map((world) => {
    const link = element("a", element("b", world.name), element("small", summaryOf(world)));
    link.href = addressOf(world.name);
    if (world.name === chosenWorld()) link.setAttribute("aria-current", "page");
    return link;
  });
  const more = nextPageToken ? [element("small", "There are more: type the start of a name.")] : [];
  fill(byId("worlds"), [...links, ...more]);
  return listed.map(({ name }) => name);
}
