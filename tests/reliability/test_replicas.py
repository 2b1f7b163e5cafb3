"""Replicas on one Redis, each called directly, so that they contend for worlds."""

import functools
import signal
import time
import urllib.error

import grpc
import pytest

import wend
from ledger import Ledger, Load
from programs import http_get, wait_until
from stores import FaultyLink

HALL = [{"name": "hall.txt", "content": b"....."}]
SERVING = b"\x08\x01"
SPAWN = {"commands": [{"agent": 1, "spawn": {"position": {"x": 0.5, "y": 0.5}}}]}


def refusal_of(call, *arguments, **fields):
    with pytest.raises(wend.Error) as refused:
        call(*arguments, **fields)
    return refused.value.code


def readiness(server):
    """The set of what /readyz, gRPC's health service and the metrics say."""
    try:
        page = bool(http_get(server.http_port, "/readyz"))
    except urllib.error.HTTPError:
        page = False
    health = server.caller.channel.unary_unary("/grpc.health.v1.Health/Check")(b"")
    return {page, health == SERVING, server.metric("wend_ready") == 1}


def agents_of(client, world):
    reply = client.call(wend.v1.TickRequest(world=world, step_seconds=0.1), wend.v1.TickResponse)
    return "lost" if reply.agents_lost else list(reply.agents.ids)


@pytest.fixture
def pair(serve, redis):
    return serve(redis.flag()), serve(redis.flag())


def test_a_world_that_two_replicas_contend_for_is_never_forked_or_stale(pair, connect):
    first, second = map(connect, pair)
    ledger = Ledger(first, "w")
    first.send(wend.Tick("w", **SPAWN))
    with Load([functools.partial(ledger.check, client.send) for client in (first, second)]):
        for client in [second, first] * 5:
            ledger.write(client.send)
    ledger.audit(second)
    assert agents_of(second, "w") == [1]


def test_a_replica_that_wakes_from_a_pause_answers_nothing_from_its_old_copy(pair, connect):
    sleeper, other = map(connect, pair)
    ledger, remade = Ledger(sleeper, "w"), Ledger(sleeper, "remade")
    stream = sleeper.stream()
    ledger.write(stream.send)
    sleeper.create_world("untouched", files=HALL)
    sleeper.send(wend.Tick("untouched", **SPAWN))

    pair[0].process.send_signal(signal.SIGSTOP)
    ledger.write(other.send)
    other.delete_world("remade")
    other.create_world("remade", files=HALL)  # At the version that the old one has.
    # These lie in its socket when it wakes.
    with Load([functools.partial(ledger.check, send) for send in (stream.send, sleeper.send)]):
        time.sleep(0.2)
        pair[0].process.send_signal(signal.SIGCONT)
        assert sleeper.get_world(remade.world).walkable_area == 5
    ledger.write(stream.send)
    ledger.audit(other)
    assert agents_of(sleeper, "untouched") == [1]


def test_without_the_store_nothing_is_served_and_afterwards_nothing_is_missing(
    serve, connect, redis
):
    server = serve(redis.flag())
    client, hasty = connect(server), connect(server, retry_for=0)
    ledger = Ledger(client, "w")
    ledger.write(client.send)
    client.send(wend.Tick("w", **SPAWN))
    redis.kill()
    assert refusal_of(ledger.write, hasty.send) == grpc.StatusCode.UNAVAILABLE
    assert refusal_of(ledger.check, hasty.send) == grpc.StatusCode.UNAVAILABLE
    wait_until(lambda: readiness(server) == {False})
    redis.start()
    wait_until(lambda: readiness(server) == {True})
    ledger.write(client.send)
    ledger.audit(client)
    assert agents_of(client, "w") == [1]


def test_an_outage_of_the_store_does_not_count_towards_lease_seconds(serve, connect, redis):
    server = serve(redis.flag())
    client = connect(server)
    client.create_world("w", files=HALL, lease_seconds=4)
    redis.kill()
    wait_until(lambda: readiness(server) == {False})
    failures = server.metric("wend_store_failures_total")
    time.sleep(4.5)
    assert server.metric("wend_store_failures_total") == failures  # No deletion was tried.


def test_a_replica_that_is_short_of_memory_leaves_idle_worlds_to_the_store(serve, connect, redis):
    roomy, cramped = serve(redis.flag()), serve(redis.flag(), "--max_memory_mb=1")
    first, second = connect(roomy), connect(cramped)
    for name in ("idle", "busy"):
        first.create_world(name, files=HALL)
        first.send(wend.Tick(name, **SPAWN))
        assert agents_of(second, name) == [1]
    wait_until(lambda: second.get_world("busy") and "idle world world=idle" in cramped.log())
    wait_until(lambda: second.get_world("busy") and cramped.metric("wend_worlds") == 1)
    assert agents_of(second, "idle") == [1]


