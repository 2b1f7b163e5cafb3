// Calls to one server, with the token, the routing header, deadlines and retries.
import { isIP } from "node:net";
import { PassThrough } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { checkServerIdentity } from "node:tls";
import * as grpc from "@grpc/grpc-js";
import { type Method, methods, type UnaryMethod } from "./methods.js";

/** Each is the content of a PEM file. */
export interface Tls {
  /** Default: Node's own. */
  rootCertificates?: Buffer;
  /** With `privateKey`, for a server that asks who is calling. */
  certificateChain?: Buffer;
  privateKey?: Buffer;
}

export interface Options {
  /** Default 127.0.0.1:7470. */
  address?: string;
  /** Sent as a bearer token, unless it is empty. */
  token?: string;
  /** Default: plain text. */
  tls?: Tls;
  /** The deadline of a call that gives none. It covers retries. Default 30,000. */
  timeoutMs?: number;
  /** How long a call is sent again while the server is UNAVAILABLE. Default 5,000. */
  retryForMs?: number;
}

/** A call failed as a whole. The status is the server's, as the API describes it, or gRPC's. */
export class WendError extends Error {
  override readonly name = "WendError";

  constructor(
    readonly code: grpc.status,
    readonly details: string,
  ) {
    super(`${grpc.status[code]}: ${details}`);
  }
}

// The far end cancels a call when its server dies behind a proxy, or is just shutting down.
function errorOf({ code, details }: grpc.StatusObject): WendError {
  return new WendError(code === grpc.status.CANCELLED ? grpc.status.UNAVAILABLE : code, details);
}

/** The `wend-route` header, on which a load balancer hashes: the name up to its first `/`. */
export function routeOf(world: string): string {
  const escaped = (text: string) =>
    Buffer.from(text).toString("hex").toUpperCase().replace(/../g, "%$&");
  return world.split("/", 1)[0].replace(/[^!-~]+/g, escaped);
}

const CHANNEL_OPTIONS: grpc.ChannelOptions = {
  "grpc.max_receive_message_length": -1,
  "grpc.enable_http_proxy": 0,
  "grpc.enable_channelz": 0,
  "grpc.enable_retries": 0,
  "grpc.initial_reconnect_backoff_ms": 100,
  "grpc.max_reconnect_backoff_ms": 1000,
  "grpc.keepalive_time_ms": 20_000, // The server allows a ping every 10 s.
  "grpc-node.flow_control_window": 4 << 20, // With HTTP/2's 64 KiB, a batch takes several trips.
};

// HOST:PORT, perhaps after one of gRPC's schemes.
const TARGET = /^((dns|ipv4|ipv6):(\/\/[^/]*\/)?)?\[?(?<host>.*?)\]?(:\d+)?$/;

function openChannel(address: string, tls?: Tls): grpc.Client {
  if (!tls) return new grpc.Client(address, grpc.credentials.createInsecure(), CHANNEL_OPTIONS);
  const pems = [tls.rootCertificates, tls.privateKey, tls.certificateChain] as const;
  const host = TARGET.exec(address)?.groups?.host ?? "";
  if (!isIP(host))
    return new grpc.Client(address, grpc.credentials.createSsl(...pems), CHANNEL_OPTIONS);
  // grpc-js always sends a server name, and Node refuses an IP address as one. So a stand-in is
  // sent, and the certificate is held to the address.
  const credentials = grpc.credentials.createSsl(...pems, {
    checkServerIdentity: (_, certificate) => checkServerIdentity(host, certificate),
  });
  const standIn = { "grpc.ssl_target_name_override": "wend.invalid" };
  return new grpc.Client(address, credentials, { ...CHANNEL_OPTIONS, ...standIn });
}

// A call that failed may have been carried out all the same. Making or deleting a world a second
// time would then report a false error.
const UNSAFE_TO_REPEAT: Method[] = ["createWorld", "deleteWorld"];

