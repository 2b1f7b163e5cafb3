// Works out which of the files that the user gave is the map, and which others it needs.
import { referencesOf } from "./references.js";

/** @typedef {{ path: string, file: File }} Given Its path is from what was dropped. */

/** By how surely a file of that kind is a map, and not a part of one or a picture of its tiles. */
const MAP_KINDS = "tmx tmj ldtk glb gltf obj map json navmesh nav bin bytes csv txt png".split(" ");

/** @param {string} path */
const rank = (path) => MAP_KINDS.indexOf(path.slice(path.lastIndexOf(".") + 1).toLowerCase());

/** @param {string} path */
const partsOf = (path) => path.toLowerCase().split("/").reverse();

/**
 * Files that are picked one by one have lost their folders, so the best match is the one whose path
 * ends most like the name.
 * @param {Given[]} given @param {string} name
 */
function bestMatch(given, name) {
  const wanted = partsOf(name);
  /** @param {Given} candidate */
  const likeness = ({ path }) => [...partsOf(path), ""].findIndex((part, i) => part !== wanted[i]);
  return given.filter((each) => likeness(each) > 0).sort((a, b) => likeness(b) - likeness(a))[0];
}

/** `map` and all that it refers to, each under the name that the server will look for. @param {Given} map @param {Given[]} given */
async function withParts(map, given) {
  const files = new Map([[map.path, map.file]]);
  for (const [from, file] of files) {
    if (files.size > 4 * given.length) break;
    for (const name of await referencesOf(from, () => file.text())) {
      const part = bestMatch(given, name);
      if (part) files.set(name, part.file);
    }
  }
  return files;
}

/** The likeliest map, and then its parts, by name. @param {Given[]} given */
export async function chooseFiles(given) {
  const [first, ...others] = given
    .filter(({ path }) => rank(path) >= 0)
    .sort((a, b) => rank(a.path) - rank(b.path) || a.path.localeCompare(b.path));
  if (!first) throw new Error(`None of that is a map: one ends in .${MAP_KINDS.join(", .")}.`);
  let best = await withParts(first, given);
  // A tileset may be .json as its map is. The map is the one that refers to the other.
  for (const other of others.filter(({ path }) => rank(path) === rank(first.path))) {
    const files = await withParts(other, given);
    if (files.size > best.size) best = files;
  }
  return best;
}

/** All the files in a dropped file or folder. @param {FileSystemEntry} entry @returns {Promise<Given[]>} */
export async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise((done, fail) =>
      /** @type {FileSystemFileEntry} */ (entry).file(done, fail),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Given[]} */
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (some.length === 0) return found;
    for (const child of some) found.push(...(await filesIn(child)));
  }
}
