// The real wend-server, for tests in JavaScript.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");
export const PROGRAMS = process.env.WEND_PROGRAMS ?? join(ROOT, "build/bin");

/**
 * Starts a server with no store, on free loopback ports.
 * @param {string[]} flags
 * @returns {Promise<{ address: string, httpAddress: string, stop: () => Promise<unknown> }>}
 */
export function startServer(...flags) {
  const loopback = ["--listen=127.0.0.1:0", "--http_listen=127.0.0.1:0", "--store=none"];
  const child = spawn(join(PROGRAMS, "wend-server"), [...loopback, ...flags], {
    env: {},
    stdio: ["ignore", "ignore", "pipe"],
  });
  const stop = () => (child.kill("SIGKILL") ? once(child, "exit") : Promise.resolve());
  return new Promise((resolve, reject) => {
    let log = "";
    child.on("error", reject);
    child.on("close", () => reject(new Error(`the server did not start:\n${log}`)));
    child.stderr.on("data", (text) => {
      log += text;
      const listening = /listening grpc=(\S+) http=(\S+)\s/.exec(log);
      if (listening) resolve({ address: listening[1], httpAddress: listening[2], stop });
    });
  });
}
