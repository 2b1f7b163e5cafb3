// Makes a world of files that are dropped on the page or picked.
import { ALREADY_EXISTS, call, Refusal, refusedAs } from "./api.js";
import { ask, byId, inputById, notify } from "./dom.js";
import { chooseFiles, filesIn } from "./map_files.js";
import { addressOf } from "./world_list.js";

/** @import { Replies } from "./messages.js" */
/** @import { Given } from "./map_files.js" */

/** @param {File} file @returns {Promise<string>} */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^data:[^,]*,?/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * It never replaces a world: a name that is taken gets a number.
 * @param {string} name @param {object} request
 * @returns {Promise<Replies["CreateWorld"]>}
 */
async function createWorld(name, request, number = 1) {
  try {
    return await call("CreateWorld", {
      world: number > 1 ? `${name}-${number}` : name,
      ...request,
    });
  } catch (error) {
    if (!refusedAs(error, ALREADY_EXISTS)) throw error;
    return createWorld(name, request, number + 1);
  }
}

/** Shows why a map was refused. Gives the options to try again with, if any. @param {Refusal} refusal */
async function askForOptions(refusal) {
  notify("", 0);
  byId("load-cause").textContent = refusal.message;
  if (!(await ask("load-dialog"))) return undefined;
  return {
    walls: inputById("walls")
      .value.split(",")
      .map((name) => name.trim())
      .filter(Boolean),
    isNavmesh: inputById("navmesh").checked,
    upAxis: inputById("z-up").checked ? "UP_AXIS_Z" : null,
  };
}

/** @param {Given[]} given */
async function load(given) {
  const chosen = [...(await chooseFiles(given))];
  const map = chosen[0][1].name;
  const files = await Promise.all(
    chosen.map(async ([name, file]) => ({ name, content: await base64Of(file) })),
  );
  /** @type {object | undefined} */
  let options = {};
  while (options) {
    notify(`Loading ${map}…`, 3600);
    try {
      const { world, notes = [] } = await createWorld(map.replace(/\.[^.]*$/, ""), {
        files,
        ...options,
      });
      location.hash = addressOf(world.name);
      return notify([`Loaded ${map}.`, ...notes].join("\n"));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      options = await askForOptions(error);
    }
  }
}

/** @param {Iterable<File>} files */
const loose = (files) => [...files].map((file) => ({ path: file.name, file }));

/** @param {DataTransfer} dropped */
async function loadDropped({ items, files }) {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return load(entries.length > 0 ? (await Promise.all(entries.map(filesIn))).flat() : loose(files));
}

export function acceptMaps() {
  const picker = inputById("files");
  picker.onchange = () => {
    load(loose(picker.files ?? [])).catch(notify);
    picker.value = "";
  };
  document.ondragover = (event) => {
    event.preventDefault();
    document.body.classList.toggle("dragging", event.dataTransfer?.types.includes("Files"));
  };
  document.ondragleave = () => document.body.classList.remove("dragging");
  document.ondrop = (event) => {
    event.preventDefault();
    document.body.classList.remove("dragging");
    if (event.dataTransfer?.types.includes("Files")) loadDropped(event.dataTransfer).catch(notify);
  };
}
