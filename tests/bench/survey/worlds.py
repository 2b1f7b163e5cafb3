"""Each case on each world, by bare calls.

A row is a name, and seconds for each label: a size of batch, or "first". `wanted(name)` says
whether to time a row.
"""

import itertools
import statistics
import sys
import time
from functools import partial

import grpc
from cases import AGENTS, CASES, Ground, obstacles, smooth, steps, used
from maps import FORMATS, PLANS

import wend

INDEXED = {"default": wend.v1.Mover()}


def begin_match(bench, world, setup):
    """Makes the world "match" afresh. `setup` is the fields of its first tick."""
    bench.client.copy_world(world, "match", replace=True)
    bench.prepared("Tick", world="match", **setup)()


def batches_that_fit(bench, plan, case, times, batches):
    """Stops before a batch that `times`, which the caller fills, shows to be past the budget."""
    room = (~plan.walls).sum() * (1 if plan.kind == "grid" else plan.unit**2) / 8
    each = 0
    for batch in batches:
        if each * batch > 4 * bench.options.budget or (case.batches is AGENTS and batch > room):
            return
        yield batch
        each = times[batch] if batch > 1 else times[batch] / 10


def _time_case(bench, world, plan, case, batches):
    times = {}
    for batch in batches_that_fit(bench, plan, case, times, batches):
        ground = Ground(plan)
        begin_match(bench, world, case.setup(ground, batch))
        ticks = (
            bench.prepared("Tick", world="match", **case.tick(ground, size))
            for size in itertools.repeat(batch)
        )
        times.setdefault("first", bench.timed(next(ticks)))
        if case.indexed:
            bench.settle("match")
        times[batch] = statistics.median(bench.times_of(ticks)) / batch
    bench.client.delete_world("match")
    return times


def _opening_rows(bench, world, plan):
    """Loads the world, and leaves it indexed."""
    yield "load", {1: bench.timed(bench.prepared("CreateWorld", world=world, **plan.source(plan)))}
    began = time.perf_counter()
    for name, tick in {"path": steps(), "smooth": smooth()}.items():
        ground = Ground(plan)
        ticks = (bench.prepared("Tick", world=world, **tick(ground, 1)) for _ in itertools.count())
        first = bench.timed(next(ticks))
        yield f"{name}_unindexed", {"first": first, 1: statistics.median(bench.times_of(ticks))}
    yield "index" if bench.settle(world) else "index_unfinished", {1: time.perf_counter() - began}


def world_rows(bench, world, wanted, batches_of=lambda name, case: case.batches):
    plan = PLANS[world]
    for source in FORMATS[plan.kind]:
        if wanted(name := f"{world}/load_{source.__name__}"):
            load = bench.prepared("CreateWorld", world="loaded", replace=True, **source(plan))
            yield name, {1: min(bench.times_of(itertools.repeat(load)))}
    cases = {f"{world}/{name}": case for name, case in CASES.items() if plan.kind in case.kinds}
    if not any(map(wanted, [*cases, f"{world}/load", f"{world}/picture"])):
        return
    for name, times in _opening_rows(bench, world, plan):
        yield f"{world}/{name}", times
    if wanted(name := f"{world}/picture"):
        picture = bench.prepared("GetGround", world=world)
        yield name, {1: min(bench.times_of(itertools.repeat(picture)))}
    for name in filter(wanted, cases):
        try:
            yield name, _time_case(bench, world, plan, cases[name], batches_of(name, cases[name]))
        except grpc.RpcError as error:
            print(f"{name}: {error.details()}", file=sys.stderr)
    bench.client.delete_world(world)


def copy_rows(bench, wanted):
    """Calls on each of as many copies of the grid as the label says."""
    plan = PLANS["grid"]
    ground = Ground(plan)
    calls = {
        "copy": lambda name: bench.prepared("CreateWorld", world=name, copy_of="original"),
        "first_path": lambda name: bench.prepared("Tick", world=name, **smooth()(ground, 1)),
        "edit": lambda name: bench.prepared("Tick", world=name, **used(obstacles)(ground, 1)),
        "describe": lambda name: bench.prepared("GetWorld", world=name),
        "list": lambda name: bench.prepared("ListWorlds", prefix=name),
        "delete": lambda name: bench.prepared("DeleteWorld", world=name),
    }
    for scale, count in {"worlds": 100, "huge_worlds": 10_000}.items():
        if not any(wanted(f"{scale}/{call}") for call in calls):
            continue
        bench.client.create_world("original", replace=True, movers=INDEXED, **plan.source(plan))
        bench.settle("original")
        for call, prepare in calls.items():
            prepared = [prepare(f"copy{i:05}") for i in range(count)]
            yield f"{scale}/{call}", {count: bench.timed(partial(_call_all, prepared)) / count}


def _call_all(calls):
    for call in calls:
        call()
