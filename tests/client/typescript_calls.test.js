// How the TypeScript client calls: its headers, retries and deadlines.
import assert from "node:assert/strict";
import { test } from "node:test";
import { promisify } from "node:util";
import * as grpc from "@grpc/grpc-js";
import { Client, Status, Tick, v1 } from "wend-client";

/** @import { TestContext } from "node:test" */

const STALL = -1;

/** Stands in for a server that misbehaves on cue: each tick takes the next step of `script`. */
class ScriptedServer {
  /** @type {number[]} */ script = [];
  /** @type {string[]} */ ids = [];
  headers = new grpc.Metadata();
  #server = new grpc.Server();

  constructor() {
    this.#serve("Tick", "unary", this.#unary);
    this.#serve("DeleteWorld", "unary", this.#unary);
    this.#serve("StreamTicks", "bidi", this.#stream);
  }

  /** @type {(t: TestContext, retryForMs: number) => Promise<Client>} */
  connect = async (t, retryForMs) => {
    const bind = promisify(this.#server.bindAsync.bind(this.#server));
    const port = await bind("127.0.0.1:0", grpc.ServerCredentials.createInsecure());
    const client = new Client({ address: `127.0.0.1:${port}`, token: "secret", retryForMs });
    t.after(() => this.#server.forceShutdown());
    t.after(() => client.close());
    return client;
  };

  /**
   * @param {string} method
   * @param {string} type
   * @param {grpc.UntypedHandleCall} handler
   */
  #serve(method, type, handler) {
    const same = (/** @type {Buffer} */ bytes) => bytes;
    this.#server.register(`/wend.v1.NavigationService/${method}`, handler, same, same, type);
  }

  /** @type {(headers: grpc.Metadata, tick?: v1.TickRequest) => number | undefined} */
  #next = (headers, tick) => {
    this.headers = headers;
    this.ids.push(tick?.requestId ?? "");
    return this.script[0] === STALL ? STALL : this.script.shift();
  };

  /** @type {grpc.handleUnaryCall<Buffer, Buffer>} */
  #unary = (call, reply) => {
    const code = this.#next(call.metadata, v1.TickRequest.decode(call.request));
    if (code !== STALL) reply(code ? { code, details: "on cue" } : null, Buffer.alloc(0));
  };

  /** @type {grpc.handleBidiStreamingCall<Buffer, Buffer>} */
  #stream = (call) => {
    const empty = v1.StreamTicksResponse.encode({ tick: v1.TickResponse.create() }).finish();
    call.on("data", (bytes) => {
      const code = this.#next(call.metadata, v1.StreamTicksRequest.decode(bytes).tick);
      if (!code) call.write(Buffer.from(empty));
      else if (code !== STALL) call.emit("error", { code, details: "on cue" });
    });
  };
}

for (const way of ["call", "stream"]) {
  const start = async (/** @type {TestContext} */ t) => {
    const server = new ScriptedServer();
    const client = await server.connect(t, 60_000);
    return { server, sender: way === "call" ? client : client.stream() };
  };

  test(`a retry of a ${way} keeps its id and its headers`, async (t) => {
    const { server, sender } = await start(t);
    server.script = [Status.UNAVAILABLE, Status.UNAVAILABLE];
    await sender.send(new Tick("été 1/match"));
    await sender.send(new Tick("été 1/match"));
    const sameAsFirst = server.ids.map((id) => id === server.ids[0]);
    assert.deepEqual(sameAsFirst, [true, true, true, false]);
    assert.deepEqual(server.headers.get("wend-route"), ["%C3%A9t%C3%A9%201"]);
    assert.deepEqual(server.headers.get("authorization"), ["Bearer secret"]);
  });

  test(`other failures of a ${way} are not retried`, async (t) => {
    const { server, sender } = await start(t);
    server.script = [Status.ABORTED];
    await assert.rejects(sender.send(new Tick("yard")), /ABORTED: on cue/);
  });

  test(`a deadline ends one tick of a ${way} alone`, async (t) => {
    const { server, sender } = await start(t);
    server.script = [STALL];
    await assert.rejects(sender.send(new Tick("yard"), 100), { code: Status.DEADLINE_EXCEEDED });
    server.script = [];
    assert.equal((await sender.send(new Tick("yard"))).version, 0n);
  });
}

test("deleting is not retried, and retries end", async (t) => {
  const server = new ScriptedServer();
  const client = await server.connect(t, 100);
  server.script = Array(1000).fill(Status.UNAVAILABLE);
  await assert.rejects(client.deleteWorld("yard"), { code: Status.UNAVAILABLE });
  assert.equal(server.ids.length, 1);
  await assert.rejects(client.send(new Tick("yard")), { code: Status.UNAVAILABLE });
});
