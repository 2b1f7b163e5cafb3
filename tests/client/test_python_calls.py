"""How the Python client calls: its headers, retries, deadlines and credentials."""

import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

import wend
from programs import ROOT
from wend import v1

UNAVAILABLE = grpc.StatusCode.UNAVAILABLE
STALL = None


class ScriptedServer(grpc.GenericRpcHandler):
    """Stands in for a server that misbehaves on cue: each tick takes the next step of `script`."""

    def __init__(self):
        self.script, self.ticks, self.headers = [], [], {}
        self.server = grpc.server(ThreadPoolExecutor(), [self])
        self.address = f"127.0.0.1:{self.server.add_insecure_port('127.0.0.1:0')}"
        self.server.start()

    def service(self, details):
        return {
            "Tick": grpc.unary_unary_rpc_method_handler(self._tick, v1.TickRequest.FromString),
            "DeleteWorld": grpc.unary_unary_rpc_method_handler(self._tick),
            "StreamTicks": grpc.stream_stream_rpc_method_handler(
                lambda requests, context: (self._tick(each.tick, context) for each in requests),
                v1.StreamTicksRequest.FromString,
            ),
        }.get(details.method.rpartition("/")[2])

    def _tick(self, request, context):
        self.ticks.append(request)
        self.headers = dict(context.invocation_metadata())
        if self.script and self.script[0] is STALL:
            ended = threading.Event()
            if context.add_callback(ended.set):
                ended.wait()
        elif self.script:
            context.abort(self.script.pop(0), "on cue")
        return b""


@pytest.fixture
def scripted():
    scripted = ScriptedServer()
    yield scripted
    scripted.server.stop(None).wait()


@pytest.fixture(params=["call", "stream"])
def sender(request, scripted):
    with wend.Client(scripted.address, token="secret", retry_for=60) as client:
        yield client if request.param == "call" else client.stream()


def test_a_retry_keeps_its_id_and_its_headers(scripted, sender):
    scripted.script = [UNAVAILABLE, UNAVAILABLE]
    sender.send(wend.Tick("été 1/match"))
    sender.send(wend.Tick("été 1/match"))
    ids = [tick.request_id for tick in scripted.ticks]
    assert ids[0] == ids[1] == ids[2] != ids[3]
    assert scripted.headers["wend-route"] == "%C3%A9t%C3%A9%201"
    assert scripted.headers["authorization"] == "Bearer secret"


def test_other_failures_are_not_retried(scripted, sender):
    scripted.script = [grpc.StatusCode.ABORTED]
    with pytest.raises(wend.Error, match="ABORTED: on cue"):
        sender.send(wend.Tick("yard"))


def test_a_deadline_ends_one_tick_alone(scripted, sender):
    scripted.script = [STALL]
    with pytest.raises(wend.Error, match="DEADLINE_EXCEEDED"):
        sender.send(wend.Tick("yard"), timeout=0.1)
    scripted.script = []
    assert sender.send(wend.Tick("yard")).version == 0


def test_deleting_is_not_retried_and_retries_end(scripted):
    scripted.script = [UNAVAILABLE] * 1000
    with wend.Client(scripted.address, retry_for=0.1) as client:
        with pytest.raises(wend.Error, match="UNAVAILABLE"):
            client.delete_world("yard")
        assert len(scripted.ticks) == 1
        with pytest.raises(wend.Error, match="UNAVAILABLE"):
            client.send(wend.Tick("yard"))


def test_a_server_with_mutual_tls_and_a_token(serve, tmp_path):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    subprocess.run([ROOT / "tests/harness/certify", cert, key], check=True)
    tls = [f"--tls_cert={cert}", f"--tls_key={key}", f"--tls_client_ca={cert}"]
    server = serve("--token=a-long-enough-secret", *tls)

    def list_worlds(token, *pems):
        tls = wend.Tls(*(pem.read_bytes() for pem in pems))
        with wend.Client(server.address, token=token, tls=tls, retry_for=0) as client:
            return client.list_worlds()

    assert list_worlds("a-long-enough-secret", cert, cert, key) == []
    with pytest.raises(wend.Error, match="UNAUTHENTICATED"):
        list_worlds("wrong", cert, cert, key)
    with pytest.raises(wend.Error, match="UNAVAILABLE"):
        list_worlds("a-long-enough-secret", cert)
    with pytest.raises(ValueError, match="line end"):
        list_worlds("secret\n")
