"""A game's handle on a server."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from google.protobuf.message import Message

from . import v1
from .connection import Connection, Reply, Tls, seconds_until, translated_errors
from .fields import checked
from .files import read_map
from .result import TickResult
from .stream import TickStream
from .tick import Tick

_PART_BYTES = 1 << 20


def _upload_parts(request: v1.CreateWorldRequest, files: Iterable[v1.File]) -> Iterator[Message]:
    yield v1.UploadWorldRequest(create=request)
    for file in files:
        content = file.content
        for sent in range(0, max(len(content), 1), _PART_BYTES):
            part = content[sent : sent + _PART_BYTES]
            yield v1.UploadWorldRequest(file=v1.File(name="" if sent else file.name, content=part))


class Client:
    """Holds no navigation logic. Thread-safe. A call that fails raises Error.

    The connection is made on the first call, and again whenever it is lost. Times are in seconds.
    `timeout` is the deadline of a call that gives none, and covers its retries. A call that is safe
    to repeat is sent again for `retry_for` while the server is UNAVAILABLE.
    """

    def __init__(
        self,
        address: str = "127.0.0.1:7470",
        *,
        token: str = "",
        tls: Tls | None = None,
        timeout: float = 30,
        retry_for: float = 5,
    ) -> None:
        self._connection = Connection(address, token, tls, timeout, retry_for)
        self._senders = ThreadPoolExecutor(thread_name_prefix="wend")

    def close(self) -> None:
        """Waits for the ticks of send_async, then disconnects."""
        self._senders.shutdown()
        self._connection.close()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def send(self, tick: Tick, timeout: float | None = None) -> TickResult:
        """Each send gets a new `request_id` unless the tick has one: retries change nothing."""
        return TickResult(self.call(tick.request, v1.TickResponse, timeout))

    def send_async(self, tick: Tick, timeout: float | None = None) -> Future[TickResult]:
        """Ticks in flight together may arrive in any order, so wait for one that edits."""
        deadline = self._connection.deadline(timeout)
        call = self._connection.prepare(tick.request, v1.TickResponse, deadline)
        return self._senders.submit(lambda: TickResult(call()))

    def stream(self) -> TickStream:
        return TickStream(self._connection)

    def call(
        self, request: Message, reply_type: type[Reply], timeout: float | None = None
    ) -> Reply:
        """Any unary method of the API, picked by its messages."""
        return self._connection.prepare(request, reply_type, self._connection.deadline(timeout))()

    def load(
        self,
        path: str | os.PathLike[str],
        world: str = "",
        *,
        on_baked: Callable[[float], None] | None = None,
        timeout: float = 600,
        **fields: Any,
    ) -> v1.CreateWorldResponse:
        """Makes a world from a map and the files that it refers to, by default named after the map.

        `on_baked` is told what share of a bake is done. `fields` are CreateWorldRequest's.
        """
        request = v1.CreateWorldRequest(
            world=world or Path(path).stem, **checked(v1.CreateWorldRequest, fields)
        )
        parts = _upload_parts(request, read_map(path))
        deadline = self._connection.deadline(timeout)
        self._connection.wait_for_server(deadline)
        call = self._connection.open_stream(
            "UploadWorld", request.world, parts, v1.UploadWorldResponse, seconds_until(deadline)
        )
        created = v1.CreateWorldResponse()
        with translated_errors():
            for news in call:
                if news.HasField("created"):
                    created = news.created
                elif on_baked is not None:
                    on_baked(news.baked)
        return created

    def create_world(self, world: str, timeout: float | None = None, **fields: Any) -> v1.World:
        """`fields` are CreateWorldRequest's."""
        request = v1.CreateWorldRequest(world=world, **checked(v1.CreateWorldRequest, fields))
        return self.call(request, v1.CreateWorldResponse, timeout).world

    def copy_world(self, source: str, name: str, **fields: Any) -> v1.World:
        return self.create_world(name, copy_of=source, **fields)

    def get_world(self, name: str) -> v1.World:
        return self.call(v1.GetWorldRequest(world=name), v1.GetWorldResponse).world

    def list_worlds(self, prefix: str = "") -> list[v1.World]:
        request = v1.ListWorldsRequest(prefix=prefix)
        worlds: list[v1.World] = []
        while True:
            page = self.call(request, v1.ListWorldsResponse)
            worlds += page.worlds
            if not page.next_page_token:
                return worlds
            request.page_token = page.next_page_token

    def delete_world(self, name: str) -> None:
        self.call(v1.DeleteWorldRequest(world=name), v1.DeleteWorldResponse)