@pytest.mark.parametrize("arrives", ["at once", "late"])
def test_a_write_whose_reply_is_lost_counts_once(serve, launch, connect, redis, arrives):
    link = launch(FaultyLink(redis.port))
    server = serve(redis.flag(link.port))
    client, hasty = connect(server), connect(server, retry_for=0)
    ledger = Ledger(client, "w")
    ledger.write(client.send)
    link.break_at(b"make 3", deliver_first=arrives == "at once")
    assert refusal_of(ledger.write, hasty.send) == grpc.StatusCode.UNAVAILABLE
    seen = client.get_world("w").version
    assert seen == (3 if arrives == "at once" else 2)
    if arrives == "late":
        link.deliver()
    witness = connect(serve(redis.flag()))
    assert witness.get_world("w").version == seen
    ledger.write(client.send)
    ledger.audit(witness)


def test_ticks_that_neither_edit_nor_reserve_send_the_store_nothing(serve, launch, connect, redis):
    link = launch(FaultyLink(redis.port))
    client = connect(serve(redis.flag(link.port)))
    ledger = Ledger(client, "quiet-world")
    link.sent.clear()
    for _ in range(100):
        ledger.check(client.send)
        client.send(wend.Tick(ledger.world, step_seconds=0.1, **SPAWN))
    # On a busy machine the lease may lapse, after which the world is checked once.
    assert link.sent.count(ledger.world.encode()) < 10


def test_any_replica_lists_copies_replaces_and_deletes(serve, connect, redis, tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps/b.txt").write_text("...")
    holder = serve(redis.flag(), f"--worlds_dir={tmp_path}/maps")
    # This one lacks the template, and drops it from the store.
    first, second = connect(holder), connect(serve(redis.flag()))
    ledger = Ledger(first, "a")
    ledger.write(first.send)
    first.copy_world("b", "b/match")
    second.create_world("c", files=HALL)

    assert second.copy_world("a", "d").link_count == 1
    assert holder.metric("wend_worlds") == 3  # Being copied did not move it.
    listed = [(world.name, world.version, world.obstacle_count) for world in second.list_worlds()]
    assert listed == [("a", 2, 2), ("b/match", 1, 0), ("c", 1, 0), ("d", 1, 2)]
    assert [world.name for world in first.list_worlds("b")] == ["b", "b/match"]
    page = first.call(
        wend.v1.ListWorldsRequest(page_size=2, page_token="a"), wend.v1.ListWorldsResponse
    )
    assert ([world.name for world in page.worlds], page.next_page_token) == (
        ["b", "b/match"],
        "b/match",
    )

    assert refusal_of(second.create_world, "a", files=HALL) == grpc.StatusCode.ALREADY_EXISTS
    assert second.create_world("a", files=HALL, replace=True).version == 3
    assert first.get_world("a").walkable_area == 5
    assert second.get_world("b/match").walkable_area == 3
    for name in ("a", "b/match", "c", "d"):
        second.delete_world(name)
        assert refusal_of(first.get_world, name) == grpc.StatusCode.NOT_FOUND
    # Only the template's source is left.
    wait_until(lambda: redis.ask("HLEN", "wend:rows:logs") == "1")


def test_copies_that_are_loaded_share_one_index(pair, connect):
    first, second = map(connect, pair)
    first.create_world("base", files=HALL, movers={"ant": wend.v1.Mover(radius=0.25)})
    paint = wend.Tick("base")
    paint.paint("wall", (4, 0), (5, 1))
    first.send(paint)
    names = ["base", *(first.copy_world("base", f"base/{number}").name for number in range(5))]
    wait_until(lambda: first.get_world("base").settled)
    builds = []
    for name in reversed(names):
        wait_until(lambda name=name: second.get_world(name).settled)
        builds.append(pair[1].metric("wend_index_builds_total"))
    assert builds[0] == builds[-1] > 0


def test_a_clean_shutdown_leaves_no_lease_to_wait_for(serve, connect, redis):
    server = serve(redis.flag())
    Ledger(connect(server), "w")
    assert server.stop() == 0
    time.sleep(0.01)
    assert redis.ask("KEYS", "wend:lease:*") == ""


def test_a_world_with_lease_seconds_expires_though_nobody_loads_it(pair, connect, long):
    if not long:
        pytest.skip("it waits for two rounds of five seconds")
    first, second = map(connect, pair)
    first.create_world("brief", files=HALL, lease_seconds=2)
    first.create_world("lasting", files=HALL, lease_seconds=1000)
    pair[0].kill()
    wait_until(lambda: [world.name for world in second.list_worlds()] == ["lasting"])


def test_a_full_store_refuses_edits_and_still_serves_and_deletes(serve, connect, redis):
    client = connect(serve(redis.flag()))
    ledger = Ledger(client, "w")
    redis.ask("CONFIG", "SET", "maxmemory", "1")
    assert refusal_of(ledger.write, client.send) == grpc.StatusCode.RESOURCE_EXHAUSTED
    ledger.audit(client)
    client.delete_world("w")


def test_the_password_is_in_no_log(serve, redis):
    with pytest.raises(RuntimeError, match="refused the user or the password") as refused:
        serve(redis.flag(password="wrong-sesame"))
    server = serve(redis.flag())
    redis.kill()
    wait_until(lambda: "renewing the lease failed" in server.log())
    assert "sesame" not in server.log() + str(refused.value)
