import { randomUUID } from "node:crypto";
import * as v1 from "./generated/index.wend.v1.js";
import type { Fields } from "./methods.js";

/** [x, y] or [x, y, z], in world units. */
export type Position = ArrayLike<number>;

function point(position: Position): v1.Point {
  if (position.length !== 2 && position.length !== 3) {
    throw new TypeError(`a position has 2 or 3 numbers, not ${position.length}`);
  }
  return { x: position[0], y: position[1], z: position[2] ?? 0 };
}

const box = (min: Position, max: Position): v1.Box => ({ min: point(min), max: point(max) });

function added<T>(list: T[], item: T): T {
  list.push(item);
  return item;
}

// Array.from goes through an iterator, which takes ten times as long.
function copied(numbers: ArrayLike<number>): number[] {
  const copy = new Array<number>(numbers.length);
  for (let i = 0; i < numbers.length; ++i) copy[i] = numbers[i];
  return copy;
}

/** A copy that is safe to repeat. It gets an id unless it has one. */
export function withRequestId<T extends { requestId?: string }>(request: T): T {
  return { ...request, requestId: request.requestId || randomUUID() };
}

/**
 * Gathers what a game has to say and ask in one frame. Each method returns the message that it
 * added, and `fields` set that message's other fields. Answers come back in the order of their
 * queries, a list for each kind.
 */
export class Tick {
  /** For all else that tick.proto offers. */
  readonly request: v1.TickRequest;

  constructor(world: string, fields?: Fields<typeof v1.TickRequest>) {
    this.request = v1.TickRequest.create({ ...fields, world });
  }

  addPath(start: Position, goal: Position, fields?: Fields<typeof v1.PathQuery>): v1.PathQuery {
    return added(this.request.paths, pathQuery(start, goal, fields));
  }

  addSmoothPath(
    start: Position,
    goal: Position,
    fields?: Fields<typeof v1.PathQuery>,
  ): v1.PathQuery {
    return added(this.request.smoothPaths, pathQuery(start, goal, fields));
  }

  /**
   * Asks for a smooth path a row or, with `steps`, a path. The lists are flat, with the world's
   * dimensions. Either may be a single point, which stands for every row.
   */
  addPathColumns(
    starts: ArrayLike<number>,
    goals: ArrayLike<number>,
    fields?: Fields<typeof v1.PathColumnsQuery>,
  ): v1.PathColumnsQuery {
    const query = v1.PathColumnsQuery.create(fields);
    query.starts = copied(starts);
    query.goals = copied(goals);
    return added(this.request.pathColumns, query);
  }

  addFormation(
    units: readonly Position[],
    goal: Position,
    fields?: Fields<typeof v1.FormationQuery>,
  ): v1.FormationQuery {
    const members = units.map((unit) => ({ position: point(unit) }));
    const query = v1.FormationQuery.create({ ...fields, units: members, goal: point(goal) });
    return added(this.request.formations, query);
  }

  // Edits apply in order, all or none, before any query is answered.

  paint(area: string, min: Position, max: Position, fields?: Fields<typeof v1.Paint>): v1.Paint {
    const paint = v1.Paint.create({ ...fields, area, box: box(min, max) });
    this.request.edits.push({ paint });
    return paint;
  }

  addObstacle(
    id: string,
    min: Position,
    max: Position,
    fields?: Fields<typeof v1.Obstacle>,
  ): v1.Obstacle {
    const obstacle = v1.Obstacle.create({ ...fields, id, box: box(min, max) });
    this.request.edits.push({ addObstacle: obstacle });
    return obstacle;
  }

  removeObstacle(id: string): void {
    this.request.edits.push({ removeObstacle: id });
  }

  addLink(id: string, start: Position, end: Position, fields?: Fields<typeof v1.Link>): v1.Link {
    const link = v1.Link.create({ ...fields, id, start: point(start), end: point(end) });
    this.request.edits.push({ addLink: link });
    return link;
  }

  removeLink(id: string): void {
    this.request.edits.push({ removeLink: id });
  }
}

function pathQuery(
  start: Position,
  goal: Position,
  fields?: Fields<typeof v1.PathQuery>,
): v1.PathQuery {
  const query = v1.PathQuery.create(fields);
  query.start = point(start);
  query.goal = point(goal);
  return query;
}
