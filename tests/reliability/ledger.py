"""Edits from which a reply shows whether a world is whole and up to date."""

import itertools
import threading
import time

import wend

ROW = 64


def counting_tick(world, version):
    """The tick that makes `version`. It moves a wall along row 0, and another along row 2."""
    tick = wend.Tick(world, request_id=f"make {version}", expected_version=version - 1)
    for y in (0, 2):
        x = 1 + version % (ROW - 1)
        tick.add_obstacle(f"wall {y}", (x, y), (x + 1, y + 1))
    tick.add_link(f"receipt {version}", (0.5, 4.5), (0.5, 4.5))
    return tick


class Ledger:
    """A world with one writer, who knows what was acknowledged. Any thread may check it."""

    def __init__(self, client, world, copy_of=None):
        self.world = world
        rows = "\n".join(["." * ROW, "#" * ROW] * 2 + ["." * ROW]).encode()
        source = (
            {"copy_of": copy_of} if copy_of else {"files": [{"name": "a.txt", "content": rows}]}
        )
        self.acknowledged = client.create_world(world, **source).version

    def write(self, send):
        """Safe to call again after a failure, as the tick then has the same request id."""
        version = send(counting_tick(self.world, self.acknowledged + 1)).version
        assert version == self.acknowledged + 1
        self.acknowledged = version

    def check(self, send):
        """The answer is from no older a version than was acknowledged, with both of its walls."""
        least = self.acknowledged
        tick = wend.Tick(self.world)
        for y in (0.5, 2.5):
            tick.add_path((0.5, y), (ROW - 0.5, y), allow_partial=True, snap_distance=0)
        result = send(tick)
        assert result.version >= least, f"{self.world} is stale, or has lost an edit"
        free_cells = ROW if result.version == 1 else 1 + result.version % (ROW - 1)
        assert [result.path(row).cost for row in (0, 1)] == [free_cells - 1] * 2

    def audit(self, client):
        """Every tick up to the last that was acknowledged has left its receipt."""
        world = client.get_world(self.world)
        assert world.version in (self.acknowledged, self.acknowledged + 1)
        assert world.link_count == world.version - 1
        self.check(client.send)


class Load:
    """Repeats each piece of work on a thread of its own for the length of a `with` block."""

    def __init__(self, works):
        self.successes = [[] for _ in works]  # For each, the times at which it began and ended.
        self._stopping = threading.Event()
        self._failures = []
        self._threads = [
            threading.Thread(target=self._repeat, args=pair)
            for pair in zip(works, self.successes, strict=True)
        ]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        for thread in self._threads:
            thread.join()
        if self._failures:
            raise self._failures[0]

    def has_gone_on_since(self, moment):
        """Whether each has been done, from start to end, since then. True too if one has failed."""
        return self._failures or all(times and times[-1][0] > moment for times in self.successes)

    def longest_gap_since(self, moment):
        """The longest that any of them went without a success."""
        ends = [[moment] + [end for _, end in times if end > moment] for times in self.successes]
        return max(b - a for times in ends for a, b in itertools.pairwise(times))

    def _repeat(self, work, successes):
        try:
            while not self._stopping.is_set():
                began = time.monotonic()
                work()
                successes.append((began, time.monotonic()))
        except Exception as failure:
            self._failures.append(failure)
