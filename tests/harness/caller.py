"""Bare calls of the API. Unlike a client, a Caller never retries or splits, so it hides nothing."""

import functools
import subprocess

import grpc
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

from programs import ROOT

SERVICE = "wend.v1.NavigationService"


@functools.cache
def _factory():
    protoc = ["protoc", "--include_imports", "-o/dev/stdout", "wend/v1/service.proto"]
    files = subprocess.run(protoc, cwd=ROOT / "proto", stdout=subprocess.PIPE, check=True).stdout
    pool = descriptor_pool.DescriptorPool()
    for file in descriptor_pb2.FileDescriptorSet.FromString(files).file:
        pool.Add(file)
    return message_factory.MessageFactory(pool)


def message_type(name):
    """The class of a message of wend.v1. Its constructor takes dicts for nested messages."""
    return _factory().GetPrototype(_factory().pool.FindMessageTypeByName(f"wend.v1.{name}"))


def point(x, y, z=0):
    return {"x": x, "y": y, "z": z}


def box(x, y, width=1, height=1):
    return {"min": point(x, y), "max": point(x + width, y + height)}


class Caller:
    """One connection. `caller.call("Tick", world="w")` gives the reply or raises grpc.RpcError."""

    def __init__(self, address, headers=None):
        self._headers = tuple((headers or {}).items())
        options = {
            "grpc.enable_http_proxy": 0,
            "grpc.use_local_subchannel_pool": 1,
            "grpc.max_receive_message_length": -1,
            "grpc.initial_reconnect_backoff_ms": 100,
            "grpc.max_reconnect_backoff_ms": 100,
        }
        self.channel = grpc.insecure_channel(address, tuple(options.items()))

    def call(self, method, timeout=120, **fields):
        call = self.channel.unary_unary(f"/{SERVICE}/{method}", *self._codecs(method))
        return call(message_type(f"{method}Request")(**fields), timeout, self._headers)

    def stream(self, method, requests):
        """The replies of a streaming method. `requests` gives the fields of each as a dict."""
        call = self.channel.stream_stream(f"/{SERVICE}/{method}", *self._codecs(method))
        messages = (message_type(f"{method}Request")(**fields) for fields in requests)
        return call(messages, metadata=self._headers)

    def load(self, world, content, name="map.txt", **fields):
        """Makes a world from one file."""
        content = content.encode() if isinstance(content, str) else content
        files = [{"name": name, "content": content}]
        return self.call("CreateWorld", world=world, files=files, **fields).world

    def close(self):
        self.channel.close()

    @staticmethod
    def _codecs(method):
        request, response = message_type(f"{method}Request"), message_type(f"{method}Response")
        return request.SerializeToString, response.FromString
