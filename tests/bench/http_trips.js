// The turns over HTTP in clients_bench.cc, with Node's own HTTP and JSON.
import { Agent, request } from "node:http";
import { v1 } from "wend-client";
import { timeTrips, total } from "./trips.js";

const [port, file, form] = process.argv.slice(2);

/** @param {string} type @param {string | Uint8Array} body @returns {Promise<Buffer>} */
function tick(type, body) {
  const options = { method: "POST", headers: { "Content-Type": type }, agent };
  return new Promise((resolve, reject) => {
    const call = request(`http://127.0.0.1:${port}/v1/Tick`, options, (reply) => {
      /** @type {Buffer[]} */
      const parts = [];
      reply.on("data", (part) => parts.push(part)).on("end", () => resolve(Buffer.concat(parts)));
    });
    call.on("error", reject).end(body);
  });
}

/** @param {object} lists */
const tickInJson = async (lists) =>
  JSON.parse(String(await tick("application/json", JSON.stringify({ world: "map", ...lists }))));

/** @type {Record<string, (starts: number[], goals: number[]) => Promise<number>>} */
const FORMS = {
  async json(starts, goals) {
    const smoothPaths = [];
    for (let i = 0; i < starts.length; i += 2) {
      smoothPaths.push({
        start: { x: starts[i], y: starts[i + 1] },
        goal: { x: goals[i], y: goals[i + 1] },
      });
    }
    let sum = 0;
    for (const path of (await tickInJson({ smoothPaths })).smoothPaths) sum += total(path.points);
    return sum;
  },
  async json_columns(starts, goals) {
    return total((await tickInJson({ pathColumns: [{ starts, goals }] })).pathColumns[0].points);
  },
  async binary_columns(starts, goals) {
    const asked = v1.TickRequest.fromPartial({ world: "map", pathColumns: [{ starts, goals }] });
    const reply = await tick("application/x-protobuf", v1.TickRequest.encode(asked).finish());
    return total(v1.TickResponse.decode(reply).pathColumns[0].points);
  },
};

const agent = new Agent({ keepAlive: true });
for (let i = 0; i < 2000; ++i) await tickInJson({}); // As in round_trips.js.
await timeTrips(file, (starts, goals) => FORMS[form](Array.from(starts), Array.from(goals)));
agent.destroy();
