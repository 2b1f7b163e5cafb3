// The viewer in a real browser against the real server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, before, test } from "node:test";
import { areaColour } from "../../server/viewer/page/palette.js";
import { ROOT, startServer } from "../harness/server.js";
import { eventually, launchBrowser, post, Tab } from "./browser.js";

const [WALL, GROUND] = [areaColour("wall"), areaColour("ground")];
const RED_TEAM = [217, 54, 79];
const HALL = [
  "............",
  ".....#......",
  "............",
  ".....#......",
  ".....#......",
  "............",
  "............",
  "............",
];

/** @type {import("playwright-core").Browser} */
let browser;
/** @type {Awaited<ReturnType<typeof startServer>>} */
let server;

before(async () => {
  [browser, server] = await Promise.all([launchBrowser(), startServer()]);
});
after(() => Promise.all([browser.close(), server.stop()]));

/** @param {string} method @param {object} request */
const call = (method, request) => post(server.httpAddress, method, request);

/** @param {string} world */
const open = (world) => Tab.open(browser, server.httpAddress, world);

/** @param {string} world @param {string[]} rows */
const draw = (world, rows) =>
  call("CreateWorld", { world, files: [{ name: "map.txt", content: btoa(rows.join("\n")) }] });

/** @returns {Promise<string[]>} */
const scratchCopies = async () =>
  (await call("ListWorlds", { prefix: "viewer-scratch/" })).worlds?.map(
    (/** @type {{ name: string }} */ { name }) => name,
  ) ?? [];

test("a route follows its ends and the radius, and the graph is counted", async () => {
  await draw("hall", HALL);
  const tab = await open("hall");
  await tab.shows([5.5, 1.5], WALL);
  await tab.route([2.5, 6.5], [9.5, 6.5]);
  await tab.says("#steps", /cost 7\s+found/);
  await tab.press([9.5, 6.5], [7, 6], [5.5, 5.5]);
  await tab.says("#steps", /cost 3\.41\s/);
  await tab.says("#smooth", /cost 3\.1\d\s+found\s+[\d.]+ ms/);

  await tab.pick("graph", "Smooth");
  const { nodeCount } = await call("GetSearchGraph", { world: "hall" });
  await tab.says("#graph-size", new RegExp(`^${nodeCount} nodes for 93 open cells`));
  await tab.page.fill("#radius", "32");
  await tab.says("#steps", /blocked/);
  await tab.close();
});

test("edits and orders go to a scratch copy, which is then deleted", async () => {
  await draw("match", HALL);
  const spawn = (/** @type {number} */ y) => ({
    agent: y + 1,
    spawn: { position: { x: 1.5, y: y + 0.5 } },
  });
  await call("Tick", { world: "match", commands: [0, 2, 4].map(spawn) });
  const untouched = () =>
    Promise.all(["GetAgents", "GetGround"].map((method) => call(method, { world: "match" })));
  const before = await untouched();
  const tab = await open("match");
  await tab.says("#facts", /Agents\s+3/);
  await tab.route([3.5, 7.5], [11.5, 7.5]);

  await tab.pick("tools", "Paint walls");
  await tab.page.waitForSelector("#scratch");
  await tab.press([5.5, 0.5], [5.5, 7.5]);
  await tab.says("#smooth", /no path/);
  await tab.pick("tools", "Erase");
  await tab.press([5.5, 7.5]);
  await tab.says("#steps", /cost 8\s+found/);

  await tab.pick("tools", "Command");
  await tab.press([0.2, 0.1], [3, 3.5]);
  await tab.says("#selection", /^2 selected/);
  await tab.press([9.5, 3.5]);
  const [world] = await scratchCopies();
  await eventually(async () => {
    const [ax, , bx, , cx] = (await call("GetAgents", { world })).positions;
    assert.deepEqual([ax > 7, bx > 7, cx > 7], [true, true, false]);
  });
  await tab.pick("tools", "Add units");
  await tab.press([9, 6]);
  await tab.says("#facts", /Agents\s+18/);

  await tab.page.click("#discard");
  await tab.shows([5.5, 2.5], GROUND);
  await tab.says("#facts", /Agents\s+3/);
  assert.deepEqual(await untouched(), before);
  await eventually(async () => assert.deepEqual(await scratchCopies(), []));

  await tab.pick("tools", "Erase");
  await tab.page.waitForSelector("#scratch");
  // A browser may drop the last call of a page that it closes, so the copy has a lease as well.
  assert.ok((await call("GetWorld", { world: (await scratchCopies())[0] })).world.leaseSeconds > 0);
  await tab.page.evaluate(() => dispatchEvent(new Event("pagehide")));
  await eventually(async () => assert.deepEqual(await scratchCopies(), []));
  await tab.close();
});

test("a large live world zooms to its cells, and its 10,000 agents move", async () => {
  const rows = Array.from({ length: 2048 }, (_, y) =>
    y === 1001 ? `${".".repeat(1001)}#`.padEnd(2048, ".") : ".".repeat(2048),
  );
  await draw("plain", rows);
  const commands = Array.from({ length: 10_000 }, (_, i) => ({
    agent: i + 1,
    spawn: { position: { x: 20.5 * (i % 100) + 5, y: 20.5 * Math.floor(i / 100) + 5 } },
  }));
  await call("Tick", { world: "plain", commands });
  const tab = await open("plain");
  await tab.says("#facts", /Agents\s+10,000/);
  await tab.point([1001.5, 1001.5]);
  await tab.page.mouse.wheel(0, -1500);
  await tab.shows([1001.5, 1001.5], WALL);
  await tab.shows([1002.5, 1001.5], GROUND);

  const position = { x: 1005.5, y: 995.5 };
  await call("Tick", { world: "plain", commands: [{ agent: 1, setPosition: { position } }] });
  await tab.shows([position.x, position.y], RED_TEAM);
  const { x } = await tab.look([1001.5, 1001.5]);
  await tab.press([1001.5, 1001.5], [1011.5, 1001.5]);
  assert.ok((await tab.look([1001.5, 1001.5])).x > x + 100);
  await tab.close();
  await call("DeleteWorld", { world: "plain" });
});

