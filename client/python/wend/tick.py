"""The tick builder."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from google.protobuf.internal.containers import RepeatedCompositeFieldContainer
from numpy.typing import ArrayLike, NDArray

from . import v1
from .fields import checked
from .packed import extend_floats

# (x, y) or (x, y, z), in world units.
Position = Sequence[float] | NDArray[Any]


def _place(point: v1.Point, position: Position) -> v1.Point:
    if len(position) == 2:
        point.x, point.y = position
    elif len(position) == 3:
        point.x, point.y, point.z = position
    else:
        raise ValueError(f"a position has 2 or 3 numbers, not {len(position)}")
    return point


def _point(position: Position) -> v1.Point:
    return _place(v1.Point(), position)


def _box(low: Position, high: Position) -> v1.Box:
    return v1.Box(min=_point(low), max=_point(high))


def _add_query(
    queries: "RepeatedCompositeFieldContainer[v1.PathQuery]",
    start: Position,
    goal: Position,
    fields: dict[str, Any],
) -> v1.PathQuery:
    """Filling the ends in place takes a third of the time that passing them to `add` does."""
    query = queries.add(**checked(v1.PathQuery, fields)) if fields else queries.add()
    try:
        _place(query.start, start)
        _place(query.goal, goal)
    except Exception:
        del queries[-1]
        raise
    return query


class Tick:
    """Gathers what a game has to say and ask in one frame.

    Each method returns the message that it added, and `fields` set that message's other fields.
    Answers come back in the order of their queries, a list for each kind. `request` reaches all
    else that tick.proto offers.
    """

    def __init__(self, world: str, **fields: Any) -> None:
        self.request = v1.TickRequest(world=world, **checked(v1.TickRequest, fields))

    def add_path(self, start: Position, goal: Position, **fields: Any) -> v1.PathQuery:
        return _add_query(self.request.paths, start, goal, fields)

    def add_smooth_path(self, start: Position, goal: Position, **fields: Any) -> v1.PathQuery:
        return _add_query(self.request.smooth_paths, start, goal, fields)

    def add_path_columns(
        self, starts: ArrayLike, goals: ArrayLike, **fields: Any
    ) -> v1.PathColumnsQuery:
        """Asks for a smooth path a row or, with `steps=True`, a path.

        The arrays have 2 or 3 columns. Either may be a single point, which stands for every row.
        """
        ends = np.asarray(starts, np.float32), np.asarray(goals, np.float32)
        widths = {array.shape[-1] if array.ndim in (1, 2) else 0 for array in ends}
        counts = {array.size for array in ends} - widths
        if widths not in ({2}, {3}) or len(counts) > 1:
            raise ValueError(
                "starts and goals must both have the shape (n, 2) or (n, 3), or be one point, "
                f"not {ends[0].shape} and {ends[1].shape}"
            )
        query = self.request.path_columns.add(
            dimensions=widths.pop(), **checked(v1.PathColumnsQuery, fields)
        )
        extend_floats(query, "starts", ends[0])
        extend_floats(query, "goals", ends[1])
        return query

    def add_formation(
        self, units: Iterable[Position], goal: Position, **fields: Any
    ) -> v1.FormationQuery:
        members = [{"position": _point(unit)} for unit in units]
        return self.request.formations.add(
            units=members, goal=_point(goal), **checked(v1.FormationQuery, fields)
        )

    # Edits apply in order, all or none, before any query is answered.

    def paint(self, area: str, low: Position, high: Position, **fields: Any) -> v1.Paint:
        paint = v1.Paint(area=area, box=_box(low, high), **checked(v1.Paint, fields))
        return self.request.edits.add(paint=paint).paint

    def add_obstacle(self, id: str, low: Position, high: Position, **fields: Any) -> v1.Obstacle:
        obstacle = v1.Obstacle(id=id, box=_box(low, high), **checked(v1.Obstacle, fields))
        return self.request.edits.add(add_obstacle=obstacle).add_obstacle

    def remove_obstacle(self, id: str) -> None:
        self.request.edits.add(remove_obstacle=id)

    def add_link(self, id: str, start: Position, end: Position, **fields: Any) -> v1.Link:
        link = v1.Link(id=id, start=_point(start), end=_point(end), **checked(v1.Link, fields))
        return self.request.edits.add(add_link=link).add_link

    def remove_link(self, id: str) -> None:
        self.request.edits.add(remove_link=id)
