"""Ticks on one two-way stream."""

import threading
from queue import Empty, SimpleQueue

import grpc

from . import v1
from .connection import Connection, Error, request_id_for, seconds_until, translated_errors
from .result import TickResult
from .tick import Tick

_CODES = {code.value[0]: code for code in grpc.StatusCode}


class _OpenCall:
    """gRPC's iterator of replies cannot time out, so a thread moves them to a queue that can."""

    def __init__(self, connection: Connection, world: str) -> None:
        self._requests: SimpleQueue[v1.StreamTicksRequest | None] = SimpleQueue()
        self._replies: SimpleQueue[v1.StreamTicksResponse | Error] = SimpleQueue()
        self._call = connection.open_stream(
            "StreamTicks", world, iter(self._requests.get, None), v1.StreamTicksResponse
        )
        threading.Thread(target=self._read, daemon=True).start()

    def exchange(self, request: v1.StreamTicksRequest, deadline: float) -> v1.StreamTicksResponse:
        self._requests.put(request)
        try:
            reply = self._replies.get(timeout=seconds_until(deadline))
        except Empty:
            reply = Error(grpc.StatusCode.DEADLINE_EXCEEDED, "the tick was not answered in time")
        if isinstance(reply, Error):
            raise reply
        return reply

    def finish(self) -> None:
        self._requests.put(None)

    def cancel(self) -> None:
        self._call.cancel()
        self.finish()

    def _read(self) -> None:
        ending = Error(grpc.StatusCode.UNAVAILABLE, "the server ended the stream")
        try:
            with translated_errors():
                for reply in self._call:
                    self._replies.put(reply)
        except Error as error:
            ending = error
        self._replies.put(ending)


class TickStream:
    """Sends ticks as Client.send does, on one stream that is opened again whenever it is lost.

    It is routed by the world of the tick that opens it. For one thread at a time.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._call: _OpenCall | None = None

    def send(self, tick: Tick, timeout: float | None = None) -> TickResult:
        request = v1.StreamTicksRequest(tick=tick.request)
        request.tick.request_id = request_id_for(tick.request)
        deadline = self._connection.deadline(timeout)
        return self._connection.retry(lambda: self._attempt(request, deadline), deadline)

    def close(self) -> None:
        if self._call is not None:
            self._call.finish()
        self._call = None

    def __enter__(self) -> "TickStream":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _attempt(self, request: v1.StreamTicksRequest, deadline: float) -> TickResult:
        self._call = self._call or _OpenCall(self._connection, request.tick.world)
        try:
            reply = self._call.exchange(request, deadline)
        except BaseException:
            # A late answer must not be taken for the next tick's.
            self._call.cancel()
            self._call = None
            raise
        if reply.HasField("refusal"):
            raise Error(_CODES[reply.refusal.code], reply.refusal.message)
        return TickResult(reply.tick)