test("a mesh shows a floor at a time, and ends land on it", async () => {
  const square = (/** @type {number} */ y, /** @type {number} */ side) => [
    0,
    y,
    0,
    side,
    y,
    0,
    side,
    y,
    20,
    0,
    y,
    20,
  ];
  const triangles = {
    vertices: [...square(0, 20), ...square(5, 8)],
    indexes: [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7],
  };
  await call("CreateWorld", { world: "loft", triangles, isNavmesh: true });
  const tab = await open("loft");
  await tab.route([4, 10], [16, 10]);
  await tab.says("#smooth", /no path/);
  await tab.pick("floors", "Floor 1");
  await tab.shows([16, 3], GROUND);
  await tab.route([4, 10], [16, 10]);
  await tab.says("#smooth", /cost (12|12\.0\d|11\.9\d)\s+found/);
  await tab.pick("floors", "Floor 2");
  await eventually(async () => assert.notDeepEqual((await tab.look([16, 3])).colour, GROUND));
  await tab.shows([4, 3], GROUND);
  await tab.close();
});

test("names stay text, and what lies on a graph is drawn", async () => {
  const name = `<img src=x onerror="alert(1)"> &amp; #?%`;
  const room = (/** @type {number} */ x) => ({
    name: name + x,
    box: { min: { x }, max: { x: x + 10, y: 10 } },
  });
  await call("CreateWorld", {
    world: name,
    graph: { rooms: [room(0), room(10)] },
    areas: [{ name }],
  });
  const tab = await open("absent");
  await tab.says("#notice", /no world "absent"/);
  await tab.page.getByText(name).click();
  await tab.says("#smooth", /cost 10\s+found/);
  assert.equal(await tab.page.innerText("#name"), name);
  assert.equal(await tab.page.innerText("#areas li:last-child span"), name);
  assert.equal(await tab.page.locator("img").count(), 1);

  const addObstacle = { id: name, box: { min: { x: 9, y: 1, z: -1 }, max: { x: 11, y: 9, z: 1 } } };
  await call("Tick", { world: name, edits: [{ addObstacle }] });
  await tab.says("#smooth", /no path/);
  await tab.shows([9.5, 2], [185, 85, 63]);
  await tab.close();
});

test("a dropped map loads with the files that it refers to, and replaces no world", async () => {
  const layer = { type: "tilelayer", name: "Rocks", width: 3, height: 1, data: [0, 1, 0] };
  const size = { width: 3, height: 1, tilewidth: 8, tileheight: 8, orientation: "orthogonal" };
  const map = {
    type: "map",
    ...size,
    layers: [layer],
    tilesets: [{ firstgid: 1, source: "../sets/a.json" }],
  };
  const tileset = { type: "tileset", tiles: [{ id: 0, type: "wall" }] };
  await draw("cove", ["."]);
  const tab = await open("cove");
  /** @param {Record<string, object>} files */
  const drop = (files) =>
    tab.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, content] of Object.entries(files))
        dataTransfer.items.add(new File([JSON.stringify(content)], name));
      document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, files);

  await tab.says("#name", /^cove$/);
  await drop({ "A.JSON": tileset, "tiles.png": {}, "cove.json": map });
  await tab.says("#name", /^cove-2$/);
  await tab.says("#notice", /Taken as walls/);
  await tab.shows([1.5, 0.1], WALL);

  await drop({ "bay.tmj": { ...map, tilesets: [{ firstgid: 1 }] } });
  await tab.says("#load-cause", /Rocks/);
  await tab.page.fill("#walls", "Rocks");
  await tab.page.keyboard.press("Enter");
  await tab.says("#name", /^bay$/);
  await tab.close();
});

test("files picked together are matched to the names that the map gives them", async () => {
  const awkward = readFileSync(join(ROOT, "tests/harness/awkward_maps.json"), "utf8");
  const files = Object.entries(JSON.parse(awkward)).map(([path, text]) => ({
    name: basename(path),
    mimeType: "",
    buffer: Buffer.from(text),
  }));
  const tab = await open("");
  await tab.page.setInputFiles("#files", files);
  await tab.says("#name", /^town$/);
  await tab.page.setInputFiles("#files", files.slice(-2));
  await tab.says("#notice", /Loaded hall.gltf/);
  await tab.close();
});

test("the page asks for the token, until it is right", async (t) => {
  const locked = await startServer("--token=sesame", "--worlds_dir=maps");
  t.after(locked.stop);
  const tab = await Tab.open(browser, locked.httpAddress, "keep");
  await tab.page.fill("#token", "barley");
  await tab.page.keyboard.press("Enter");
  await tab.says("#token-cause", /wrong/);
  await tab.page.fill("#token", "sesame");
  await tab.page.keyboard.press("Enter");
  await tab.says("#smooth", /found/);
  assert.doesNotMatch(tab.page.url(), /sesame/);
  await tab.close();
});
