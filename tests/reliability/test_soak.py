"""Worlds come and go for twenty minutes, and nothing grows."""

import itertools
import os
import time

from caller import Caller
from load import TOWN
from match import make_world, play
from programs import wait_until

ALIVE = 20  # Matches at a time.


def holdings(server):
    process = f"/proc/{server.process.pid}"
    return {
        "memory MB": server.resident_mb(),
        "store MB": sum(file.stat().st_size for file in server.folder.glob("state/*")) / 2**20,
        "descriptors": len(os.listdir(f"{process}/fd")),
        "threads": len(os.listdir(f"{process}/task")),
    }


def test_soak(serve, long):
    # The cache and the log of the store grow to fixed sizes. A small cache gets there early.
    server = serve("--route_cache_mb=1", "--log_level=error")
    server.caller.load("town", TOWN)
    server.caller.call("CreateWorld", world="lobby", copy_of="town")
    readings = []
    end = time.monotonic() + (20 * 60 if long else 0)
    for number in itertools.takewhile(
        lambda n: n < 40 or time.monotonic() < end, itertools.count()
    ):
        caller = Caller(server.address)
        make_world(caller, f"match-{number}", number)
        play(caller, f"match-{number}", number)
        play(caller, "lobby", number, ticks=1)  # This world is edited from first to last.
        if number >= ALIVE:
            caller.call("DeleteWorld", world=f"match-{number - ALIVE}")
        caller.close()
        readings.append(holdings(server))
        time.sleep(0.25 if long else 0)

    print(f"\n{len(readings)} matches; the most held in each quarter of the run:")
    quarter = len(readings) // 4
    peaks = {
        name: [max(x[name] for x in readings[i * quarter :][:quarter]) for i in range(4)]
        for name in readings[0]
    }
    for name, values in peaks.items():
        print(name, [round(value, 1) for value in values])
    if long:
        assert all(last <= 1.05 * second + 2 for _, second, _, last in peaks.values())

    for world in server.caller.call("ListWorlds").worlds:
        server.caller.call("DeleteWorld", world=world.name)
    for series in ["wend_worlds", "wend_index_bytes", "wend_calls_in_flight"]:
        wait_until(lambda series=series: server.metric(series) == 0)
