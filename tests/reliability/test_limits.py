"""The limits that tests/service/limits_test.cc does not take to N and N + 1."""

import itertools
import struct
import zlib

import grpc
import pytest

from caller import box, message_type, point
from programs import wait_until


def past_limit(flag):
    return pytest.raises(grpc.RpcError, match=f"(?s)RESOURCE_EXHAUSTED.*{flag}")


def white_png(width, height):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress((b"\0" + b"\xff" * width) * height)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(pixels) + chunk(b"IEND")


def test_upload_size(serve):
    caller = serve("--max_request_mb=1").caller

    def upload(size):
        parts = [{"create": {"world": "w"}}, {"file": {"name": "a.txt", "content": b".."}}]
        parts.append({"file": {"content": b"\n" * 500_000}})
        sent = sum(message_type("UploadWorldRequest")(**part).ByteSize() for part in parts)
        parts.append({"file": {"content": b"\n" * (size - sent - 8)}})  # Less two tags and lengths.
        return list(caller.stream("UploadWorld", parts))[-1].created.world

    with past_limit("--max_request_mb"):
        upload(2**20 + 1)
    assert upload(2**20).walkable_area == 2


def test_unpacked_size(serve):
    caller = serve("--max_unpacked_mb=1").caller
    with past_limit("--max_unpacked_mb"):
        caller.load("w", white_png(481, 545), "a.png")  # 2^18 + 1 pixels, of four bytes each.
    assert caller.load("w", white_png(512, 512), "a.png").walkable_area == 2**18

    # The size that a layer claims is judged before any of it is unpacked.
    layer = '<layer width="481" height="545"><data encoding="base64" compression="zlib"/></layer>'
    tiled = 'orientation="orthogonal" width="481" height="545" tilewidth="8" tileheight="8"'
    with past_limit("--max_unpacked_mb"):
        caller.load("tiled", f"<map {tiled}>{layer}</map>", "a.tmx")


def test_polygons(serve):
    caller = serve("--max_polygons=3").caller

    def islands(count):
        corners = [(3 * i + x, 0, z) for i in range(count) for x, z in [(0, 0), (0, 2), (2, 0)]]
        triangles = {"vertices": itertools.chain(*corners), "indexes": range(len(corners))}
        return caller.call("CreateWorld", world="w", triangles=triangles, is_navmesh=True).world

    with past_limit("--max_polygons"):
        islands(4)
    assert islands(3).walkable_area == 6


def test_agents(serve):
    caller = serve("--max_agents=3").caller
    caller.load("w", "." * 9)
    spawns = [{"agent": i, "spawn": {"position": point(2 * i, 0.5)}} for i in range(1, 5)]
    reply = caller.call("Tick", world="w", commands=spawns, step_seconds=0.1)
    assert sorted(reply.agents.ids) == [1, 2, 3]
    assert [(x.index, "--max_agents" in x.error) for x in reply.command_errors] == [(3, True)]


def test_a_long_step_of_a_large_crowd_is_coarse_but_whole(serve):
    """So many agents get fewer substeps than they would like, which together take the same time."""
    caller = serve().caller
    caller.load("w", "\n".join(["." * 400] * 402))
    spots = [point(0.5, 401.5)] + [
        point(2 * x + 1, 2 * y + 1) for x in range(200) for y in range(200)
    ]
    commands = [
        {"agent": i, "spawn": {"position": at, "speed": 2}} for i, at in enumerate(spots, 1)
    ]
    commands.append({"agent": 1, "move_to": {"goal": point(399.5, 401.5)}})
    # A patrol reaches one point in each substep, so its events count them.
    commands.append({"agent": 2, "patrol": {"points": [point(0.9, 1), point(1, 1)]}})
    reply = caller.call("Tick", world="w", commands=commands, step_seconds=50)
    assert (len(reply.agents.ids), reply.agents.ids[0]) == (40_001, 1)
    assert reply.agents.positions[:2] == pytest.approx([100.5, 401.5], abs=1)
    assert sum(event.agent == 2 for event in reply.events) == 99


def test_named_movers(serve):
    caller = serve("--max_named_movers=2").caller
    movers = {name: message_type("Mover")() for name in "abc"}
    with past_limit("--max_named_movers"):
        caller.load("w", "..", movers=movers)
    del movers["c"]
    assert len(caller.load("w", "..", movers=movers).movers) == 2


