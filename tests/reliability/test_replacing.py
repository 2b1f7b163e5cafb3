"""A map is replaced under live traffic."""

import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from caller import Caller, point

# Odd versions of the world are the first map, and even ones the second.
MAPS = [".....\n.....\n.....", "..#..\n..#..\n....."]
ACROSS = {"world": "w", "paths": [{"start": point(0.5, 0.5), "goal": point(4.5, 0.5)}] * 20}
COSTS = [4, pytest.approx(4 + 2 * 2**0.5)]


def assert_one_whole_map(reply):
    assert [path.cost for path in reply.paths] == [COSTS[(reply.version - 1) % 2]] * 20


def test_every_tick_is_answered_from_the_map_of_its_version(serve):
    server = serve()
    server.caller.load("w", MAPS[0])
    done = threading.Event()

    def ticks():
        while not done.is_set():
            yield {"tick": ACROSS}

    def follow(replies):
        version = 0
        for reply in replies:
            assert_one_whole_map(reply)
            assert reply.version >= version
            version = reply.version

    unary = Caller(server.address)
    grpc.channel_ready_future(unary.channel).result(120)
    with ThreadPoolExecutor() as pool:
        calls = (unary.call("Tick", **request["tick"]) for request in ticks())
        streamed = (reply.tick for reply in server.caller.stream("StreamTicks", ticks()))
        followers = [pool.submit(follow, calls), pool.submit(follow, streamed)]
        try:
            for version in range(2, 30):
                assert unary.load("w", MAPS[(version - 1) % 2], replace=True).version == version
        finally:
            done.set()
        for follower in followers:
            follower.result()


@pytest.mark.parametrize("bad_map", ["..\n...", "", "." * 101])
def test_a_failed_load_leaves_the_old_world_serving_and_stored(serve, bad_map):
    server = serve("--max_cells=100")
    server.caller.load("w", MAPS[0])
    with pytest.raises(grpc.RpcError, match="map.txt"):
        server.caller.load("w", bad_map, replace=True)
    for _ in range(2):
        reply = server.caller.call("Tick", **ACROSS)
        assert reply.version == 1
        assert_one_whole_map(reply)
        server.kill()
        server.start()
