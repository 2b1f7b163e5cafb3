// The survey's Node client. ways.py says what it is asked.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Client, Tick, v1 } from "wend-client";

const client = new Client({ address: process.argv[2] });

/** @type {Record<string, (encoded: Buffer) => () => Promise<unknown>>} */
const JOBS = {
  create(encoded) {
    const request = v1.CreateWorldRequest.decode(encoded);
    return () => client.createWorld(request);
  },
  tick(encoded) {
    const request = v1.TickRequest.decode(encoded);
    const tick = new Tick(request.world, request);
    return () => client.send(tick);
  },
  messages(encoded) {
    const { world, pathColumns } = v1.TickRequest.decode(encoded);
    const [{ starts, goals }] = pathColumns;
    return async () => {
      const tick = new Tick(world);
      for (let i = 0; i < starts.length; i += 2) {
        tick.addSmoothPath([starts[i], starts[i + 1]], [goals[i], goals[i + 1]]);
      }
      const result = await client.send(tick);
      return tick.request.smoothPaths.map((_, i) => result.smoothPath(i).positions);
    };
  },
  columns(encoded) {
    const { world, pathColumns } = v1.TickRequest.decode(encoded);
    return async () => {
      const tick = new Tick(world);
      tick.addPathColumns(pathColumns[0].starts, pathColumns[0].goals);
      return (await client.send(tick)).pathColumns(0).points;
    };
  },
};

// Node interprets code until it has run often, as it soon has in a game.
await client.createWorld({ world: "warm", grid: { width: 2, height: 1, cells: [0, 0] } });
const warm = new Tick("warm");
warm.addSmoothPath([0.5, 0.5], [1.5, 0.5]);
for (let i = 0; i < 4000; ++i) await client.send(warm);

let prepared;
for await (const line of createInterface({ input: process.stdin })) {
  const [, job, file] = line.match(/^(\w+) (.*)/) ?? [];
  if (job) prepared = JOBS[job](readFileSync(file));
  else await prepared?.();
  console.log();
}
client.close();
