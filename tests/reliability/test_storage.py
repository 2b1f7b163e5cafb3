"""What the store keeps across a restart, and what it costs."""

import contextlib
import random
import resource
import sqlite3
import statistics
import time

import grpc
import pytest

import wend
from caller import box, point
from ledger import Ledger, Load
from load import TOWN
from programs import Program, wait_until

FIELD = [{"name": "field.txt", "content": b"\n".join([b"." * 16] * 16)}]
CORNERS = [0, 0, 0, 0, 0, 16, 16, 0, 16, 16, 0, 0]
FLOOR = {"vertices": CORNERS, "indexes": [0, 1, 2, 0, 2, 3]}
LINE = {
    "nodes": [{"id": str(x), "position": point(x, 0)} for x in range(16)],
    "edges": [{"from": str(x), "to": str(x + 1)} for x in range(15)],
}


def tick(client, world="w", **fields):
    return client.call(wend.v1.TickRequest(world=world, **fields), wend.v1.TickResponse)


def spawn(agent, x, y, **traits):
    return {"agent": agent, "spawn": {"position": point(x, y), **traits}}


def stored_bytes(server):
    """Of the rows of a server that has stopped."""
    with contextlib.closing(sqlite3.connect(server.folder / "state/worlds.db")) as database:
        return database.execute("SELECT sum(length(value)) FROM rows").fetchone()[0]


def test_a_deploy_keeps_agents_with_their_orders_and_slots(serve, connect, store):
    server = serve(store)
    client = connect(server)
    client.create_world("w", files=FIELD)
    bench = {"add_place": {"name": "bench", "position": point(14.5, 1.5)}}
    commands = [
        *(spawn(agent, 1.5, 2 * agent - 0.5, speed=2) for agent in range(1, 7)),
        {"agent": 1, "move_to": {"place": "bench"}},
        {"agent": 2, "patrol": {"points": [point(4.5, 3.5), point(1.5, 3.5)]}},
        {"agent": 3, "attack": {"target": 7}},
        {"move_group": {"agents": [4, 5], "formation": {"goal": point(13, 9)}}},
    ]
    tick(client, edits=[bench], commands=[spawn(7, 14.5, 5.5, speed=0), *commands])
    before = tick(client, request_id="last", step_seconds=1).agents
    assert server.stop() == 0
    server.start()

    again = tick(client, request_id="last", step_seconds=1)
    assert again.agents == before and not again.agents_lost
    assert server.metric("wend_agents") == 7
    rival = {"unit": 99, "start": point(1.5, 1.5), "place": "bench"}
    assert tick(client, reservations=[rival]).reservations[0].outcome == wend.v1.OUTCOME_NO_ROOM
    after = tick(client, step_seconds=20).agents
    states = dict(zip(after.ids, map(wend.v1.AgentState.Name, after.states), strict=True))
    xs = dict(zip(after.ids, after.positions[::2], strict=True))
    assert (states[2], states[3]) == ("AGENT_STATE_PATROL", "AGENT_STATE_ATTACK")
    assert min(xs[1], xs[4], xs[5]) > 11 and xs[6] == 1.5


def test_sigterm_during_the_start_keeps_the_agents(serve, launch, connect):
    server = serve()
    client = connect(server)
    client.create_world("a", files=FIELD)
    tick(client, "a", commands=[spawn(1, 1.5, 1.5)])
    server.caller.load("slow to load", TOWN, repeatable=True)
    server.stop()
    starting = launch(Program(server.command, server.folder, lambda: server.metric("wend_agents")))
    assert starting.stop() == 0
    server.start()
    assert server.metric("wend_agents") == 1


def test_an_agent_between_two_nodes_goes_on_from_there(serve, connect):
    server = serve()
    client = connect(server)
    client.create_world("w", graph=LINE)
    walk = {"agent": 1, "move_to": {"goal": point(9, 0)}}
    tick(client, commands=[spawn(1, 0, 0), walk], step_seconds=2.25)
    server.stop()
    server.start()
    assert tick(client, step_seconds=0.5).agents.positions[0] == pytest.approx(2.75)


