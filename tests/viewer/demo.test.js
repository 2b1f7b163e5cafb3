import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { PROGRAMS, ROOT } from "../harness/server.js";
import { eventually, post } from "./browser.js";

test("the demo shows routes and timings, then serves a village at work until stopped", async (t) => {
  const demo = spawn(join(ROOT, "client/demo/run"), [PROGRAMS], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => demo.kill());
  let shown = "";
  demo.stdout.on("data", (text) => {
    shown += text;
  });
  await eventually(async () => assert.match(shown, /found: cost.* -> A .*paths a second.*#world/s));
  const [, address, world] = /http:\/\/(\S+)\/#world=(\S+)/.exec(shown) ?? [];

  assert.match(await (await fetch(`http://${address}/`)).text(), /<title>Wend/);
  const { worlds } = await post(address, "ListWorlds", {});
  assert.equal(new Set(worlds.map((/** @type {{ kind: string }} */ { kind }) => kind)).size, 3);
  await eventually(async () => {
    const { states } = await post(address, "GetAgents", { world });
    assert.equal(states.length, 300);
    assert.ok(states.includes("AGENT_STATE_MOVE"));
  });

  demo.kill();
  assert.deepEqual(await once(demo, "exit"), [0, null]);
  await assert.rejects(fetch(`http://${address}/`));
});
