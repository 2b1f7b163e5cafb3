"""Traffic for the overload run. Each kind has a process, so that Python's lock couples none."""

import itertools
import os
import random
import threading
import time
from dataclasses import dataclass, field

import grpc

from caller import SERVICE, Caller, message_type, point
from programs import ROOT

TOWN = (ROOT / "maps/town.txt").read_text()
_FREE = [(x, y) for y, row in enumerate(TOWN.split()) for x, cell in enumerate(row) if cell == "."]


def trips(count, seed):
    """Path queries between random free cells of the town."""
    chooser = random.Random(seed)
    ends = [point(x + 0.5, y + 0.5) for x, y in chooser.choices(_FREE, k=2 * count)]
    return [{"start": ends[i], "goal": ends[count + i]} for i in range(count)]


def percentile(values, percent):
    return sorted(values)[(len(values) - 1) * percent // 100]


@dataclass
class Tally:
    """The seconds that each call took, by how it ended."""

    answered: list = field(default_factory=list)
    refused: list = field(default_factory=list)
    failures: list = field(default_factory=list)  # Any other status.

    def add(self, began, error):
        took = time.perf_counter() - began
        if error is None:
            self.answered.append(took)
        elif error.code() == grpc.StatusCode.UNAVAILABLE and "overloaded" in error.details():
            self.refused.append(took)
        else:
            self.failures.append(error.details())


@dataclass
class Traffic:
    """Ticks of `paths` smooth paths, for each of `worlds` in turn, sent from `cores`."""

    address: str
    cores: set
    worlds: list
    paths: int

    def closed_loop(self, seconds, pause=0.0):
        """Sends each tick when the last has been answered."""
        call, ticks = self._open()
        tally = Tally()
        end = time.perf_counter() + seconds
        while (began := time.perf_counter()) < end or not (tally.answered or tally.failures):
            try:
                call(next(ticks))
                tally.add(began, None)
            except grpc.RpcError as error:
                tally.add(began, error)
            time.sleep(pause)
        return tally

    def open_loop(self, seconds, rate):
        """Sends `rate` ticks a second whatever comes back. Returns a Tally for each world."""
        call, ticks = self._open()
        tallies = {world: Tally() for world in self.worlds}
        ended = threading.Semaphore(0)

        def send(tally):
            began = time.perf_counter()
            pending = call.future(next(ticks))
            pending.add_done_callback(
                lambda it: (tally.add(began, it.exception()), ended.release())
            )

        start, count = time.perf_counter(), int(seconds * rate)
        for number in range(count):
            time.sleep(max(0, start + number / rate - time.perf_counter()))
            send(tallies[self.worlds[number % len(self.worlds)]])
        for _ in range(count):
            ended.acquire()
        return tallies

    def _open(self):
        """A call that takes and gives bytes, and an endless run of encoded ticks."""
        os.sched_setaffinity(0, self.cores)
        request = message_type("TickRequest")
        queries = trips(self.paths, seed=1)
        ticks = [request(world=x, smooth_paths=queries).SerializeToString() for x in self.worlds]
        caller = Caller(self.address)
        caller.call("ListWorlds")  # Connects.
        return caller.channel.unary_unary(f"/{SERVICE}/Tick"), itertools.cycle(ticks)
