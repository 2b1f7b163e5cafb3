"""Times every kind of request on every kind of world. docs/performance.md has the method."""

import argparse
import itertools
import re
import statistics
import tempfile
import time

import grpc
from bench import Bench
from cases import AGENTS, CASES, Ground, smooth, steps
from interfaces import interface_rows, world_rows
from maps import FORMATS, PLANS


def report(name, times):
    """`times` has seconds for each label."""
    cells = (
        f"{label:>7}: {seconds * 1e6:<11,.{2 if seconds < 1e-4 else 0}f}"
        for label, seconds in times.items()
    )
    print(f"{name:36}", *cells, flush=True)


def time_batch(bench, world, plan, case, batch):
    ground = Ground(plan)
    bench.client.copy_world(world, "match", replace=True)
    if case.setup:
        bench.prepared("Tick", world="match", **case.setup(ground, batch))()
    ticks = (
        bench.prepared("Tick", world="match", **case.tick(ground, batch)) for _ in itertools.count()
    )
    first = bench.timed(next(ticks))
    if case.indexed:
        bench.settle("match")
    return first, statistics.median(bench.best(ticks))


def time_case(bench, world, plan, case):
    """The first tick's time, and then an item's at each size of batch that is within the budget."""
    times = {}
    room = (~plan.walls).sum() * (1 if plan.kind == "grid" else plan.unit**2) / 8
    each = 0
    for batch in case.batches:
        if each * batch > 4 * bench.options.budget or (case.batches is AGENTS and batch > room):
            break
        first, usual = time_batch(bench, world, plan, case, batch)
        times.setdefault("first", first)
        times[batch] = usual / batch
        each = usual / batch if batch > 1 else usual / 10
    bench.client.delete_world("match")
    return times


def survey_world(bench, world, plan, wanted):
    for source in FORMATS[plan.kind]:
        if wanted(name := f"{world}/load_{source.__name__}"):
            load = bench.prepared("CreateWorld", world="loaded", replace=True, **source(plan))
            report(name, {1: min(bench.best(itertools.repeat(load)))})
    cases = {
        name: case
        for name, case in CASES.items()
        if plan.kind in case.kinds and wanted(f"{world}/{name}")
    }
    if not cases and not wanted(f"{world}/load") and not wanted(f"{world}/picture"):
        return
    report(
        f"{world}/load",
        {1: bench.timed(bench.prepared("CreateWorld", world=world, **plan.source(plan)))},
    )
    began = time.perf_counter()
    for name, tick in {"path": steps(), "smooth": smooth()}.items():
        ground = Ground(plan)
        ticks = (bench.prepared("Tick", world=world, **tick(ground, 1)) for _ in itertools.count())
        report(
            f"{world}/{name}_unindexed",
            {"first": bench.timed(next(ticks)), 1: statistics.median(bench.best(ticks))},
        )
    report(
        f"{world}/" + ("index" if bench.settle(world) else "index_unfinished"),
        {1: time.perf_counter() - began},
    )
    if wanted(f"{world}/picture"):
        picture = bench.prepared("GetGround", world=world)
        report(f"{world}/picture", {1: min(bench.best(itertools.repeat(picture)))})
    for name, case in cases.items():
        try:
            report(f"{world}/{name}", time_case(bench, world, plan, case))
        except grpc.RpcError as error:
            print(f"{world}/{name}: {error.details()}", flush=True)
    bench.client.delete_world(world)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "rows", nargs="?", default="^(?!huge)", help="a regular expression for WORLD/CASE"
    )
    parser.add_argument("--budget", type=float, default=0.25, help="seconds to spend on a figure")
    parser.add_argument(
        "--patience", type=float, default=30, help="seconds after which a call is cancelled"
    )
    parser.add_argument(
        "--index_seconds", type=float, default=120, help="the longest wait for an index"
    )
    parser.add_argument(
        "--cpu", action="store_true", help="time the server's processor, not the round trip"
    )
    parser.add_argument(
        "--flag", action="append", default=[], help="for the server, as --flag=--store=none"
    )
    options = parser.parse_args()
    wanted = re.compile(options.rows).search
    print("Microseconds: for the first tick, and then for each item of a batch of that size.")
    with tempfile.TemporaryDirectory() as folder, Bench(folder, options) as bench:
        for world, plan in PLANS.items():
            survey_world(bench, world, plan, wanted)
        for rows in (interface_rows, world_rows):
            for name, times in rows(bench, PLANS["grid"], wanted):
                report(name, times)


main()
