// Reads a map with the files that it refers to. Only the server parses them.
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import type { File } from "./generated/index.wend.v1.js";
import { referencesOf } from "./generated/references.js";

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
    const text = async () => new TextDecoder().decode(file.content);
    for (const name of await referencesOf(file.name, text)) {
      if (seen.has(name)) continue;
      seen.add(name);
      const part = resolve(dirname(path), name);
      if (await isFile(part)) files.push({ name, content: await readFile(part) });
    }
  }
  return files;
}
