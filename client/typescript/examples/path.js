import { Client, Tick } from "wend-client";

const [map, address] = process.argv.slice(2);
using client = new Client({ address });
const { world } = await client.load(map, { replace: true });
const tick = new Tick(world.name);
tick.addSmoothPath([1.5, 1.5], [10.5, 1.5]);
const path = (await client.send(tick)).smoothPath(0);
console.log(`cost ${path.cost.toFixed(3)} through`, path.positions);
