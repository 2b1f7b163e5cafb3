"""What an operator's tools rely on: probes, the environment and the log."""

import json
import re
import subprocess

import grpc
import pytest

from caller import SERVICE
from load import TOWN
from programs import wait_until
from wend_server import BIN


def test_a_server_is_ready_only_when_its_worlds_are_loaded(serve, tmp_path):
    (tmp_path / "maps").mkdir()
    for number in range(4):  # A repeatable world is slow to load, since it waits for its index.
        (tmp_path / f"maps/{number}.txt").write_text(TOWN)
        (tmp_path / f"maps/{number}.txt.options").write_text('{"repeatable": true}')
    server = serve(f"--worlds_dir={tmp_path}/maps")  # It returns at the first 200 from /readyz.
    assert server.metric("wend_worlds") == 4
    assert all(world.settled for world in server.caller.call("ListWorlds").worlds)


def test_every_flag_has_a_variable():
    usage = subprocess.check_output([BIN / "wend-server", "--help"], text=True)
    flags = set(re.findall(r"(?m)^  --(\w+)", usage)) - {"version"}
    assert len(flags) > 30
    assert {f"WEND_{flag.upper()}" for flag in flags} <= set(re.findall(r"WEND_\w+", usage))


def test_every_line_of_the_log_is_json_whatever_callers_send(serve):
    server = serve("--log_format=json", "--slow_tick_ms=0")
    name = 'a"}\u2028{"b'
    server.caller.load(name, "..")
    server.caller.call("Tick", world=name, sights=[{}, {}])
    tick = server.caller.channel.unary_unary(f"/{SERVICE}/Tick")
    with pytest.raises(grpc.RpcError):
        tick(b"\x0a\x01\xff")  # A name that is not UTF-8, which protobuf logs.
    with pytest.raises(grpc.RpcError):
        tick(bytes(1000), compression=grpc.Compression.Gzip)  # gRPC logs this.
    wait_until(lambda: "gzip" in server.log())
    assert server.stop() == 0

    events = {event["event"]: event for event in map(json.loads, server.log().splitlines())}
    assert {"listening", "protobuf", "grpc", "stopped"} <= events.keys()
    assert (events["slow tick"]["world"], events["slow tick"]["sights"]) == (name, 2)
