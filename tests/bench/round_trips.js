// Node's turn in clients_bench.cc. Prints the median time of a call, and the sum of all points.
import { readFileSync } from "node:fs";
import { Client, Tick } from "wend-client";

const COLUMN = 2 * 1000;

const [address, file] = process.argv.slice(2);
const ends = new Float32Array(new Uint8Array(readFileSync(file)).buffer);
const client = new Client({ address });
// Node interprets gRPC's code until it has run often, as it soon has in a game.
for (let i = 0; i < 2000; ++i) await client.send(new Tick("map"));
const times = [];
let sum = 0;
for (let at = 0; at < ends.length; at += 2 * COLUMN) {
  const began = performance.now();
  const tick = new Tick("map");
  tick.addPathColumns(ends.subarray(at, at + COLUMN), ends.subarray(at + COLUMN, at + 2 * COLUMN));
  sum += total((await client.send(tick)).pathColumns(0).points);
  times.push((performance.now() - began) / 1000);
}
client.close();
console.log(`${times.sort((a, b) => a - b)[times.length >> 1]} ${sum}`);

/** @param {ArrayLike<number>} numbers */
function total(numbers) {
  let sum = 0;
  for (let i = 0; i < numbers.length; ++i) sum += numbers[i];
  return sum;
}
