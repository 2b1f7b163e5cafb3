"""Who may use the HTTP port. tests/viewer tries the same from a real browser."""

import json
import ssl
import subprocess

import pytest

from http_caller import exchange, framed, post, send
from wend_server import WendServer

TOKEN = {"Authorization": "Bearer sesame"}
BROWSER = {"User-Agent": "Mozilla/5.0"}


def test_calls_need_the_token_and_probes_and_metrics_do_not(serve):
    server = serve("--token=sesame")
    refused = post(server, "ListWorlds")
    assert (refused.status, refused.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert post(server, "ListWorlds", {"Authorization": "Bearer barley"}).status == 401
    assert post(server, "ListWorlds", TOKEN).status == 200
    assert post(server, "ListWorlds", {**TOKEN, "Host": "wend.example"}).status == 200
    assert server.metric("grpc_server_handled_total", "Unauthenticated") == 2


def test_another_origin_can_neither_call_nor_read(serve):
    server = serve()
    for headers in [
        {"Origin": "http://site.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "site.example", "Origin": "http://site.example"},
        {"Host": "localhost.site.example"},
        {"Host": "127.0.0.1.site.example:7471"},
    ]:
        for reply in [
            post(server, "ListWorlds", headers),
            send(server, "OPTIONS", "/v1/ListWorlds", None, headers),
            send(server, "GET", "/metrics", None, headers),
        ]:
            assert reply.status == 403, headers
            assert "Access-Control-Allow-Origin" not in reply.headers
    for host in [f"127.0.0.1:{server.http_port}", "LocalHost:80", "[::1]:7471"]:
        assert post(server, "ListWorlds", {"Host": host, "Origin": f"http://{host}"}).status == 200
    assert send(server, "GET", "/readyz", None, {"Host": "wend.example"}).status == 200


@pytest.mark.parametrize(
    "path, header",
    [
        ("/v1/ListWorlds", "Origin: http://site.example"),
        ("/v1/ListWorlds", "Content-Type: text/plain"),
        ("/v1/ListWorlds", "Range: none"),
        ("/healthz", "Accept: */*"),
        ("/" + "a" * 9000, "Accept: */*"),
    ],
    ids=["origin", "type", "range", "probe", "long"],
)
def test_a_body_that_is_not_read_is_never_taken_for_a_request(serve, path, header):
    server = serve()
    world = {"world": "planted", "grid": {"width": 1, "height": 1, "cells": [0]}}
    inner = framed("/v1/CreateWorld", json.dumps(world))
    assert exchange(server, framed(path, inner, header)).count("HTTP/1.1 ") == 1
    assert post(server, "ListWorlds").json == {}


def make_identity(folder, name):
    cert, key = folder / f"{name}.pem", folder / f"{name}.key"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    more = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", cert]
    subprocess.run(["openssl", *request.split(), *more], check=True, capture_output=True)
    return cert, key


def test_with_tls_only_probes_and_metrics_are_served_in_the_clear(serve, tmp_path):
    cert, key = make_identity(tmp_path, "server")
    flags = ["--token=sesame", f"--tls_cert={cert}", f"--tls_key={key}"]
    server = serve(*flags)
    tls = ssl.create_default_context(cafile=cert)
    assert post(server, "ListWorlds", TOKEN, tls, prefix="x" * 300_000).status == 200
    assert post(server, "ListWorlds", None, tls).status == 401
    assert "https" in post(server, "ListWorlds", TOKEN).json["message"]
    assert send(server, "GET", "/").status == 403
    for context in (None, tls):
        assert send(server, "GET", "/metrics", tls=context).status == 200

    game, stranger = make_identity(tmp_path, "game"), make_identity(tmp_path, "stranger")
    mutual = serve(*flags, f"--tls_client_ca={game[0]}")
    with pytest.raises(OSError):
        post(mutual, "ListWorlds", TOKEN, tls)
    tls.load_cert_chain(*stranger)
    with pytest.raises(OSError):
        post(mutual, "ListWorlds", TOKEN, tls)
    tls.load_cert_chain(*game)
    assert post(mutual, "ListWorlds", TOKEN, tls).status == 200


def test_opening_the_port_for_metrics_does_not_open_the_calls(launch, tmp_path):
    server = WendServer(tmp_path)
    # The server does not take this spelling of loopback on trust.
    server.command = [
        word.replace("http_listen=127.0.0.1", "http_listen=127.1") for word in server.command
    ]
    launch(server)
    assert post(server, "ListWorlds").status == 401
    token = (tmp_path / "state/token").read_text().strip()
    assert post(server, "ListWorlds", {"Authorization": f"Bearer {token}"}).status == 200
    named = {"Host": "wend.example"}
    assert send(server, "GET", "/metrics", None, named).status == 200
    assert send(server, "GET", "/metrics", None, {**named, **BROWSER}).status == 403
