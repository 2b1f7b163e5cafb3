"""The answers to a tick."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import v1
from .packed import read_arrays


@dataclass(frozen=True)
class Path:
    """One answer. `message` has the rest of it, such as its links or its error."""

    message: v1.Path
    dimensions: int

    @property
    def found(self) -> bool:
        return self.message.outcome == v1.OUTCOME_FOUND

    @property
    def cost(self) -> float:
        return self.message.cost

    @property
    def positions(self) -> list[tuple[float, ...]]:
        numbers = iter(self.message.points)
        return list(zip(*[numbers] * self.dimensions, strict=True))


class PathColumns:
    """Many answers as read-only arrays. `columns[i]` is the points of row i, and copies nothing.

    `message` has the rest, such as the links or the first error.
    """

    outcomes: NDArray[np.uint8]
    costs: NDArray[np.float64]
    offsets: NDArray[np.uint32]  # Row i has points[offsets[i]:offsets[i + 1]].
    points: NDArray[np.float32]  # A column a dimension.

    def __init__(self, message: v1.PathColumns, dimensions: int) -> None:
        self.message = message
        self.outcomes, self.costs, self.offsets, numbers = read_arrays(
            message, outcomes="u1", costs="<f8", offsets="<u4", points="<f4"
        )
        if self.offsets.size == 0:
            raise ValueError(message.error)
        self.points = numbers.reshape(-1, dimensions)

    @property
    def found(self) -> NDArray[np.bool_]:
        return np.equal(self.outcomes, v1.OUTCOME_FOUND)

    def __len__(self) -> int:
        return len(self.outcomes)

    def __getitem__(self, row: int) -> NDArray[np.float32]:
        row = range(len(self))[row]
        return self.points[self.offsets[row] : self.offsets[row + 1]]


@dataclass(frozen=True)
class TickResult:
    """An index counts the tick's queries of that kind, from 0. `response` has all else."""

    response: v1.TickResponse

    @property
    def version(self) -> int:
        """Of the world that the tick's edits made, or else that it found."""
        return self.response.version

    def path(self, index: int) -> Path:
        return self.view(self.response.paths[index])

    def smooth_path(self, index: int) -> Path:
        return self.view(self.response.smooth_paths[index])

    def path_columns(self, index: int) -> PathColumns:
        """Raises ValueError if the query as a whole was malformed."""
        return PathColumns(self.response.path_columns[index], self.response.dimensions)

    def formation(self, index: int) -> v1.Formation:
        return self.response.formations[index]

    def view(self, path: v1.Path) -> Path:
        """For any other path of the response, such as a placement's."""
        return Path(path, self.response.dimensions)
