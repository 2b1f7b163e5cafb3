import { AgentsLayer } from "./agents_layer.js";
import { call, NOT_FOUND, refusedAs } from "./api.js";
import { Brush } from "./brush.js";
import { choices, notify } from "./dom.js";
import { GraphLayer } from "./graph_layer.js";
import { GroundLayer } from "./ground_layer.js";
import { LayoutLayer } from "./layout_layer.js";
import { RouteLayer } from "./route_layer.js";
import { Scene } from "./scene.js";
import { Scratch } from "./scratch.js";
import { Squad } from "./squad.js";
import { coalesced, repeat } from "./tasks.js";

/** @import { Pen } from "./pen.js" */

/** One open world: its layers, and its scratch copy if it has one. */
export class Session {
  /** @type {{ scratch: Scratch, brush: Brush, squad: Squad } | undefined} */
  editor;
  /** @type {Promise<void> | undefined} */
  #copying;

  /** @param {string} name */
  static async open(name) {
    const { world } = await call("GetWorld", { world: name });
    const nowhere = { min: {}, max: {} };
    const { floors = [] } = await call("GetLayout", {
      world: name,
      window: nowhere,
      withFloors: true,
    });
    return new Session(new Scene(world, floors));
  }

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.original = scene.name;
    this.ground = new GroundLayer(scene);
    this.layout = new LayoutLayer(scene);
    this.graph = new GraphLayer(scene);
    this.route = new RouteLayer(scene);
    this.agents = new AgentsLayer(scene);
    this.check = coalesced(() => this.#check());
    scene.on(["discard"], this.check);
    // Any call renews a lease, so a hidden tab keeps only its own copy alive.
    repeat(
      () => 1000,
      async () => (document.hidden && !this.editor) || this.check(),
      scene.closed,
    );
  }

  /** Follows what the game, or the brush, does to the world. */
  async #check() {
    const { scene } = this;
    const { name, world: before } = scene;
    const reply = await scene.call("GetWorld").catch((error) => {
      if (!refusedAs(error, NOT_FOUND)) throw error;
    });
    if (name !== scene.name || scene.closed.aborted) return;
    if (!reply) {
      notify(this.editor ? "The scratch copy has expired." : "This world has been deleted.");
      return this.discard();
    }
    scene.world = reply.world;
    const edited = reply.world.name !== before.name || reply.world.version !== before.version;
    if (edited) scene.tell("world");
    else if (reply.world.placeCount) this.layout.refresh(); // Slots change hands within a version.
    scene.tell("news");
  }

  /** Switches to a scratch copy, with units where the world's agents stand. */
  edit() {
    this.#copying ??= this.#copy().catch((error) => {
      this.discard();
      throw error;
    });
    return this.#copying;
  }

  async #copy() {
    const { scene } = this;
    const scratch = await Scratch.of(this.original);
    if (scene.closed.aborted) return scratch.discard();
    const squad = new Squad(scene, scratch, this.agents);
    this.editor = { scratch, squad, brush: new Brush(scene, scratch, this.check) };
    scene.name = scratch.world.name;
    await squad.enlist([...this.agents.agents.values()]);
    await this.check();
  }

  /** Deletes the scratch copy, and goes back to the original. */
  discard() {
    this.#copying = undefined;
    if (!this.editor) return;
    this.editor.squad.dismiss();
    this.editor.scratch.discard();
    this.editor = undefined;
    this.scene.name = this.original;
    this.scene.tell("discard");
  }

  /** @param {Pen} pen */
  draw(pen) {
    const shown = choices("shown");
    this.ground.draw(pen);
    this.editor?.brush.draw(pen);
    this.layout.draw(pen, shown);
    this.graph.draw(pen);
    this.editor?.squad.draw(pen);
    if (shown.has("agents")) this.agents.draw(pen, this.editor?.squad.selected ?? new Set());
    if (shown.has("places")) this.layout.drawNames(pen);
    this.route.draw(pen);
  }

  close() {
    this.scene.close();
    this.discard();
  }
}
