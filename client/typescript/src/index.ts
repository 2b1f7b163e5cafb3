export { status as Status } from "@grpc/grpc-js";
export { Client, type LoadOptions } from "./client.js";
export { type Options, routeOf, type Tls, WendError } from "./connection.js";
export { readMap } from "./files.js";
export * as v1 from "./generated/index.wend.v1.js";
export { Path, PathColumns, TickResult } from "./result.js";
export { TickStream } from "./stream.js";
export { type Position, Tick } from "./tick.js";
