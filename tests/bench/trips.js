// What the turns in JavaScript of clients_bench.cc share.
import { readFileSync } from "node:fs";

const COLUMN = 2 * 1000;

/** @param {ArrayLike<number>} numbers As JSON gives them, each is only near its 32-bit float. */
export function total(numbers) {
  let sum = 0;
  for (let i = 0; i < numbers.length; ++i) sum += Math.fround(numbers[i]);
  return sum;
}

/**
 * Asks for each batch of ends in the file. Prints the median time, and the sum of all points.
 * @param {string} file
 * @param {(starts: Float32Array, goals: Float32Array) => Promise<number>} ask Gives a batch's sum.
 */
export async function timeTrips(file, ask) {
  const ends = new Float32Array(new Uint8Array(readFileSync(file)).buffer);
  const times = [];
  let sum = 0;
  for (let at = 0; at < ends.length; at += 2 * COLUMN) {
    const began = performance.now();
    sum += await ask(ends.subarray(at, at + COLUMN), ends.subarray(at + COLUMN, at + 2 * COLUMN));
    times.push((performance.now() - began) / 1000);
  }
  console.log(`${times.sort((a, b) => a - b)[times.length >> 1]} ${sum}`);
}
