// The TypeScript client against the real server.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Client, Status, Tick } from "wend-client";
import { ROOT, startServer } from "../harness/server.js";

/** @import { TestContext } from "node:test" */

const WEST = [1.5, 1.5];
const EAST = [10.5, 1.5];

/** @param {TestContext} t */
async function connect(t) {
  const server = await startServer();
  t.after(server.stop);
  const client = new Client({ address: server.address, timeoutMs: 120_000 });
  t.after(() => client.close());
  await client.load(join(ROOT, "maps/yard.tmx"));
  return client;
}

/**
 * A temporary folder with these files.
 * @param {TestContext} t
 * @param {Record<string, string>} files
 */
function folderOf(t, files) {
  const folder = mkdtempSync(join(tmpdir(), "wend-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

function crossing() {
  const tick = new Tick("yard");
  tick.addSmoothPath(WEST, EAST);
  return tick;
}

test("a tick edits and then asks", async (t) => {
  const client = await connect(t);
  const { positions } = (await client.send(crossing())).smoothPath(0);
  assert.deepEqual(positions, [WEST, [4.5, 5.5], [7.5, 5.5], EAST]);

  let tick = crossing();
  tick.addObstacle("cart", [5, 5], [6, 7]);
  tick.addPath(WEST, EAST, { allowPartial: true });
  tick.addFormation([WEST, [2.5, 1.5]], [2.5, 5.5]);
  const result = await client.send(tick);
  assert.equal(result.version, 2n);
  assert.equal(result.smoothPath(0).found, false);
  assert.deepEqual(result.path(0).positions.at(-1), [4.5, 1.5]);
  assert.equal(result.formation(0).placements.length, 2);
  assert.throws(() => result.path(1), RangeError);

  tick = crossing();
  tick.addLink("ladder", WEST, EAST).cost = 2;
  assert.equal((await client.send(tick)).smoothPath(0).cost, 2);

  tick = crossing();
  tick.removeLink("ladder");
  tick.removeObstacle("cart");
  tick.paint("ground", [5, 1], [7, 2]);
  assert.equal((await client.send(tick)).smoothPath(0).cost, 9);
});

test("columns give what a query a row does", async (t) => {
  const client = await connect(t);
  const tick = crossing();
  tick.addPathColumns(new Float32Array([...EAST, ...WEST, 99, 99]), EAST);
  tick.addPathColumns([1, 2, 3], EAST);
  const result = await client.send(tick);
  const columns = result.pathColumns(0);
  assert.equal(columns.length, 3);
  assert.deepEqual(columns.positions(1), result.smoothPath(0).positions);
  assert.deepEqual([columns.cost(1), columns.found(1), columns.found(2)], [13, true, false]);
  assert.throws(() => result.pathColumns(1), /2 numbers a point/);
});

test("worlds are copied, listed and deleted", async (t) => {
  const client = await connect(t);
  await client.copyWorld("yard", "yard/été 1");
  await client.createWorld({ world: "cell", grid: { width: 1, height: 1, cells: [0] } });
  const names = (await client.listWorlds("y")).map((world) => world.name);
  assert.deepEqual(names, ["yard", "yard/été 1"]);
  await client.deleteWorld("cell");
  await assert.rejects(client.getWorld("cell"), { code: Status.NOT_FOUND, message: /cell/ });
});

test("a stream keeps its order, and outlives a refusal", async (t) => {
  const stream = (await connect(t)).stream();
  const tick = new Tick("yard");
  tick.addObstacle("cart", [5, 5], [6, 6]);
  const first = stream.send(tick);
  const refused = assert.rejects(stream.send(new Tick("nowhere")), { code: Status.NOT_FOUND });
  const second = stream.send(tick);
  await Promise.all([refused, stream[Symbol.asyncDispose]()]);
  assert.deepEqual([(await first).version, (await second).version], [2n, 3n]);
});

test("a client's end lets the program end, though a stream was left open", async (t) => {
  const { address, stop } = await startServer(`--worlds_dir=${join(ROOT, "maps")}`);
  t.after(stop);
  const program = `
    import { Client, Tick } from "wend-client";
    using client = new Client({ address: "${address}" });
    console.log((await client.stream().send(new Tick("keep"))).version);`;
  const options = { cwd: ROOT, input: program, timeout: 60_000 };
  assert.equal(execFileSync("node", ["--input-type=module"], options).toString(), "1n\n");
});

test("loading sends parts, reports a bake, and names a fault", async (t) => {
  const client = await connect(t);
  const folder = folderOf(t, {
    "plain.txt": `${".".repeat(1500)}\n`.repeat(1500),
    "floor.obj": "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\n",
    "empty.txt": "",
  });
  assert.equal((await client.load(join(folder, "plain.txt"))).world.walkableArea, 1500 ** 2);
  const onBaked = t.mock.fn();
  assert.equal((await client.load(join(folder, "floor.obj"), { onBaked })).world.dimensions, 3);
  assert.ok(onBaked.mock.callCount() > 0);
  await assert.rejects(client.load(join(folder, "empty.txt")), /INVALID_ARGUMENT: empty.txt/);
});

test("a server with mutual TLS and a token", async (t) => {
  const folder = folderOf(t, {});
  const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  execFileSync(join(ROOT, "tests/harness/certify"), [cert, key]);
  const tls = [`--tls_cert=${cert}`, `--tls_key=${key}`, `--tls_client_ca=${cert}`];
  const { address, stop } = await startServer("--token=a-long-enough-secret", ...tls);
  t.after(stop);

  /** @type {(token: string, ...pems: string[]) => Promise<unknown>} */
  const listWorlds = async (token, ...pems) => {
    const [rootCertificates, certificateChain, privateKey] = pems.map((pem) => readFileSync(pem));
    const tls = { rootCertificates, certificateChain, privateKey };
    using client = new Client({ address, token, tls, retryForMs: 0 });
    return await client.listWorlds();
  };
  assert.deepEqual(await listWorlds("a-long-enough-secret", cert, cert, key), []);
  await assert.rejects(listWorlds("wrong", cert, cert, key), { code: Status.UNAUTHENTICATED });
  await assert.rejects(listWorlds("a-long-enough-secret", cert), { code: Status.UNAVAILABLE });
  await assert.rejects(listWorlds("secret\n"), /line end/);
});

test("a certificate must name the server's address, however that is written", async (t) => {
  const folder = folderOf(t, {});
  const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  execFileSync(join(ROOT, "tests/harness/certify"), [cert, key, "127.0.0.2"]);
  const { address, stop } = await startServer(`--tls_cert=${cert}`, `--tls_key=${key}`);
  t.after(stop);
  const tls = { rootCertificates: readFileSync(cert) };
  for (const scheme of ["", "dns:///", "ipv4:"]) {
    using client = new Client({ address: scheme + address, tls, retryForMs: 0 });
    await assert.rejects(client.listWorlds(), /127\.0\.0\.1 is not in the cert's list/);
  }
});