def test_after_a_crash_replies_say_that_the_agents_are_gone(serve, connect, store):
    server = serve(store)
    client = connect(server)
    client.create_world("w", files=FIELD)
    seat = {"add_place": {"name": "seat", "position": point(3.5, 3.5)}}
    booking = {"unit": 9, "start": point(1.5, 1.5), "place": "seat"}
    first = {"request_id": "book", "edits": [seat], "reservations": [booking]}
    booked = tick(client, **first).reservations
    tick(client, commands=[spawn(1, 1.5, 1.5)])
    for end in (server.stop, server.kill, server.stop):  # Saved agents must not come back twice.
        end()
        server.start()
        client.get_world("w")
    assert tick(client).agents_lost
    assert tick(client, **first).reservations == booked
    for _ in range(2):
        told = tick(client, request_id="told", step_seconds=1)
        assert told.agents_lost and not told.agents.ids
    assert not tick(client, step_seconds=1).agents_lost


def test_a_crash_loses_agents_only_where_there_were_some(serve, connect, store):
    def lost_in_a_crash():
        server.kill()
        server.start()
        return [world for world in worlds if tick(client, world).agents_lost]

    server = serve(store)
    client = connect(server)
    worlds = ["never", "emptied", "replaced", "peopled"]
    for world in worlds:
        client.create_world(world, files=FIELD)
        tick(client, world, commands=[] if world == "never" else [spawn(1, 1.5, 1.5)])
        tick(client, world, step_seconds=1)
    tick(client, "emptied", commands=[{"agent": 1, "remove": {}}])
    client.create_world("replaced", files=FIELD, replace=True)
    client.copy_world("peopled", "copy")
    worlds.append("copy")
    assert lost_in_a_crash() == ["peopled"]

    for _ in range(2):  # The second shows that the caller heard the first.
        tick(client, "peopled", step_seconds=1)
    server.stop()
    server.start()
    tick(client, "never", commands=[spawn(1, 1.5, 1.5)])
    writes = server.metric("wend_store_write_seconds_count")
    tick(client, "never", commands=[spawn(2, 3.5, 1.5)], step_seconds=1)
    assert server.metric("wend_store_write_seconds_count") == writes
    assert lost_in_a_crash() == ["never"]


@pytest.mark.parametrize("source", [{"files": FIELD}, {"graph": LINE}, {"triangles": FLOOR}])
def test_paint_of_ever_new_shapes_is_compacted(serve, connect, source):
    def shape():
        x, y, size = dice.randrange(16), dice.randrange(-1, 16), dice.uniform(0.5, 4)
        if "triangles" in source:
            return {"min": point(x, -1, y), "max": point(x + size, 1, y + size)}
        return box(x - 0.25, y - 0.25, size, size)

    def paint(where):
        return {"paint": {"area": dice.choice(["ground", "ground", "wall"]), "box": where}}

    def picture():
        request = wend.v1.GetGroundRequest(world="w", max_columns=64, max_rows=64)
        return client.call(request, wend.v1.GetGroundResponse)

    dice = random.Random(5)
    server = serve()
    client = connect(server)
    client.create_world("w", **source)
    for _ in range(300):
        tick(client, edits=[paint(shape()) for _ in range(50)])
    before = picture()

    def compacted():
        time.sleep(0.5)
        server.stop()
        size = stored_bytes(server)
        server.start()
        return size < 150_000  # Of 600,000 sent.

    wait_until(compacted, 30)
    assert picture() == before


def test_a_level_is_baked_once(serve, connect, tmp_path):
    def cpu_seconds():
        with open(f"/proc/{server.process.pid}/stat") as stat:
            return sum(map(int, stat.read().split()[13:15])) / 100

    def heights():
        probes = [{"point": point(x, 1, x)} for x in range(2, 200, 17)]
        return [tick(client, world, heights=probes).heights for world in ("field", "w")]

    (tmp_path / "maps").mkdir()
    level = tmp_path / "maps/field.obj"
    level.write_text("v 0 0 0\nv 0 0 200\nv 200 1 200\nv 200 0 0\nf 1 2 3 4\n")
    server = serve(f"--worlds_dir={level.parent}")
    client = connect(server)
    client.load(level, "w", bake={"agent_radius": 1})
    before, with_bakes = heights(), cpu_seconds()
    server.kill()
    server.start()
    assert cpu_seconds() < with_bakes / 3
    assert heights() == before


