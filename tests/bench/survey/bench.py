"""A server of the survey's own, and the timing of calls on it."""

import contextlib
import itertools
import os
import time
from pathlib import Path

import wend
from caller import SERVICE
from programs import wait_until
from wend_server import WendServer


def processor_seconds(pid):
    """Linux's clock for all of a process's threads, those that have ended too."""
    return time.clock_gettime(~pid << 3 | 2)


class Bench(WendServer):
    """Times are round trips or, with `cpu`, the server's processor time less that of indexing."""

    def __init__(self, folder, options):
        super().__init__(folder, "--threads=1", "--route_cache_mb=0", *options.flag)
        self.options = options
        self.client = wend.Client(self.address, timeout=options.patience)

    def clock(self, caller_seconds):
        if not self.options.cpu:
            return time.perf_counter()
        total = processor_seconds(self.process.pid)
        for task in Path(f"/proc/{self.process.pid}/task").iterdir():
            with contextlib.suppress(OSError):  # The thread has ended.
                if os.getpriority(os.PRIO_PROCESS, int(task.name)) > os.nice(0):
                    total -= int((task / "schedstat").read_text().split()[0]) / 1e9
        return total + caller_seconds

    def timed(self, action, caller_clock=lambda: 0):
        """With `cpu`, what passes on `caller_clock` counts too."""
        began = self.clock(0)
        caller_began = caller_clock()
        action()
        return self.clock(caller_clock() - caller_began) - began

    def bare_call(self, method, request):
        """A call whose request is encoded already and whose reply is left unread."""
        encoded = request.SerializeToString()
        call = self.caller.channel.unary_unary(f"/{SERVICE}/{method}")
        return lambda: call(encoded, timeout=self.options.patience)

    def prepared(self, method, **fields):
        return self.bare_call(method, getattr(wend.v1, f"{method}Request")(**fields))

    def times_of(self, actions, caller_clock=lambda: 0):
        """Times as many of `actions` as the budget allows, and seven at most."""
        ends = time.perf_counter() + self.options.budget
        times = []
        for action in itertools.islice(actions, 7):
            times.append(self.timed(action, caller_clock))
            if time.perf_counter() > ends:
                break
        return times

    def settle(self, world):
        """Waits for the world's indexes, and says whether they came in time."""
        try:
            return wait_until(
                lambda: self.client.get_world(world).settled, self.options.index_seconds
            )
        except TimeoutError:
            return False
