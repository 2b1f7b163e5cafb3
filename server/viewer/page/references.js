// Which files a map refers to. The TypeScript client is built with a copy of this module.

const HOLDER = /\.(tmx|tmj|json|tx|tj|ldtk|gltf)$/i;
// A map from a stranger can make a client send files of these kinds, and no others.
const PART = /\.(tsx|tsj|tx|tj|json|ldtkl|bin)$/i;
const IN_XML = /\s(?:source|template)\s*=\s*("[^"<]*"|'[^'<]*')/g;
const IN_JSON =
  /"(source|template|externalRelPath|uri)"\s*:\s*("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4}){1,4096}")/gu;
/** @type {Record<string, string>} */
const ENTITIES = { amp: "&", apos: "'", gt: ">", lt: "<", quot: '"' };

/** @param {string} text */
const unescapeXml = (text) =>
  text.replace(
    /&(amp|apos|gt|lt|quot);|&#(\d{1,6}|x[\da-fA-F]{1,5});/g,
    (_, name, number) => ENTITIES[name] ?? String.fromCodePoint(Number(`0${number}`)),
  );

/** Unlike decodeURIComponent, it lets a stray % stand. @param {string} uri */
const unescapeUri = (uri) =>
  uri.replace(/(%[\da-f]{2})+/gi, (run) =>
    new TextDecoder().decode(
      Uint8Array.from(run.split("%").slice(1), (hex) => Number.parseInt(hex, 16)),
    ),
  );

/** The name of what `reference` stands for in the file called `from`. @param {string} from @param {string} reference */
function resolve(from, reference) {
  const parts = /^[\\/]/.test(reference) ? [] : from.split("/").slice(0, -1);
  for (const part of reference.split(/[\\/]+/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/**
 * The names under which the server will look for a file's tilesets, templates, levels and buffers.
 * @param {string} name
 * @param {() => Promise<string>} read Gives its text, if it is of a kind that has any.
 * @returns {Promise<string[]>}
 */
export async function referencesOf(name, read) {
  if (!HOLDER.test(name)) return [];
  const text = await read();
  const references = text.trimStart().startsWith("<")
    ? Array.from(text.matchAll(IN_XML), ([, quoted]) => unescapeXml(quoted.slice(1, -1)))
    : Array.from(text.matchAll(IN_JSON), ([, key, quoted]) =>
        key === "uri" ? unescapeUri(JSON.parse(quoted)) : JSON.parse(quoted),
      );
  return references.filter((each) => PART.test(each)).map((each) => resolve(name, each));
}
