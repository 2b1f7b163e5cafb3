"""The figures of "Everything else" in docs/performance.md."""

import itertools
import sys

from interfaces import interface_rows
from maps import PLANS
from worlds import copy_rows, world_rows

COLUMNS = {
    "grid": "Grid, 512²",
    "mesh": "Mesh, 5,000 triangles",
    "graph": "Graph, 20,000 nodes",
    "huge_grid": "Grid, 4,096²",
    "huge_mesh": "Mesh, 100,000",
}

# Each has a case and a size of batch.
ROWS = {
    "Load, in ms": ("load", 1),
    "Smooth path before the index": ("smooth_unindexed", 1),
    "Smooth path": ("smooth", 100),
    "The same among 100 obstacles": ("among_obstacles", 100),
    "The same after 200 new links": ("new_links", 100),
    "The same after 20 new teleporters": ("new_teleports", 100),
    "The same while ground is cleared": ("after_clearing", 100),
    "A short path for a new radius": ("new_radius_nearby", 1),
    "Sight within 12 cells": ("sight", 10_000),
    "Flee within 8 cells": ("flee_nearby", 100),
    "Farthest point of the world": ("farthest", 100),
    "Nearest of 100 places": ("nearest_place", 100),
    "A unit of a formation among houses": ("formation_unit", 1000),
    "An obstacle": ("obstacle", 100),
    "A link, among one for every 12 cells or 20,000, and a short path": ("one_of_many_links", 1),
    "A step of a walking agent": ("step_walking", 100),
}

# Each has a row of the survey and a size of batch.
NOTES = {
    "100,000 agents on the 4,096² grid: a step of one": ("huge_grid/step_walking", 100_000),
    "A million nodes: the load": ("huge_graph/load", 1),
    "A million nodes: a path before any index": ("huge_graph/path_unindexed", 1),
    "A million nodes: a path with its index": ("huge_graph/path", 1),
    "A million nodes: an edge, and a short path": ("huge_graph/edge", 1),
    "A million nodes: one of 100 removals, and a short path": ("huge_graph/remove_edge", 100),
    "10,000 copies: making one": ("huge_worlds/copy", 10_000),
    "10,000 copies: editing one": ("huge_worlds/edit", 10_000),
    "One of 10,000 smooth paths by gRPC": ("interface/smooth/grpc", 10_000),
    "The same on a stream": ("interface/smooth/stream", 10_000),
    "The same as JSON messages": ("interface/smooth/http_json", 10_000),
    "The same as JSON columns": ("interface/columns/http_json", 10_000),
}


def _figure(seconds, unit=1e-6):
    """To two digits. A figure that would have taken too long is left blank."""
    return "" if seconds is None else f"{float(f'{seconds / unit:.2g}'):,.10g}"


def _line(*cells):
    print("|", " | ".join(cells), "|")


def print_table(bench):
    cells = [(f"{world}/{case}", batch) for world in COLUMNS for case, batch in ROWS.values()]
    cells += NOTES.values()
    wanted = {name for name, _ in cells}.__contains__

    def batches_of(name, case):
        """The smallest shows whether the others are worth waiting for."""
        return sorted({case.batches[0], *(batch for row, batch in cells if row == name)})

    parts = [world_rows(bench, world, wanted, batches_of) for world in PLANS]
    times = {}
    for name, row in itertools.chain(
        *parts, interface_rows(bench, wanted), copy_rows(bench, wanted)
    ):
        print(name, file=sys.stderr)  # After index_unfinished, a world's figures are too high.
        times[name] = row

    _line("µs for each item", "Batch", *COLUMNS.values())
    print("|---" * (2 + len(COLUMNS)) + "|")
    for title, (case, batch) in ROWS.items():
        seconds = (times.get(f"{world}/{case}", {}).get(batch) for world in COLUMNS)
        _line(title, f"{batch:,}", *(_figure(s, 1e-3 if case == "load" else 1e-6) for s in seconds))
    print()
    for title, (name, batch) in NOTES.items():
        print(f"- {title}: {_figure(times.get(name, {}).get(batch))} µs")
