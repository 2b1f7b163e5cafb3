// The colours of what is drawn on the stage.

export const BACKGROUND = "#0e121b";
export const STEPS = "#f07b16";
export const SMOOTH = "#2f62f0";
export const START = "#0f9d68";
export const GOAL = "#e0395b";
export const INK = "#1b2233";
export const TEAMS = ["#d9364f", "#2563eb", "#7c3aed", "#0b8f7c", "#c2570c", "#c026a3"];

/** @type {[RegExp, number[]][]} What an area's name suggests. */
const SUGGESTED = [
  [/^wall$/, [47, 56, 79]],
  [/^ground$/, [240, 236, 226]],
  [/ford|shallow|ice/i, [178, 216, 232]],
  [/water|river|lake|sea/i, [125, 182, 222]],
  [/forest|wood|tree|bush/i, [128, 174, 126]],
  [/grass|meadow/i, [196, 219, 168]],
  [/field|sand|crop/i, [236, 210, 138]],
  [/mud|swamp|marsh|bridge|hill/i, [197, 168, 130]],
  [/road|street|stone/i, [243, 235, 214]],
  [/lava|fire/i, [240, 140, 100]],
];

/** Red, green and blue. An area has the same colour in every world. @param {string} name */
export function areaColour(name) {
  const suggested = SUGGESTED.find(([pattern]) => pattern.test(name));
  if (suggested) return suggested[1];
  if (/^[1-9]$/.test(name))
    return [232, 226, 204].map((top, i) => top - (Number(name) - 1) * [9, 14, 19][i]);
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 7);
  return [0, 120, 240].map((turn) =>
    Math.round(196 + 36 * Math.cos(((hue + turn) * Math.PI) / 180)),
  );
}

/** @param {string} name */
export const areaStyle = (name) => `rgb(${areaColour(name).join(" ")})`;
