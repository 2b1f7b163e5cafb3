// Node's turn in clients_bench.cc.
import { Client, Tick } from "wend-client";
import { timeTrips, total } from "./trips.js";

const [address, file] = process.argv.slice(2);
const client = new Client({ address });
// Node interprets gRPC's code until it has run often, as it soon has in a game.
for (let i = 0; i < 2000; ++i) await client.send(new Tick("map"));
await timeTrips(file, async (starts, goals) => {
  const tick = new Tick("map");
  tick.addPathColumns(starts, goals);
  return total((await client.send(tick)).pathColumns(0).points);
});
client.close();
