import { status } from "@grpc/grpc-js";
import { type Connection, WendError } from "./connection.js";
import * as v1 from "./generated/index.wend.v1.js";
import { encode } from "./methods.js";
import { TickResult } from "./result.js";
import { type Tick, withRequestId } from "./tick.js";
import { takeField } from "./wire.js";

const TICK = 1; // The number of StreamTicksResponse.tick.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Sends ticks as Client.send does, but in order, on one stream that is opened again whenever it is
 * lost. It is routed by the world of the tick that opens it.
 */
export class TickStream {
  readonly #connection: Connection;
  #open?: ReturnType<Connection["openStream"]>;
  #earlier: Promise<unknown> = Promise.resolve();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async send(tick: Tick, timeoutMs?: number): Promise<TickResult> {
    const { world } = tick.request;
    const request = encode(v1.StreamTicksRequest, { tick: withRequestId(tick.request) });
    const deadline = this.#connection.deadline(timeoutMs);
    const result = this.#earlier.then(() =>
      this.#connection.retry(() => this.#attempt(world, request, deadline), deadline),
    );
    this.#earlier = result.catch(() => {});
    return result;
  }

  /** Ends the stream once its ticks are answered. */
  async close(): Promise<void> {
    await this.#earlier;
    this.#open?.call.end();
    this.#open = undefined;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #attempt(world: string, request: Buffer, deadline: number): Promise<TickResult> {
    const { values, rest } = takeField(await this.#exchange(world, request, deadline), TICK);
    const { refusal } = v1.StreamTicksResponse.decode(rest);
    if (refusal) throw new WendError(refusal.code, refusal.message);
    return new TickResult(values[0]);
  }

  async #exchange(world: string, request: Buffer, deadline: number) {
    this.#open ??= this.#connection.openStream("streamTicks", world);
    const { call, replies } = this.#open;
    // Cancelling keeps a late answer from being taken for the next tick's.
    let late = false;
    const timer = setTimeout(
      () => {
        late = true;
        call.cancel();
      },
      Math.max(0, Math.min(deadline - Date.now(), LONGEST_TIMER_MS)),
    );
    try {
      call.write(request);
      const reply = await replies.next();
      if (reply.done || late)
        throw new WendError(status.UNAVAILABLE, "the server ended the stream");
      return reply.value;
    } catch (error) {
      this.#open = undefined;
      throw late
        ? new WendError(status.DEADLINE_EXCEEDED, "the tick was not answered in time")
        : error;
    } finally {
      clearTimeout(timer);
    }
  }
}
