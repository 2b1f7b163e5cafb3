import * as v1 from "./generated/index.wend.v1.js";
import { floatsIn, takeField } from "./wire.js";

// The numbers of TickResponse.path_columns and PathColumns.points.
const PATH_COLUMNS = 50;
const POINTS = 4;

function positionsIn(numbers: ArrayLike<number>, begin: number, end: number, dimensions: number) {
  const positions: number[][] = [];
  for (let i = begin; i < end; i += dimensions) {
    const [x, y] = [numbers[i], numbers[i + 1]];
    positions.push(dimensions === 2 ? [x, y] : [x, y, numbers[i + 2]]);
  }
  return positions;
}

function itemAt<T>(list: T[], index: number): T {
  if (index in list) return list[index];
  throw new RangeError(`there is no answer ${index} among ${list.length}`);
}

/** One answer. `message` has the rest of it, such as its links or its error. */
export class Path {
  constructor(
    readonly message: v1.Path,
    readonly dimensions: number,
  ) {}

  get found(): boolean {
    return this.message.outcome === v1.Outcome.FOUND;
  }

  get cost(): number {
    return this.message.cost;
  }

  get positions(): number[][] {
    return positionsIn(this.message.points, 0, this.message.points.length, this.dimensions);
  }
}

/** Many answers, a row each. */
export class PathColumns {
  /** Of all rows. Flat: `dimensions` numbers a point. */
  readonly points: Float32Array;
  /** The other columns, the links and the first error. */
  readonly message: Omit<v1.PathColumns, "points">;

  constructor(
    encoded: Uint8Array,
    readonly dimensions: number,
  ) {
    const { values, rest } = takeField(encoded, POINTS);
    this.points = floatsIn(values[0]);
    this.message = v1.PathColumns.decode(rest);
  }

  get length(): number {
    return this.message.outcomes.length;
  }

  found(row: number): boolean {
    return itemAt(this.message.outcomes, row) === v1.Outcome.FOUND;
  }

  cost(row: number): number {
    return itemAt(this.message.costs, row);
  }

  positions(row: number): number[][] {
    const { dimensions, message } = this;
    const [begin, end] = [itemAt(message.offsets, row), itemAt(message.offsets, row + 1)];
    return positionsIn(this.points, begin * dimensions, end * dimensions, dimensions);
  }
}

/** An index counts the tick's queries of that kind, from 0. */
export class TickResult {
  /** For all else that tick.proto offers. */
  readonly response: Omit<v1.TickResponse, "pathColumns">;
  readonly #columns: PathColumns[];

  constructor(encoded: Uint8Array) {
    const { values, rest } = takeField(encoded, PATH_COLUMNS);
    this.response = v1.TickResponse.decode(rest);
    this.#columns = values.map((value) => new PathColumns(value, this.response.dimensions));
  }

  /** Of the world that the tick's edits made, or else that it found. */
  get version(): bigint {
    return this.response.version;
  }

  path(index: number): Path {
    return this.view(itemAt(this.response.paths, index));
  }

  smoothPath(index: number): Path {
    return this.view(itemAt(this.response.smoothPaths, index));
  }

  /** Throws TypeError if the query as a whole was malformed. */
  pathColumns(index: number): PathColumns {
    const columns = itemAt(this.#columns, index);
    if (columns.message.offsets.length === 0) throw new TypeError(columns.message.error);
    return columns;
  }

  formation(index: number): v1.Formation {
    return itemAt(this.response.formations, index);
  }

  /** For any other path of the response, such as a placement's. */
  view(path: v1.Path): Path {
    return new Path(path, this.response.dimensions);
  }
}