def test_a_full_disk_refuses_the_edit_and_leaves_the_world_as_it_was(serve, connect):
    server = serve()
    client = connect(server, retry_for=0)
    ledger = Ledger(client, "w")
    room = (server.folder / "state/worlds.db-wal").stat().st_size + 100_000
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    with pytest.raises(wend.Error, match="the store failed") as refused:
        for _ in range(1000):
            ledger.write(client.send)
    assert refused.value.code == grpc.StatusCode.UNAVAILABLE
    assert client.get_world("w").version == ledger.acknowledged
    ledger.audit(client)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    ledger.write(client.send)
    server.kill()
    server.start()
    ledger.audit(connect(server))


@pytest.mark.parametrize("change", ["edit", "step"])
def test_agents_that_a_full_disk_kept_in_the_store_never_come_back_stale(
    serve, launch, connect, change
):
    def start_on_a_full_disk():
        command = ["prlimit", "--fsize=4096:unlimited", *server.command]
        return launch(Program(command, server.folder, lambda: server.metric("wend_ready")))

    def agents():
        reply = tick(client, report_agents=wend.v1.AGENT_REPORT_ALL)
        return "lost" if reply.agents_lost else list(reply.agents.ids)

    server = serve()
    client = connect(server)
    ledger = Ledger(client, "w")
    tick(client, request_id="spawn", commands=[spawn(1, 0.5, 4.5)])
    server.stop()
    cramped = start_on_a_full_disk()
    assert agents() == [1]
    with pytest.raises(wend.Error, match="the store failed"):
        tick(connect(server, retry_for=0), commands=[{"agent": 1, "remove": {}}])
    cramped.kill()

    cramped = start_on_a_full_disk()
    assert agents() == [1]
    resource.prlimit(cramped.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    ledger.write(client.send) if change == "edit" else tick(client, step_seconds=1)
    cramped.kill()
    server.start()
    assert agents() == "lost"
    if change == "edit":
        ledger.acknowledged -= 1
        ledger.write(client.send)  # A retry, which must be known as one.


def test_a_sync_that_fails_is_counted_and_logged_once(serve):
    server = serve()
    server.caller.load("w", "..")
    assert server.metric("wend_store_failures_total") == 0
    (server.folder / "state/worlds.db-wal").unlink()
    wait_until(lambda: server.metric("wend_store_failures_total") >= 3)
    assert server.log().count("syncing the store failed") == 1


def test_what_storing_costs_an_edit(serve, connect, store, long):
    """The two servers are called turn about, and time their own ticks."""
    if not long:
        pytest.skip("it only measures")
    servers = [serve("--store=none"), serve(store)]
    writers = [(Ledger(connect(server), "w"), connect(server)) for server in servers]
    seconds = [[], []]
    for _ in range(10_000):
        for (ledger, client), times in zip(writers, seconds, strict=True):
            began = time.perf_counter()
            ledger.write(client.send)
            times.append(time.perf_counter() - began)
    added = 1000 * (statistics.median(seconds[1]) - statistics.median(seconds[0]))
    mean = servers[1].metric("wend_store_write_seconds_sum") / 10
    print(f"storing adds {added:.3f} ms to the median tick; the mean write takes {mean:.3f} ms")
    assert store != "--store=sqlite" or added <= 0.2


def test_edits_go_on_while_a_large_map_is_stored(serve, connect, store, long):
    server = serve(store)
    client = connect(server)
    ledger = Ledger(client, "w")
    megabytes = 200 if long else 20
    padding = {"name": "unused.bin", "content": bytes(megabytes << 20)}
    with Load([lambda: ledger.write(client.send)]) as load:
        began = time.monotonic()
        connect(server).create_world("large", files=[*FIELD, padding])
        ended = time.monotonic()
        wait_until(lambda: load.has_gone_on_since(ended))
    writes = server.metric("wend_store_write_seconds_count")
    slower_than = {
        seconds: writes - server.metric("wend_store_write_seconds_bucket", f'le="{seconds}"')
        for seconds in (0.001, 0.01, 0.05, 0.25)
    }
    print(f"{megabytes} MB took {ended - began:.1f} s; of {writes} writes, {slower_than=}")
    assert not long or slower_than[0.25] <= 1  # The map's own.
    server.stop()
    server.start()
    assert client.get_world("large").walkable_area == 256
