// What a page of another origin can do to a server on loopback, in a real browser: nothing.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { startServer } from "../harness/server.js";
import { launchBrowser, post } from "./browser.js";

const WORLD = JSON.stringify({ grid: { width: 1, height: 1, cells: [0] }, world: "a=b" });

test("another origin neither calls nor reads", async (t) => {
  const { httpAddress, stop } = await startServer();
  t.after(stop);
  const site = createServer((_, reply) => reply.end("<p>Another site</p>")).listen(0, "127.0.0.1");
  t.after(() => site.close());
  await once(site, "listening");
  const browser = await launchBrowser("--host-resolver-rules=MAP site.test 127.0.0.1");
  t.after(() => browser.close());
  const page = await browser.newPage();

  await page.goto(`http://127.0.0.1:${/** @type {{ port: number }} */ (site.address()).port}/`);
  const outcomes = await page.evaluate(
    async ([server, body]) => {
      const url = `${server}/v1/CreateWorld`;
      const attempts = await Promise.allSettled([
        fetch(url, { method: "POST", body, headers: { "Content-Type": "application/json" } }),
        fetch(url, { method: "POST", body: new Blob([body]), mode: "no-cors" }),
        fetch(url, {
          method: "POST",
          body: new Blob([body]),
          mode: "no-cors",
          referrerPolicy: "no-referrer",
        }),
        fetch(`${server}/metrics`),
      ]);
      const [name, value] = body.split("=");
      const form = Object.assign(document.createElement("form"), {
        action: url,
        method: "POST",
        enctype: "text/plain",
      });
      form.append(Object.assign(document.createElement("input"), { name, value }));
      document.body.append(form);
      return attempts.map(({ status }) => status);
    },
    [`http://${httpAddress}`, WORLD],
  );
  assert.deepEqual(outcomes, Array(4).fill("rejected"));
  const posted = page.waitForResponse(/CreateWorld/);
  await page.press("input", "Enter");
  assert.equal((await posted).status(), 403);

  // As if the site had pointed its own name at the server.
  const rebound = await browser.newPage();
  await rebound.goto(`http://${httpAddress.replace("127.0.0.1", "site.test")}/healthz`);
  const statuses = await rebound.evaluate(async (body) => {
    const replies = [
      fetch("/v1/CreateWorld", { method: "POST", body: new Blob([body]) }),
      fetch("/metrics"),
    ];
    return (await Promise.all(replies)).map(({ status }) => status);
  }, WORLD);
  assert.deepEqual(statuses, [403, 403]);
  assert.deepEqual(await post(httpAddress, "ListWorlds", {}), {});
  await post(httpAddress, "CreateWorld", JSON.parse(WORLD)); // The request itself was good.
});
