"""The ways in to a server, and the calls that are about whole worlds."""

import http.client
import itertools
import subprocess
from functools import partial
from queue import SimpleQueue

import numpy as np
from cases import Ground, obstacles, smooth, used
from google.protobuf.json_format import MessageToJson

import wend
from caller import SERVICE
from wend_server import BIN

WORLD = "served"
INDEXED = {"default": wend.v1.Mover()}


def _tick(ground, count):
    return wend.v1.TickRequest(world=WORLD, **smooth()(ground, count))


def _ends(ground, count):
    return np.array([[ground.cell() for _ in range(count)] for _ in range(2)], np.float32) + 0.5


def _columns(ends):
    tick = wend.Tick(WORLD)
    tick.add_path_columns(*ends)
    return tick


def _post(bench, request):
    connection = http.client.HTTPConnection("127.0.0.1", bench.http_port)
    body = MessageToJson(request, indent=0).encode()

    def post():
        connection.request("POST", "/v1/Tick", body, {"Content-Type": "application/json"})
        reply = connection.getresponse()
        text = reply.read()
        assert reply.status == 200, text

    return post


def _command(bench, *words):
    command = [BIN / "wend", "--server", bench.address, *map(str, words)]
    return lambda: subprocess.run(command, check=True, capture_output=True).stdout


def _at(point):
    return f"{point['x']},{point['y']}"


# Each of these gives a function that asks for `count` smooth paths, or places as many units.


def grpc(bench, ground, count):
    return bench.prepared("Tick", world=WORLD, **smooth()(ground, count))


def stream(bench, ground, count):
    request = wend.v1.StreamTicksRequest(tick=_tick(ground, count)).SerializeToString()
    requests = SimpleQueue()
    call = bench.caller.channel.stream_stream(f"/{SERVICE}/StreamTicks")
    replies = call(iter(requests.get, None))

    def exchange():
        requests.put(request)
        return next(replies)

    return exchange


def http_messages(bench, ground, count):
    return _post(bench, _tick(ground, count))


def http_columns(bench, ground, count):
    return _post(bench, _columns(_ends(ground, count)).request)


def python_messages(bench, ground, count):
    ends = _ends(ground, count).transpose(1, 0, 2).tolist()

    def ask():
        tick = wend.Tick(WORLD)
        for start, goal in ends:
            tick.add_smooth_path(start, goal)
        result = bench.client.send(tick)
        return [result.smooth_path(i).positions for i in range(count)]

    return ask


def python_columns(bench, ground, count):
    ends = _ends(ground, count)
    return lambda: bench.client.send(_columns(ends)).path_columns(0).points


def command_bench(bench, ground, count):
    return _command(bench, "bench", WORLD, "--smooth", "--pairs", count, "--batch", count)


def command_formation(bench, ground, count):
    cell = ground.cell()
    units = [_at(ground.spot(cell, int(count**0.5) + 2)) for _ in range(count)]
    return _command(bench, "formation", WORLD, _at(ground.at(cell)), *units)


INTERFACES = [
    grpc,
    stream,
    http_messages,
    http_columns,
    python_messages,
    python_columns,
    command_bench,
    command_formation,
]


def interface_rows(bench, plan, wanted):
    """Yields each row's name and its times."""
    rows = {f"interface/{way.__name__}": way for way in INTERFACES}
    if not any(map(wanted, rows)):
        return
    bench.client.create_world(WORLD, movers=INDEXED, **plan.source(plan))
    bench.settle(WORLD)
    for name in filter(wanted, rows):
        calls = {count: rows[name](bench, Ground(plan), count) for count in (1, 100, 10_000)}
        yield (
            name,
            {
                count: min(bench.best(itertools.repeat(call))) / count
                for count, call in calls.items()
            },
        )


def world_rows(bench, plan, wanted):
    """The same, for each of as many copies of a world as the column says."""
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
