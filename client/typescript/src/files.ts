// Reads a map with the files that it refers to. Only the server parses them.
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, posix, resolve } from "node:path";
import type { File } from "./generated/index.wend.v1.js";

const HOLDER = /\.(tmx|tmj|json|tx|tj|ldtk|gltf)$/i;
// A map from a stranger can make a client send files of these kinds, and no others.
const PART = /\.(tsx|tsj|tx|tj|json|ldtkl|bin)$/i;
const IN_XML = /\s(?:source|template)\s*=\s*("[^"<]*"|'[^'<]*')/g;
const IN_JSON =
  /"(?:source|template|externalRelPath|uri)"\s*:\s*("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4}){1,4096}")/gu;
const ENTITIES: Record<string, string> = { amp: "&", apos: "'", gt: ">", lt: "<", quot: '"' };

function unescapeXml(text: string): string {
  return text.replace(
    /&(amp|apos|gt|lt|quot);|&#(\d{1,6}|x[\da-fA-F]{1,5});/g,
    (_, name, number) => ENTITIES[name] ?? String.fromCodePoint(Number(`0${number}`)),
  );
}

function referencesOf(file: File): string[] {
  if (!HOLDER.test(file.name)) return [];
  const text = new TextDecoder().decode(file.content);
  const names: string[] = text.trimStart().startsWith("<")
    ? Array.from(text.matchAll(IN_XML), ([, quoted]) => unescapeXml(quoted.slice(1, -1)))
    : Array.from(text.matchAll(IN_JSON), ([, quoted]) => JSON.parse(quoted));
  return names
    .filter((name) => PART.test(name))
    .map((name) => name.replaceAll("\\", "/"))
    .map((name) => (posix.isAbsolute(name) ? name : posix.join(posix.dirname(file.name), name)));
}

const isFile = (path: string) =>
  stat(path).then(
    (found) => found.isFile(),
    () => false,
  );

/**
 * The map, then its tilesets, templates, levels and buffers, as CreateWorld takes them. Those that
 * are absent are left out: the server says so if it needs them.
 */
export async function readMap(path: string): Promise<File[]> {
  const files: File[] = [{ name: basename(path), content: await readFile(path) }];
  const seen = new Set([basename(path)]);
  for (const file of files) {
    for (const name of referencesOf(file)) {
      if (seen.has(name)) continue;
      seen.add(name);
      const part = resolve(dirname(path), name);
      if (await isFile(part)) files.push({ name, content: await readFile(part) });
    }
  }
  return files;
}
