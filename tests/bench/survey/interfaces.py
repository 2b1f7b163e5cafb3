"""Each case and each load by each way in, as rows called interface/CASE/WAY."""

import contextlib
import functools
import itertools
import resource
import subprocess

import numpy as np
from cases import CASES, Case, Ground
from maps import FORMATS, PLANS
from ways import WAYS
from worlds import INDEXED, batches_that_fit, begin_match

import wend
from wend_server import BIN

TICKS_TIMED = 3


def _columns(ground, count):
    starts, goals = ([ground.cell() for _ in range(count)] for _ in range(2))
    return {"path_columns": [{"starts": np.ravel(starts) + 0.5, "goals": np.ravel(goals) + 0.5}]}


# Each has a case, and the job that a way does with its ticks.
JOBS = {
    **{name: (case, "tick") for name, case in CASES.items()},
    "columns": (Case(_columns), "tick"),
    "built_messages": (Case(_columns), "messages"),
    "built_columns": (Case(_columns), "columns"),
}


@functools.cache
def _served(bench, kind):
    """The name of an indexed world of that kind."""
    plan = PLANS[kind]
    bench.client.create_world(f"served_{kind}", movers=INDEXED, **plan.source(plan))
    bench.settle(f"served_{kind}")
    return f"served_{kind}"


def _time_case(bench, case, job, ways):
    """Every way gets the same ticks on a world of its own. The first is not timed."""
    plan = PLANS[case.kinds.split()[0]]
    rows = {name: {} for name in ways}
    for batch in batches_that_fit(bench, plan, case, next(iter(rows.values())), case.batches[:3]):
        ground = Ground(plan)
        setup = case.setup(ground, batch)
        first, *ticks = (
            wend.v1.TickRequest(world="match", **case.tick(ground, batch))
            for _ in range(1 + TICKS_TIMED)
        )
        for name, way in ways.items():
            begin_match(bench, _served(bench, plan.kind), setup)
            way.prepare(job, first)()
            if case.indexed:
                bench.settle("match")
            actions = (way.prepare(job, tick) for tick in ticks)
            rows[name][batch] = min(bench.times_of(actions, way.clock)) / batch
    return rows.items()


def _time_load(bench, fields, job, ways):
    request = wend.v1.CreateWorldRequest(world="loaded", replace=True, **fields())
    for name, way in ways.items():
        actions = (way.prepare(job, request) for _ in range(TICKS_TIMED))
        yield name, {1: min(bench.times_of(actions, way.clock))}


def _sources():
    for kind, sources in FORMATS.items():
        for source in [PLANS[kind].source, *sources]:
            yield source.__name__, functools.partial(source, PLANS[kind])


def interface_rows(bench, wanted):
    subjects = [(name, _time_case, case, job) for name, (case, job) in JOBS.items()]
    subjects += [(f"load_{name}", _time_load, fields, "create") for name, fields in _sources()]
    with contextlib.ExitStack() as stack:
        opened = functools.cache(
            lambda way: stack.enter_context(contextlib.closing(WAYS[way](bench)))
        )
        for name, time_it, subject, job in subjects:
            ways = [way for way in WAYS if wanted(f"interface/{name}/{way}")]
            if ways := {way: opened(way) for way in ways if job in opened(way).jobs}:
                for way, times in time_it(bench, subject, job, ways):
                    yield f"interface/{name}/{way}", times


def _time_command(bench, *words):
    def children_seconds():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    command = [BIN / "wend", "--server", bench.address, *map(str, words)]
    run = functools.partial(subprocess.run, command, check=True, capture_output=True)
    return min(bench.times_of(itertools.repeat(run), children_seconds))


def command_rows(bench, wanted):
    """The `wend` command, from its start to its end, as rows called command/NAME."""
    ground = Ground(PLANS["grid"])

    def spots(count, *near):
        return ["{x},{y}".format(**spot) for spot in ground.spots(count, *near)]

    def on_the_grid(command, *words):
        return _time_command(bench, command, _served(bench, "grid"), *words)

    sizes = (1, 100, 10_000)
    rows = {
        "worlds": lambda: {1: _time_command(bench, "worlds")},
        "path": lambda: {1: on_the_grid("path", *spots(2), "--smooth")},
        "path_json": lambda: {1: on_the_grid("path", *spots(2), "--smooth", "--json")},
        "bench": lambda: {
            n: on_the_grid("bench", "--smooth", "--pairs", n, "--batch", n) / n for n in sizes
        },
        "formation": lambda: {
            n: on_the_grid("formation", *spots(1 + n, ground.cell(), int(n**0.5) + 2)) / n
            for n in sizes
        },
    }
    for name, row in rows.items():
        if wanted(f"command/{name}"):
            yield f"command/{name}", row()
    for name, source in _sources():
        if wanted(f"command/load_{name}") and "files" in (fields := source()):
            file = bench.folder / fields["files"][0]["name"]
            file.write_bytes(fields["files"][0]["content"])
            flags = ["--z_up"] if "up_axis" in fields else []
            yield (
                f"command/load_{name}",
                {1: _time_command(bench, "load", file, "--replace", *flags)},
            )
