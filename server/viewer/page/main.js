// Starts the page, and opens the world that its address names.
import { bindControls } from "./controls.js";
import { byId, notify } from "./dom.js";
import { Gestures } from "./gestures.js";
import { acceptMaps } from "./loading.js";
import { Session } from "./session.js";
import { Stage } from "./stage.js";
import { coalesced, repeat } from "./tasks.js";
import { addressOf, chosenWorld, listWorlds } from "./world_list.js";

export const stage = new Stage(/** @type {HTMLCanvasElement} */ (byId("stage")));

const refreshList = coalesced(async () => {
  const [first] = await listWorlds();
  if (first && !chosenWorld()) location.replace(addressOf(first));
});

const openChosen = coalesced(async () => {
  const name = chosenWorld();
  const session = (name && (await Session.open(name).catch(notify))) || undefined;
  stage.session?.close();
  document.title = session ? `${name} · Wend` : "Wend";
  document.body.classList.toggle("has-world", Boolean(session));
  byId("welcome").hidden = Boolean(session);
  if (session) bindControls(session, stage);
  else byId("scratch").hidden = true;
  stage.show(session);
  session?.scene.tell("world");
  await refreshList();
});

new Gestures(stage);
acceptMaps();
byId("prefix").oninput = refreshList;
addEventListener("hashchange", openChosen);
addEventListener("pagehide", () => stage.session?.discard());
openChosen();
repeat(
  () => 3000,
  async () => document.hidden || refreshList(),
);
