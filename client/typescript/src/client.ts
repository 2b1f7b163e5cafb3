import { parse } from "node:path";
import { Readable, type Writable } from "node:stream";
import { Connection, type Options } from "./connection.js";
import { readMap } from "./files.js";
import * as v1 from "./generated/index.wend.v1.js";
import {
  decodeReply,
  encode,
  encodeRequest,
  type Reply,
  type Request,
  type UnaryMethod,
} from "./methods.js";
import { TickResult } from "./result.js";
import { TickStream } from "./stream.js";
import { type Tick, withRequestId } from "./tick.js";

/** With the fields of CreateWorldRequest. The world is by default named after the map. */
export type LoadOptions = Request<"createWorld"> & {
  /** Is told what share of a bake is done. */
  onBaked?: (share: number) => void;
  /** Default 600,000. */
  timeoutMs?: number;
};

const PART_BYTES = 1 << 20;

function* uploadParts(create: v1.CreateWorldRequest, files: v1.File[]): Generator<Buffer> {
  yield encode(v1.UploadWorldRequest, { create });
  for (const { name, content } of files) {
    for (let sent = 0; sent === 0 || sent < content.length; sent += PART_BYTES) {
      const file = { name: sent ? "" : name, content: content.subarray(sent, sent + PART_BYTES) };
      yield encode(v1.UploadWorldRequest, { file });
    }
  }
}

/**
 * A game's handle on a Wend server. It holds no navigation logic. The connection is made on the
 * first call, and again whenever it is lost. A call that fails rejects with WendError.
 */
export class Client {
  readonly #connection: Connection;

  constructor(options: Options = {}) {
    this.#connection = new Connection(options);
  }

  close(): void {
    this.#connection.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  /**
   * Each send gets a new `requestId` unless the tick has one, so retries change nothing twice. Ticks
   * in flight together may arrive in any order, so await one that edits.
   */
  async send(tick: Tick, timeoutMs?: number): Promise<TickResult> {
    const request = encode(v1.TickRequest, withRequestId(tick.request));
    const deadline = this.#connection.deadline(timeoutMs);
    return new TickResult(
      await this.#connection.call("tick", tick.request.world, request, deadline),
    );
  }

  stream(): TickStream {
    return new TickStream(this.#connection);
  }

  /** Any unary method of the API, as in `call("getGround", { world })`. */
  async call<M extends UnaryMethod>(
    method: M,
    request: Request<M>,
    timeoutMs?: number,
  ): Promise<Reply<M>> {
    const fields: Request<M> & { world?: string; requestId?: string } = request;
    const bytes = encodeRequest(method, method === "tick" ? withRequestId(fields) : fields);
    const deadline = this.#connection.deadline(timeoutMs);
    const reply = await this.#connection.call(method, fields.world ?? "", bytes, deadline);
    return decodeReply(method, reply);
  }

  /** Makes a world from a map and the files that it refers to. */
  async load(
    path: string,
    options: LoadOptions = {},
  ): Promise<{ world: v1.World; notes: string[] }> {
    const { onBaked, timeoutMs = 600_000, ...fields } = options;
    const create = v1.CreateWorldRequest.create(fields);
    create.world ||= parse(path).name;
    const files = await readMap(path);
    const deadline = this.#connection.deadline(timeoutMs);
    await this.#connection.waitForServer(deadline);
    const { call, replies } = this.#connection.openStream("uploadWorld", create.world, deadline);
    Readable.from(uploadParts(create, files)).pipe(call as Writable);
    let created = v1.CreateWorldResponse.create();
    for await (const reply of replies) {
      const news = v1.UploadWorldResponse.decode(reply);
      if (news.baked !== undefined) onBaked?.(news.baked);
      created = news.created ?? created;
    }
    return { world: created.world as v1.World, notes: created.notes };
  }

  async createWorld(request: Request<"createWorld">, timeoutMs?: number): Promise<v1.World> {
    return (await this.call("createWorld", request, timeoutMs)).world as v1.World;
  }

  copyWorld(source: string, name: string, fields?: Request<"createWorld">): Promise<v1.World> {
    return this.createWorld({ ...fields, world: name, copyOf: source });
  }

  async getWorld(name: string): Promise<v1.World> {
    return (await this.call("getWorld", { world: name })).world as v1.World;
  }

  async listWorlds(prefix = ""): Promise<v1.World[]> {
    const worlds: v1.World[] = [];
    let pageToken = "";
    do {
      const page = await this.call("listWorlds", { prefix, pageToken });
      worlds.push(...page.worlds);
      pageToken = page.nextPageToken;
    } while (pageToken);
    return worlds;
  }

  async deleteWorld(name: string): Promise<void> {
    await this.call("deleteWorld", { world: name });
  }
}