const pathOf = (method: Method) => `/wend.v1.NavigationService/${methods[method].name}`;
const unchanged = (bytes: Buffer) => bytes;

/** A deadline is a reading of Date.now. It carries encoded messages, so a retry sends the same. */
export class Connection {
  readonly #channel: grpc.Client;
  readonly #streams = new Set<grpc.Call>();
  readonly #token: string;
  readonly #timeoutMs: number;
  readonly #retryForMs: number;

  constructor({ address, token = "", tls, timeoutMs = 30_000, retryForMs = 5000 }: Options) {
    if (/[^ -~]/.test(token)) {
      throw new TypeError("the token must be printable ASCII, with no line end");
    }
    this.#channel = openChannel(address ?? "127.0.0.1:7470", tls);
    this.#token = token;
    this.#timeoutMs = timeoutMs;
    this.#retryForMs = retryForMs;
  }

  close(): void {
    for (const stream of this.#streams) stream.cancel();
    this.#channel.close();
  }

  deadline(timeoutMs = this.#timeoutMs): number {
    return Date.now() + timeoutMs;
  }

  async call(
    method: UnaryMethod,
    world: string,
    request: Buffer,
    deadline: number,
  ): Promise<Buffer> {
    const attempt = () =>
      new Promise<Buffer>((resolve, reject) => {
        this.#channel.makeUnaryRequest(
          pathOf(method),
          unchanged,
          unchanged,
          request,
          this.#headers(world),
          { deadline },
          (error, reply) => (error ? reject(errorOf(error)) : resolve(reply as Buffer)),
        );
      });
    if (!UNSAFE_TO_REPEAT.includes(method)) return this.retry(attempt, deadline);
    await this.waitForServer(deadline);
    return attempt();
  }

  openStream(method: Method, world: string, deadline = Infinity) {
    const call = this.#channel.makeBidiStreamRequest(
      pathOf(method),
      unchanged,
      unchanged,
      this.#headers(world),
      { deadline },
    );
    this.#streams.add(call);
    call.on("status", () => this.#streams.delete(call));
    const ending = new Promise<grpc.StatusObject>((resolve) => call.on("status", resolve));
    // The status says the same, and the stream's own iterator would miss an error between reads.
    call.on("error", () => {});
    return {
      call,
      replies: repliesOf(call.pipe(new PassThrough({ objectMode: true })), ending),
    };
  }

  /** Calls `attempt` again for as long as the server is UNAVAILABLE and there is time. */
  async retry<T>(attempt: () => Promise<T>, deadline: number): Promise<T> {
    const lastTry = this.#lastTry(deadline);
    for (let longestMs = 10; ; longestMs = Math.min(2 * longestMs, 500)) {
      try {
        return await attempt();
      } catch (error) {
        // A random wait keeps callers that were refused together from coming back together.
        const waitMs = (longestMs * (1 + Math.random())) / 2;
        const passing = error instanceof WendError && error.code === grpc.status.UNAVAILABLE;
        if (!passing || Date.now() + waitMs >= lastTry) throw error;
        await sleep(waitMs);
      }
    }
  }

  /** What cannot be tried twice waits instead for a server that is still starting. */
  waitForServer(deadline: number): Promise<unknown> {
    return new Promise((resolve) => this.#channel.waitForReady(this.#lastTry(deadline), resolve));
  }

  #lastTry(deadline: number): number {
    return Math.min(deadline, Date.now() + this.#retryForMs);
  }

  #headers(world: string): grpc.Metadata {
    const headers = new grpc.Metadata();
    const route = routeOf(world);
    if (this.#token) headers.set("authorization", `Bearer ${this.#token}`);
    if (route) headers.set("wend-route", route);
    return headers;
  }
}

async function* repliesOf(replies: AsyncIterable<Buffer>, ending: Promise<grpc.StatusObject>) {
  yield* replies;
  const status = await ending;
  if (status.code !== grpc.status.OK) throw errorOf(status);
}
