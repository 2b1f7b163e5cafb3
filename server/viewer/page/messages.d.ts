// The parts of the API's messages that the viewer reads, as JSON. A default value is left out.

export type Point = { x?: number; y?: number; z?: number };
export type Box = { min: Point; max: Point };
export type Area = { name: string; cost?: number; impassable?: boolean };

export interface World {
  name: string;
  version: string;
  kind: "WORLD_KIND_GRID" | "WORLD_KIND_MESH" | "WORLD_KIND_GRAPH";
  dimensions: number;
  bounds: Box;
  areas: Area[];
  upAxis?: "UP_AXIS_Y" | "UP_AXIS_Z";
  settled?: boolean;
  readOnly?: boolean;
  walkableArea?: number;
  defaultRadius?: number;
  cellSize?: number;
  obstacleCount?: number;
  linkCount?: number;
  placeCount?: number;
}

export interface Ground {
  columns?: number;
  rows?: number;
  origin: Point;
  columnStep: Point;
  pixels?: string;
  areas: string[];
}

export interface Shaped {
  circle?: { centre: Point; radius: number; verticalReach?: number };
  polygon?: { corners: Point[]; verticalReach?: number };
}

export type Place = Shaped & { name: string; position: Point; slots?: { positions?: Point[] } };
export type Link = { start: Point; end: Point; oneWay?: boolean };

export interface Layout {
  obstacles?: (Shaped & { walkable?: boolean })[];
  links?: Link[];
  places?: Place[];
  heldSlots?: { position: Point }[];
  floors?: number[];
  truncated?: boolean;
}

export interface SearchGraph {
  nodeCount?: string;
  nodes?: number[];
  nodeAreas?: number[];
  edges?: number[];
  truncated?: boolean;
}

export type Agents = { ids?: string[]; positions?: number[]; radii?: number[]; teams?: number[] };
export type Path = { outcome: string; cost?: number; points?: number[]; error?: string };

export interface Tick {
  smoothPaths?: Path[];
  heights?: { outcome: string; point?: Point }[];
  formations?: { placements?: { position?: Point }[] }[];
  commandErrors?: { error: string }[];
}

export interface Replies {
  CreateWorld: { world: World; notes?: string[] };
  DeleteWorld: object;
  FindPaths: { paths: Path[] };
  FindSmoothPaths: { paths: Path[] };
  GetAgents: Agents;
  GetGround: Ground;
  GetLayout: Layout;
  GetSearchGraph: SearchGraph;
  GetWorld: { world: World };
  ListWorlds: { worlds?: World[]; nextPageToken?: string };
  Tick: Tick;
}
