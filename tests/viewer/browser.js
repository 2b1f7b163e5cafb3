// The viewer in headless Chromium, worked as a person would work it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const PATIENCE = 60_000;

/** Finds `chromium` on PATH, unless CHROMIUM names another. @param {string[]} args */
export function launchBrowser(...args) {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--no-proxy-server", ...args] });
}

/** Waits until `check` stops throwing. @param {() => Promise<unknown>} check */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE; ; await sleep(40)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** A call such as a game makes. @param {string} address @param {string} method @param {object} request */
export async function post(address, method, request) {
  const response = await fetch(`http://${address}/v1/${method}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  });
  const reply = await response.json();
  assert.ok(response.ok, reply.message);
  return reply;
}

/** One tab. Places on its stage are given in the world's units, as seen from above. */
export class Tab {
  /** @type {string[]} Script errors, breaches of the page's policy, and requests to elsewhere. */
  faults = [];

  /** @param {import("playwright-core").Page} page @param {string} address */
  constructor(page, address) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => this.faults.push(String(error.stack)));
    page.on(
      "console",
      (line) => /Content Security|Trusted/.test(line.text()) && this.faults.push(line.text()),
    );
    page.on(
      "request",
      (request) => new URL(request.url()).host === address || this.faults.push(request.url()),
    );
  }

  /** @param {import("playwright-core").Browser} browser @param {string} address @param {string} world */
  static async open(browser, address, world) {
    const tab = new Tab(await browser.newPage({ viewport: { width: 1280, height: 760 } }), address);
    await tab.page.goto(`http://${address}/#${new URLSearchParams({ world })}`);
    return tab;
  }

  /** Waits until an element's text matches. @param {string} selector @param {RegExp} pattern */
  says(selector, pattern) {
    return eventually(async () => assert.match(await this.page.innerText(selector), pattern));
  }

  /** Where a place is in the window, and its colour. @param {number[]} place */
  look(place) {
    return this.page.evaluate(async ([u, v]) => {
      const { stage } = await import(new URL("main.js", location.href).href);
      const { camera } = stage.session.scene;
      const [x, y] = [camera.x(u), camera.y(v)];
      const { left, top } = stage.canvas.getBoundingClientRect();
      const colour = [...stage.context.getImageData(x, y, 1, 1).data.slice(0, 3)];
      return { x: left + x, y: top + y, colour };
    }, place);
  }

  /** Waits until a place has a colour. @param {number[]} place @param {number[]} colour */
  shows(place, colour) {
    return eventually(async () => assert.deepEqual((await this.look(place)).colour, colour));
  }

  /** @param {number[]} place */
  async point(place) {
    const { x, y } = await this.look(place);
    await this.page.mouse.move(x, y);
  }

  /** A drag through the places, or a click on the only one. @param {number[][]} places */
  async press(...places) {
    await this.point(places[0]);
    await this.page.mouse.down();
    for (const place of places.slice(1)) await this.point(place);
    await this.page.mouse.up();
  }

  /** @param {number[]} start @param {number[]} goal */
  async route(start, goal) {
    await this.says("#smooth", /in the server/);
    await this.page.keyboard.down("Shift");
    await this.press(start);
    await this.page.keyboard.up("Shift");
    await this.press(goal);
  }

  /** @param {string} group The id of a group of buttons. @param {string} label */
  pick(group, label) {
    return this.page.locator(`#${group}`).getByText(label, { exact: true }).click();
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }
}
