"""The calls over HTTP give what they give over gRPC, under the same limits."""

import base64
import gzip
import http.client
import json
import socket
import subprocess

import pytest
from google.protobuf import json_format

from caller import SERVICE, message_type, point
from http_caller import exchange, framed, post, send
from programs import wait_until

YARD = ".....\n.###.\n....."
TRIP = {"start": point(0.5, 1.5), "goal": point(4.5, 1.5)}
QUESTIONS = {
    "GetWorld": {"world": "yard"},
    "ListWorlds": {},
    "GetGround": {"world": "yard"},
    "GetLayout": {"world": "yard"},
    "GetSearchGraph": {"world": "yard"},
    "GetAgents": {"world": "yard"},
    "FindPaths": {"world": "yard", "queries": [TRIP]},
    "FindSmoothPaths": {"world": "yard", "queries": [TRIP, {}]},
    "AssignFormations": {
        "world": "yard",
        "queries": [{"units": [{"position": TRIP["start"]}], "goal": TRIP["goal"]}],
    },
    "Tick": {"world": "yard", "smooth_paths": [TRIP], "sights": [{}], "report_agents": 1},
}


def create_yard(server):
    files = [{"name": "yard.txt", "content": base64.b64encode(YARD.encode()).decode()}]
    return post(server, "CreateWorld", world="yard", files=files, repeatable=True)


def test_every_unary_call_answers_as_over_grpc_in_both_encodings(serve):
    server = serve()
    service = message_type("Point").DESCRIPTOR.file.pool.FindServiceByName(SERVICE)
    others = {method.name for method in service.methods} - set(QUESTIONS)
    assert others == {"CreateWorld", "DeleteWorld", "UploadWorld", "StreamTicks"}
    assert create_yard(server).json["world"]["kind"] == "WORLD_KIND_GRID"
    post(server, "Tick", world="yard", commands=[{"agent": 7, "spawn": {"position": point(1, 0)}}])

    for method, fields in QUESTIONS.items():
        expected = server.caller.call(method, **fields)
        assert expected.ByteSize() > 0
        reply = post(server, method, **fields)
        assert json_format.Parse(reply.body, type(expected)()) == expected, method
        binary = message_type(f"{method}Request")(**fields).SerializeToString()
        headers = {"Content-Type": "application/x-protobuf"}
        reply = send(server, "POST", f"/v1/{method}", binary, headers)
        assert type(expected).FromString(reply.body) == expected, method

    assert server.metric("grpc_server_handled_total", '"FindPaths"', '"OK"') == 3
    assert post(server, "DeleteWorld", world="yard").json == {}
    assert post(server, "ListWorlds").json == {}


def test_errors_have_fitting_statuses_and_name_the_cause(serve):
    server = serve("--max_batch=1", "--max_request_mb=1")
    create_yard(server)
    huge = json.dumps({"world": "x" * 2**21}).encode()
    for reply, status, code, words in [
        (post(server, "GetWorld", world="moon"), 404, 5, "moon"),
        (create_yard(server), 409, 6, "yard"),
        (post(server, "Tick", world="yard", expectedVersion=9), 409, 10, "version"),
        (post(server, "Tick", world="yard", leastVersion=9), 400, 9, "version"),
        (post(server, "Tick", wrold="yard"), 400, 3, "wrold"),
        (send(server, "POST", "/v1/Tick", b'{"world": "\xff'), 400, 3, "not JSON"),
        (post(server, "FindPaths", world="yard", queries=[TRIP] * 2), 413, 8, "--max_batch"),
        (send(server, "POST", "/v1/Tick", huge), 413, 8, "--max_request_mb"),
        (send(server, "POST", "/v1/Tick", iter([huge])), 413, 8, "--max_request_mb"),
        (
            send(server, "POST", "/v1/Tick", gzip.compress(huge), {"Content-Encoding": "gzip"}),
            413,
            8,
            "--max_request_mb",
        ),
        (post(server, "StreamTicks"), 404, 12, "unary"),
        (send(server, "GET", "/v1/ListWorlds"), 405, 12, "POST"),
        (post(server, "ListWorlds", {"Content-Type": "text/plain"}), 415, 3, "application/json"),
    ]:
        assert (reply.status, reply.json["code"]) == (status, code), reply.body
        assert words in reply.json["message"]


def test_json_that_grows_a_hundredfold_when_parsed_is_refused(serve):
    server = serve("--max_request_mb=4")
    reply = send(server, "POST", "/v1/Tick", '{"paths":[' + "{}," * 1_300_000 + "{}]}")
    assert reply.status == 413
    assert "once parsed" in reply.json["message"]


@pytest.mark.parametrize(
    "options",
    [["-d", "{}"], ["--json", "{}"], ["-X", "POST"], ["-d", "{}", "-H", "Expect: 100-continue"]],
)
def test_curl_needs_no_ceremony(serve, options):
    url = f"http://127.0.0.1:{serve().http_port}/v1/ListWorlds"
    assert subprocess.check_output(["curl", "-fsS", "--noproxy", "*", *options, url]) == b"{}"


def test_a_connection_serves_many_calls_and_idle_ones_hold_up_nothing(serve):
    server = serve()
    address = ("127.0.0.1", server.http_port)
    idle = [socket.create_connection(address) for _ in range(100)]
    connection = http.client.HTTPConnection(*address)
    connection.connect()
    first = connection.sock
    for _ in range(20):
        connection.request("POST", "/v1/ListWorlds", "{}", {"Accept-Encoding": "gzip, br"})
        assert connection.getresponse().read() == b"{}"
    assert connection.sock is first

    both = framed("/v1/ListWorlds", "{}") + framed("/v1/ListWorlds", "{}", "Connection: close")
    assert exchange(server, both).count("200 OK") == 2
    assert server.stop() == 0
    assert all(each.recv(1) == b"" for each in idle)


def test_a_full_queue_sheds_calls_and_hanging_up_cancels_one(serve):
    server = serve("--threads=1", "--max_queued_calls=1")
    server.caller.load("plain", ("." * 1024 + "\n") * 1024)
    endless = json.dumps({"world": "plain", "farthest": [{"start": point(1, 1)}] * 200_000})
    with socket.create_connection(("127.0.0.1", server.http_port)) as caller:
        wait_until(lambda: server.metric("wend_calls_in_flight") == 0)
        caller.sendall(framed("/v1/Tick", endless).encode())
        wait_until(lambda: server.metric("wend_calls_in_flight") == 1)
        shed = post(server, "GetWorld", world="plain")
        assert (shed.status, shed.headers["Retry-After"]) == (503, "1")
        assert "--max_queued_calls" in shed.json["message"]
    wait_until(lambda: server.metric("grpc_server_handled_total", '"Tick"', "Canceled") == 1)
