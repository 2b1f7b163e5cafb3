"""Three times the traffic that a server can answer, beside callers who ask for little."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor, wait

from caller import message_type
from load import TOWN, Traffic, percentile
from programs import wait_until

FLOODED = [f"town/flooded-{number}" for number in range(4)]
LIGHT = ["town/quiet", FLOODED[0]]  # The second shares its world with the flood.
PATHS_A_BATCH = 2000


def start_on_one_core(serve, core, *flags):
    """A server with no route cache, so that each batch costs the same, and with its worlds."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    try:
        server = serve("--route_cache_mb=0", "--log_level=error", *flags)
    finally:
        os.sched_setaffinity(0, cores)
    server.caller.load("town", TOWN, movers={"unit": message_type("Mover")()})
    wait_until(lambda: server.caller.call("GetWorld", world="town").world.settled)
    for world in {*FLOODED, *LIGHT}:
        server.caller.call("CreateWorld", world=world, copy_of="town")
    return server


def memory_until(future, server):
    """The server's memory in MB, ten times a second."""
    readings = [server.resident_mb()]
    while wait([future], timeout=0.1).not_done:
        readings.append(server.resident_mb())
    return readings


def ms(seconds, percent):
    return round(percentile(seconds, percent) * 1000, 2)


def spread(seconds):
    return f"p50 {ms(seconds, 50)} ms, p99 {ms(seconds, 99)} ms" if seconds else "none"


def test_three_times_capacity(serve, long):
    seconds = 60 if long else 2
    # The callers have the other cores, as they would have other machines.
    first, *others = os.sched_getaffinity(0)
    server = start_on_one_core(serve, first, *([] if long else ["--max_queue_ms=1"]))
    cores = set(others or [first])
    heavy = Traffic(server.address, cores, FLOODED, PATHS_A_BATCH)
    light = [Traffic(server.address, cores, [world], paths=10) for world in LIGHT]

    with ProcessPoolExecutor(3, multiprocessing.get_context("spawn")) as pool:

        def ask_lightly(duration):
            return [pool.submit(caller.closed_loop, duration, pause=0.005) for caller in light]

        quiet = [future.result() for future in ask_lightly(seconds / 4)]
        capacity = 1 / min(pool.submit(heavy.closed_loop, seconds / 10).result().answered)
        flood = pool.submit(heavy.open_loop, seconds, 3 * capacity)
        loaded = ask_lightly(seconds)
        memory = memory_until(flood, server)
        loaded = [future.result() for future in loaded]
        worlds = flood.result().values()

    answered = [took for world in worlds for took in world.answered]
    refused = [took for world in worlds for took in world.refused]
    thirds = [max(memory[len(memory) * i // 3 :][: len(memory) // 3 + 1]) for i in range(3)]
    shares = [len(world.answered) for world in worlds]
    print(f"\ncapacity: {capacity:.0f} batches a second")
    print(f"most MB in each third: {[round(peak) for peak in thirds]}")
    print(f"answered, by world {shares}: {spread(answered)}")
    print(f"refused, {len(refused)}: {spread(refused)}")
    for world, before, during in zip(LIGHT, quiet, loaded, strict=True):
        print(f"{world}: quiet {spread(before.answered)}; loaded {spread(during.answered)}")

    assert not any(tally.failures for tally in [*worlds, *loaded])
    assert all(tally.answered for tally in [*worlds, *loaded])
    assert not any(tally.refused for tally in loaded)
    assert server.metric("wend_shed_total") == len(refused)
    if long:
        assert len(refused) > len(answered)
        assert thirds[2] <= thirds[0] * 1.1
        assert ms(refused, 99) <= 20
        assert min(shares) >= 0.9 * max(shares)
        for before, during in zip(quiet, loaded, strict=True):
            assert ms(during.answered, 99) <= 3 * ms(before.answered, 99) + 1
