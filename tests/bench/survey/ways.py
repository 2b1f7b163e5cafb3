"""The ways in to a server.

`way.prepare(job, request)` gives a function that does the job once, and `way.clock` is the
processor time of the product's client, if it has one. The jobs are:

  tick      sends a TickRequest
  create    sends a CreateWorldRequest
  messages  from the ends in a tick's columns, builds a query each and reads each path's positions
  columns   builds and reads the same as columns
"""

import http.client
import subprocess
import time
from functools import partial
from queue import SimpleQueue

import numpy as np
from bench import processor_seconds
from google.protobuf.json_format import MessageToJson

import wend
from caller import SERVICE
from programs import ROOT
from wend_server import BIN

METHODS = {"tick": "Tick", "create": "CreateWorld"}


class Grpc:
    jobs = ("tick", "create")

    def __init__(self, bench):
        self.bench = bench

    def clock(self):
        return 0

    def prepare(self, job, request):
        return self.bench.bare_call(METHODS[job], request)

    def close(self):
        pass


class Stream(Grpc):
    jobs = ("tick",)

    def __init__(self, bench):
        self.requests = SimpleQueue()
        call = bench.caller.channel.stream_stream(f"/{SERVICE}/StreamTicks")
        self.replies = call(iter(self.requests.get, None))

    def prepare(self, job, request):
        return partial(self.exchange, wend.v1.StreamTicksRequest(tick=request).SerializeToString())

    def exchange(self, encoded):
        self.requests.put(encoded)
        next(self.replies)

    def close(self):
        self.requests.put(None)


class HttpBinary(Grpc):
    content_type = "application/x-protobuf"

    def encode(self, request):
        return request.SerializeToString()

    def prepare(self, job, request):
        connection = http.client.HTTPConnection("127.0.0.1", self.bench.http_port)
        connection.request("GET", "/healthz")  # So that the job finds it open.
        connection.getresponse().read()
        return partial(self.post, connection, f"/v1/{METHODS[job]}", self.encode(request))

    def post(self, connection, path, body):
        connection.request("POST", path, body, {"Content-Type": self.content_type})
        reply = connection.getresponse()
        text = reply.read()
        assert reply.status == 200, text


class HttpJson(HttpBinary):
    content_type = "application/json"

    def encode(self, request):
        return MessageToJson(request, indent=None).replace(" ", "").encode()


class Python(Grpc):
    jobs = ("tick", "create", "messages", "columns")
    clock = staticmethod(time.process_time)

    def prepare(self, job, request):
        if job in METHODS:
            reply_type = getattr(wend.v1, f"{METHODS[job]}Response")
            return partial(self.bench.client.call, request, reply_type)
        query = request.path_columns[0]
        ends = np.array([query.starts, query.goals], np.float32).reshape(2, -1, 2)
        return partial(
            getattr(self, job), request.world, *(ends if job == "columns" else ends.tolist())
        )

    def messages(self, world, starts, goals):
        tick = wend.Tick(world)
        for start, goal in zip(starts, goals, strict=True):
            tick.add_smooth_path(start, goal)
        result = self.bench.client.send(tick)
        return [result.smooth_path(i).positions for i in range(len(starts))]

    def columns(self, world, starts, goals):
        tick = wend.Tick(world)
        tick.add_path_columns(starts, goals)
        return self.bench.client.send(tick).path_columns(0).points


class Child:
    """A client in another process. It is sent a line "JOB FILE", prepares the request in that file,
    and is sent an empty line to do the job. It answers each with an empty line."""

    jobs = Python.jobs

    def __init__(self, command, bench):
        self.file = bench.folder / "request"
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([*command, bench.address], 0, stdin=pipe, stdout=pipe)

    def clock(self):
        return processor_seconds(self.process.pid)

    def prepare(self, job, request):
        self.file.write_bytes(request.SerializeToString())
        self.tell(f"{job} {self.file}")
        return partial(self.tell, "")

    def tell(self, line):
        self.process.stdin.write(f"{line}\n".encode())
        assert self.process.stdout.readline() == b"\n"

    def close(self):
        self.process.communicate()


WAYS = {
    "grpc": Grpc,
    "stream": Stream,
    "http_binary": HttpBinary,
    "http_json": HttpJson,
    "cpp": partial(Child, [BIN / "survey_client"]),
    "node": partial(Child, ["node", ROOT / "tests/bench/survey/client.js"]),
    "python": Python,
}
