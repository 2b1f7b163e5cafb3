// Calls to the server that served the page.
import { ask, byId, inputById } from "./dom.js";

/** @import { Replies } from "./messages.js" */

export const NOT_FOUND = 5;
export const ALREADY_EXISTS = 6;

export class Refusal extends Error {
  /** @param {{ code: number, message: string }} status */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** @param {unknown} error @param {number} code */
export const refusedAs = (error, code) => error instanceof Refusal && error.code === code;

/** @type {Promise<void> | undefined} */
let asking;

/** The token lasts as long as the tab, and is never in an address. @param {string | null} refused */
async function askForToken(refused) {
  byId("token-cause").textContent = refused
    ? "That token is wrong."
    : "It is the server's --token, or in the file that its log names.";
  await ask("token-dialog");
  sessionStorage.setItem("token", inputById("token").value.trim());
  inputById("token").value = "";
  asking = undefined;
}

/**
 * Makes a call, and asks for the token if the server wants one.
 * @template {keyof Replies} Method
 * @param {Method} method
 * @param {object} request
 * @param {{ keepalive?: boolean }} options With `keepalive` the call outlives the page.
 * @returns {Promise<Replies[Method] & { milliseconds: number }>} With the time that the server took.
 */
export async function call(method, request, options = {}) {
  const token = sessionStorage.getItem("token");
  const response = await fetch(`v1/${method}`, {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify(request),
    ...options,
  }).catch(() => Promise.reject(new Error("The server does not answer.")));
  const reply = await response.json();
  const milliseconds = Number(response.headers.get("Server-Timing")?.split("=")[1]);
  if (response.ok) return { ...reply, milliseconds };
  if (response.status !== 401) throw new Refusal(reply);
  if (token === sessionStorage.getItem("token")) asking ??= askForToken(token);
  await asking;
  return call(method, request, options);
}