def test_memory(serve):
    """Worlds fill the server until one more would not fit. Deleting some makes room again."""
    limit = int(serve("--store=none").resident_mb()) + 40
    server = serve("--store=none", "--index_memory_mb=0", f"--max_memory_mb={limit}")
    caller, ground = server.caller, ("." * 999 + "#\n") * 2000
    with past_limit("--max_memory_mb"):
        for count in range(1000):
            caller.load(f"w{count}", ground)
    assert count > 1
    assert server.metric("wend_worlds") == count
    wait_until(lambda: server.resident_mb() < limit + 10)

    across = {"start": point(0.5, 0.5), "goal": point(4.5, 0.5)}
    assert caller.call("Tick", world="w0", paths=[across]).paths[0].cost == 4
    for number in range(1, count):
        caller.call("DeleteWorld", world=f"w{number}")
    caller.load("again", ground)
    door = {"add_obstacle": {"id": "door", "box": box(2, 0)}}
    assert caller.call("Tick", world="again", edits=[door]).version == 2


def test_past_the_memory_limit_nothing_is_added_and_all_else_goes_on(serve):
    def tick(**fields):
        return server.caller.call("Tick", world="w", **fields)

    def spawn(agent):
        return {"agent": agent, "spawn": {"position": point(agent + 0.5, 0.5)}}

    server = serve()
    server.caller.load("w", "." * 9)
    door = {"add_obstacle": {"id": "door", "box": box(5, 0)}}
    seat = {"add_place": {"name": "seat", "position": point(3.5, 0.5)}}
    tick(edits=[door, seat], commands=[spawn(1)])
    server.stop()
    server.command.append("--max_memory_mb=1")
    server.start()

    booking = {"unit": 9, "start": point(0.5, 0.5), "place": "seat"}
    for growth in ({"edits": [door]}, {"commands": [spawn(2)]}, {"reservations": [booking]}):
        with past_limit("--max_memory_mb"):
            tick(**growth)
    with past_limit("--max_memory_mb"):
        server.caller.call("CreateWorld", world="copy", copy_of="w")
    with past_limit("--max_memory_mb"):
        server.caller.load("new", "..")

    across = {"start": point(0.5, 0.5), "goal": point(8.5, 0.5)}
    reply = tick(edits=[{"remove_obstacle": "door"}], paths=[across], step_seconds=1)
    assert (reply.version, reply.paths[0].cost, list(reply.agents.ids)) == (3, 8, [1])
    server.caller.call("DeleteWorld", world="w")
    assert server.metric("wend_worlds") == 0


def test_edits_that_grow_a_world_are_stopped_at_the_memory_limit(serve):
    limit = int(serve("--store=none").resident_mb()) + 30
    server = serve("--store=none", f"--max_memory_mb={limit}")
    server.caller.load("w", "....")
    with past_limit("--max_memory_mb"):
        for number in range(2000):
            tags = [f"{number} {i} " + "x" * 100 for i in range(1000)]
            place = {"name": str(number), "position": point(0.5, 0.5), "tags": tags}
            server.caller.call("Tick", world="w", edits=[{"add_place": place}])
    assert server.resident_mb("VmHWM") > limit - 1
    assert server.caller.call("GetWorld", world="w").world.place_count == number


def test_old_ticks_keep_their_ids_but_not_megabytes_of_news(serve):
    caller = serve().caller
    caller.load("w", "..")
    strays = [{"agent": 1, "move_to": {"goal": point(1, 0)}}] * 10_000  # Each gives an error.
    door = {"add_obstacle": {"id": "door", "box": box(1, 0)}}

    def errors_of(number):
        reply = caller.call(
            "Tick", world="w", request_id=str(number), edits=[door], commands=strays
        )
        return len(reply.command_errors)

    assert [errors_of(number) for number in range(24)] == [10_000] * 24
    assert [errors_of(number) for number in (0, 16, 23)] == [0, 10_000, 10_000]
    assert caller.call("GetWorld", world="w").world.version == 25


def test_the_default_memory_limit_is_what_the_machine_or_container_allows(serve):
    with open("/proc/meminfo") as lines:
        machine = int(next(lines).split()[1]) * 1024
    assert 0 < serve().metric("wend_memory_limit_bytes") <= 0.9 * machine
