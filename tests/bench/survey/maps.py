"""Seeded worlds of every kind and size, all drawn from one plan of a town."""

import dataclasses
import functools
import json
import random
import struct
import zlib
from collections.abc import Callable

import numpy as np


@functools.cache
def town(side, lot):
    """Whether each cell is wall: a house of random size on most lots, some of them hollow."""
    rng = random.Random(side)
    walls = np.zeros((side, side), bool)
    for top in range(0, side - lot + 1, lot):
        for left in range(0, side - lot + 1, lot):
            width, height = rng.randint(lot // 3, lot - 1), rng.randint(lot // 3, lot - 1)
            x, y = left + rng.randrange(lot - width), top + rng.randrange(lot - height)
            walls[y : y + height, x : x + width] = rng.random() < 0.8
            if min(width, height) > 8 and rng.random() < 0.3:
                walls[y + 1 : y + height - 1, x + 1 : x + width - 1] = False
                walls[y, x + 2 : x + 5] = False
    return walls


@dataclasses.dataclass
class Plan:
    """A world before it is loaded. Lengths are in cells, each `unit` wide."""

    kind: str
    side: int
    lot: int
    source: Callable[["Plan"], dict]  # The fields of a CreateWorldRequest.
    unit: float = 1

    @property
    def walls(self):
        return town(self.side, self.lot)

    def point(self, x, y):
        return {"x": x * self.unit, "y": y * self.unit, "z": self.height(x, y)}

    def height(self, x, y):
        return np.sin(x / 5) * np.cos(y / 7) if self.kind == "mesh" else 0


def _file(name, content, **fields):
    content = content.encode() if isinstance(content, str) else content
    return {"files": [{"name": name, "content": content}], **fields}


def _rows(cells):
    return b"\n".join(row.tobytes() for row in cells.astype(np.uint8))


def _csv(plan):
    cells = np.full((plan.side, 2 * plan.side), ord(","))
    cells[:, ::2] = plan.walls + ord("0")
    return _rows(cells)


def text(plan):
    return _file("a.txt", _rows(np.where(plan.walls, ord("#"), ord("."))), cell_size=plan.unit)


def terrain(plan):
    y, x = np.mgrid[: plan.side, : plan.side]
    costs = np.rint(2.5 + 1.49 * np.sin(x / 19) * np.cos(y / 23))
    return _file("a.txt", _rows(np.where(plan.walls, ord("#"), costs + ord("0"))))


def moving_ai(plan):
    head = f"type octile\nheight {plan.side}\nwidth {plan.side}\nmap\n".encode()
    return _file("a.map", head + _rows(np.where(plan.walls, ord("@"), ord("."))))


def csv(plan):
    return _file("a.csv", _csv(plan))


def cells(plan):
    return {"grid": {"width": plan.side, "height": plan.side, "cells": _numbers(plan)}}


def _numbers(plan):
    return plan.walls.ravel().astype(int).tolist()


def png(plan):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    head = b"IHDR" + struct.pack(">IIBBBBB", plan.side, plan.side, 8, 0, 0, 0, 0)
    data = b"IDAT" + zlib.compress(np.pad(~plan.walls * np.uint8(255), ((0, 0), (1, 0))).tobytes())
    return _file("a.png", b"\x89PNG\r\n\x1a\n" + chunk(head) + chunk(data) + chunk(b"IEND"))


def tmx(plan, orientation="orthogonal"):
    size = f'width="{plan.side}" height="{plan.side}"'
    data = f'<data encoding="csv">{_csv(plan).decode()[:-1]}</data>'
    tiles = f'orientation="{orientation}" tilewidth="8" tileheight="8" hexsidelength="4"'
    return _file(
        "a.tmx", f'<map {tiles} {size}><layer name="Collision" {size}>{data}</layer></map>'
    )


def hexagons(plan):
    return tmx(plan, "hexagonal")


def tmj(plan):
    size = {"width": plan.side, "height": plan.side}
    layer = {"type": "tilelayer", "name": "Collision", "data": _numbers(plan), **size}
    tiles = {"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8}
    return _file("a.tmj", json.dumps({**tiles, **size, "layers": [layer]}))


def ldtk(plan):
    layer = {"__type": "IntGrid", "__cWid": plan.side, "__cHei": plan.side, "__gridSize": 1}
    layer["intGridCsv"] = _numbers(plan)
    level = {"pxWid": plan.side, "pxHei": plan.side, "layerInstances": [layer]}
    walls = {"intGridValues": [{"value": 1, "identifier": "walls"}]}
    return _file("a.ldtk", json.dumps({"defs": {"layers": [walls]}, "levels": [level]}))


def _lattice(plan, side, shift):
    """Points a cell apart, each moved a little so that no three are in line."""
    spread = np.random.default_rng(1).uniform(-0.2, 0.2, (2, side, side))
    y, x = np.mgrid[:side, :side] + shift + spread
    return np.stack([x * plan.unit, y * plan.unit, x * 0 + plan.height(x, y)], -1).reshape(-1, 3)


def navmesh(plan):
    y, x = np.nonzero(~plan.walls)
    row = plan.side + 1
    indexes = (y * row + x)[:, None] + [0, 1, row + 1, 0, row + 1, row]
    vertices = _lattice(plan, row, 0)
    arrays = {"vertices": vertices.ravel().tolist(), "indexes": indexes.ravel().tolist()}
    return {"triangles": arrays, "is_navmesh": True, "up_axis": "UP_AXIS_Z"}


def obj(plan):
    """A level to bake."""
    arrays = navmesh(plan)["triangles"]
    lines = [f"v {x} {y} {z}" for x, y, z in np.reshape(arrays["vertices"], (-1, 3)).round(3)]
    lines += [f"f {a} {b} {c}" for a, b, c in np.reshape(arrays["indexes"], (-1, 3)) + 1]
    return _file("a.obj", "\n".join(lines), up_axis="UP_AXIS_Z")


def graph(plan):
    """A node for each cell, named by its number, and joined to its open neighbours."""
    free, side = ~plan.walls, plan.side
    numbers = np.arange(side * side).reshape(side, side)
    across, down = numbers[:, :-1][free[:, :-1] & free[:, 1:]], numbers[:-1][free[:-1] & free[1:]]
    pairs = [(n, n + 1) for n in across.tolist()] + [(n, n + side) for n in down.tolist()]
    points = _lattice(plan, side, 0.5)[free.ravel()].round(3).tolist()
    places = zip(numbers[free].tolist(), points, strict=True)
    nodes = [{"id": str(n), "position": {"x": x, "y": y}} for n, (x, y, _) in places]
    return {"graph": {"nodes": nodes, "edges": [{"from": str(a), "to": str(b)} for a, b in pairs]}}


def graph_json(plan):
    return _file("a.json", json.dumps(graph(plan)["graph"]))


PLANS = {
    "small_grid": Plan("grid", 64, 16, text),
    "grid": Plan("grid", 512, 24, text),
    "scaled_grid": Plan("grid", 512, 24, text, unit=0.3),
    "terrain": Plan("grid", 128, 24, terrain),
    "huge_grid": Plan("grid", 4096, 96, text),
    "small_mesh": Plan("mesh", 12, 6, navmesh, unit=4),
    "mesh": Plan("mesh", 60, 6, navmesh, unit=4),  # 5,000 triangles.
    "huge_mesh": Plan("mesh", 258, 6, navmesh, unit=4),  # 100,000.
    "small_graph": Plan("graph", 36, 6, graph),
    "graph": Plan("graph", 168, 6, graph),  # 20,000 nodes.
    "huge_graph": Plan("graph", 1170, 6, graph),  # A million.
}

# The other forms in which a plan of each kind can be loaded.
FORMATS = {
    "grid": [moving_ai, csv, cells, png, tmx, tmj, ldtk, hexagons],
    "mesh": [obj],
    "graph": [graph_json],
}
