// Times 1,000 smooth paths a call over HTTP, building and reading included, as a ratio to the C++
// client's round trip over gRPC. Usage: node tests/bench/http_bench.js [MAP.txt]
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { PROGRAMS, ROOT, startServer } from "../harness/server.js";

const BATCH = 1000;
const ROUNDS = 5;
const CALLS = 40;

const map = process.argv[2] ?? join(ROOT, "maps/town.txt");
const server = await startServer("--threads=1", "--route_cache_mb=0");
const agent = new Agent({ keepAlive: true });

/** @param {string[]} words */
const wend = (...words) =>
  execFileSync(join(PROGRAMS, "wend"), words, { env: { WEND_ADDRESS: server.address } }).toString();

/**
 * @param {string} method
 * @param {string} body
 * @returns {Promise<Buffer>}
 */
function post(method, body) {
  return new Promise((resolve, reject) => {
    const options = { method: "POST", agent, headers: { "Content-Type": "application/json" } };
    request(`http://${server.httpAddress}/v1/${method}`, options, (reply) => resolve(buffer(reply)))
      .on("error", reject)
      .end(body);
  });
}

/** @param {string} method @param {object} message */
const call = async (method, message) =>
  JSON.parse(String(await post(method, JSON.stringify(message))));

const cells = readFileSync(map, "utf8")
  .split("\n")
  .flatMap((row, y) => [...row].flatMap((cell, x) => (cell === "." ? [[x + 0.5, y + 0.5]] : [])));
const anywhere = () =>
  Array.from({ length: BATCH }, () => cells[Math.floor(Math.random() * cells.length)]);

/** @typedef {(starts: number[][], goals: number[][]) => Promise<number>} Form Counts the paths. */
/** @type {Record<string, Form>} */
const FORMS = {
  async "JSON, an object a query"(starts, goals) {
    const queries = starts.map(([x, y], i) => ({
      start: { x, y },
      goal: { x: goals[i][0], y: goals[i][1] },
    }));
    return (await call("FindSmoothPaths", { world: "bench", queries })).paths.length;
  },
  async "JSON, columns"(starts, goals) {
    const pathColumns = [{ starts: starts.flat(), goals: goals.flat() }];
    return (await call("Tick", { world: "bench", pathColumns })).pathColumns[0].costs.length;
  },
};

/** The median of some calls, in milliseconds. @param {Form} form */
async function time(form) {
  const times = [];
  for (let i = 0; i < CALLS; i++) {
    const [starts, goals] = [anywhere(), anywhere()];
    const began = performance.now();
    if ((await form(starts, goals)) !== BATCH) throw new Error("some paths are missing");
    times.push(performance.now() - began);
  }
  return times.sort((a, b) => a - b)[CALLS / 2];
}

try {
  wend("load", map, "--name", "bench");
  /** @type {Record<string, number>} */
  const best = {};
  /** @param {string} name @param {number} milliseconds */
  const note = (name, milliseconds) => {
    best[name] = Math.min(best[name] ?? Infinity, milliseconds);
  };
  for (let round = 0; round < ROUNDS; round++) {
    const report = wend("bench", "bench", "--smooth", "--json", `--batch=${BATCH}`);
    note("C++ over gRPC", 1000 * JSON.parse(report).tick_p50_seconds);
    for (const [name, form] of Object.entries(FORMS)) note(name, await time(form));
  }
  for (const [name, milliseconds] of Object.entries(best)) {
    const ratio = milliseconds / best["C++ over gRPC"];
    console.log(`${name.padEnd(26)}${milliseconds.toFixed(2)} ms  ${ratio.toFixed(2)} times`);
  }
} finally {
  agent.destroy();
  await server.stop();
}
