"""A client for Wend, a pathfinding server for games. `v1` holds the API's messages."""

from . import v1
from .client import Client
from .connection import Error, Tls, route_of
from .files import read_map
from .result import Path, PathColumns, TickResult
from .stream import TickStream
from .tick import Position, Tick

__all__ = [
    "Client",
    "Error",
    "Path",
    "PathColumns",
    "Position",
    "Tick",
    "TickResult",
    "TickStream",
    "Tls",
    "read_map",
    "route_of",
    "v1",
]
