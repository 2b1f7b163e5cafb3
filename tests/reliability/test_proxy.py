"""The shipped settings of HAProxy, in front of real replicas."""

import json
import queue
import signal
import urllib.error

import pytest

from caller import Caller
from ledger import Ledger
from programs import http_get, wait_until
from stores import Haproxy


@pytest.fixture
def replicas(serve, redis):
    return [serve(redis.flag()) for _ in range(3)]


@pytest.fixture
def proxy(launch, replicas, tmp_path):
    return launch(Haproxy(tmp_path / "haproxy", replicas))


def holder_among(replicas):
    return max(replicas, key=lambda replica: replica.metric("wend_worlds"))


def test_one_connection_carries_a_stream_for_each_of_many_matches(proxy, connect, launch):
    client = connect(proxy)
    ledger = Ledger(client, "w")
    for _ in range(150):
        ledger.check(launch(client.stream()).send)


def test_a_stream_to_a_machine_that_has_died_goes_on_elsewhere(replicas, proxy, connect, launch):
    client = connect(proxy)
    ledger, stream = Ledger(client, "w"), launch(client.stream())
    ledger.write(stream.send)
    holder_among(replicas).process.send_signal(signal.SIGSTOP)  # This closes no connection.
    ledger.write(stream.send)
    ledger.audit(client)


def test_a_replica_that_drains_gets_no_new_call_and_finishes_its_own(serve, launch, tmp_path):
    server = serve("--drain_seconds=120")
    proxy = launch(Haproxy(tmp_path / "haproxy", [server]))
    parts = queue.SimpleQueue()
    parts.put({"create": {"world": "w", "files": [{"name": "a.txt", "content": b".."}]}})
    caller = Caller(proxy.address, {"wend-route": "w"})
    replies = caller.stream("UploadWorld", iter(parts.get, None))
    wait_until(lambda: server.metric("grpc_server_msg_received_total", "UploadWorld"))
    wait_until(lambda: server.metric("wend_calls_in_flight") == 0)
    server.process.send_signal(signal.SIGTERM)
    wait_until(lambda: "replicas/wend-0 is stopping" in proxy.log())
    parts.put(None)
    assert list(replies)[-1].created.world.walkable_area == 2


def test_http_calls_go_where_grpc_calls_do(replicas, proxy, connect):
    def get_world(name, headers):
        body = json.dumps({"world": name}) + " " * 50_000  # More than the proxy looks at.
        reply = wait_until(
            lambda: http_get(proxy.http_port, "/v1/GetWorld", body.encode(), headers)
        )
        assert json.loads(reply)["world"]["name"] == name

    client = connect(proxy)
    for number in range(6):
        get_world(Ledger(client, f"map-{number}/match").world, {})
        get_world(Ledger(client, f"é {number}").world, {"wend-route": f"%C3%A9%20{number}"})
    # On a busy machine a replica may miss its checks, and then its worlds do move.
    moved = any("world loaded" in replica.log() for replica in replicas)
    assert not moved or "is DOWN" in proxy.log() or "is stopping" in proxy.log()
    assert "<title>" in wait_until(lambda: http_get(proxy.http_port, "/"))
    with pytest.raises(urllib.error.HTTPError, match="404"):
        http_get(proxy.http_port, "/metrics")
