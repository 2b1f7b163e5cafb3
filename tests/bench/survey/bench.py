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


class Bench(WendServer):
    """Times are round trips or, with `cpu`, the server's processor time less that of indexing."""

    def __init__(self, folder, options):
        super().__init__(folder, "--threads=1", "--route_cache_mb=0", *options.flag)
        self.options = options
        self.client = wend.Client(self.address, timeout=options.patience)

    def clock(self):
        if not self.options.cpu:
            return time.perf_counter()
        # Linux's clock for all of a process's threads, those that have ended too.
        total = time.clock_gettime_ns(~self.process.pid << 3 | 2)
        for task in Path(f"/proc/{self.process.pid}/task").iterdir():
            with contextlib.suppress(OSError):  # The thread has ended.
                if os.getpriority(os.PRIO_PROCESS, int(task.name)) > os.nice(0):
                    total -= int((task / "schedstat").read_text().split()[0])
        return total / 1e9

    def timed(self, action):
        began = self.clock()
        action()
        return self.clock() - began

    def prepared(self, method, **fields):
        """A call whose request is built and whose reply is left unread."""
        request = getattr(wend.v1, f"{method}Request")(**fields).SerializeToString()
        call = self.caller.channel.unary_unary(f"/{SERVICE}/{method}")
        return lambda: call(request, timeout=self.options.patience)

    def best(self, actions):
        """The least time of as many of `actions` as the budget allows, and seven at most."""
        ends = time.perf_counter() + self.options.budget
        times = []
        for action in itertools.islice(actions, 7):
            times.append(self.timed(action))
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
