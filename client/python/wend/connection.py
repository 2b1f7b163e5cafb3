"""Calls to one server, with the token, the routing header, deadlines and retries."""

import contextlib
import random
import secrets
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast
from urllib.parse import quote

import grpc
from google.protobuf.message import Message

from . import v1

Reply = TypeVar("Reply", bound=Message)
T = TypeVar("T")

_VISIBLE_ASCII = bytes(range(0x21, 0x7F))
_LONGEST_WAIT = 365 * 86_400  # gRPC takes an infinite timeout for one that has passed.
_CHANNEL_OPTIONS = [
    ("grpc.max_receive_message_length", -1),
    ("grpc.enable_http_proxy", 0),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.keepalive_time_ms", 20_000),  # The server allows a ping every 10 s.
]
# A call that failed may have been carried out all the same. Making or deleting a world a second
# time would then report a false error.
_UNSAFE_TO_REPEAT = {"CreateWorld", "DeleteWorld"}


class Error(Exception):
    """A call failed as a whole. The status is the server's, as the API describes it, or gRPC's."""

    def __init__(self, code: grpc.StatusCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.code.name}: {self.message}"


@dataclass(frozen=True)
class Tls:
    """Each is the content of a PEM file."""

    root_certificates: bytes | None = None  # None: gRPC's own.
    certificate_chain: bytes | None = None  # With its key, for a server that asks who is calling.
    private_key: bytes | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if bool(self.certificate_chain) != bool(self.private_key):
            raise ValueError("a client certificate and its key must be given together")


def route_of(world: str) -> str:
    """The `wend-route` header, on which a load balancer hashes: the name up to its first `/`."""
    return quote(world.partition("/")[0], safe=_VISIBLE_ASCII)


@contextlib.contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except grpc.RpcError as error:
        code, details = error.code(), error.details() or ""
        # The far end cancels a call when its server dies behind a proxy, or is just shutting down.
        if code == grpc.StatusCode.CANCELLED and details != "Channel closed!":
            code = grpc.StatusCode.UNAVAILABLE
        raise Error(code, details) from None


def seconds_until(deadline: float) -> float:
    return min(max(0.0, deadline - time.monotonic()), _LONGEST_WAIT)


def _path_of(method: str) -> str:
    return f"/wend.v1.NavigationService/{method}"


def _serialize(message: Message) -> bytes:
    return message.SerializeToString()


def request_id_for(tick: v1.TickRequest) -> str:
    """Its own, or a new one, so that it is safe to repeat."""
    return tick.request_id or secrets.token_hex(16)


class Connection:
    """Thread-safe. A deadline is a reading of time.monotonic."""

    def __init__(
        self, address: str, token: str, tls: Tls | None, timeout: float, retry_for: float
    ) -> None:
        if not (token.isascii() and token.isprintable()):
            raise ValueError("the token must be printable ASCII, with no line end")
        self._token = token
        self._timeout = timeout
        self._retry_for = retry_for
        if tls is None:
            self._channel = grpc.insecure_channel(address, _CHANNEL_OPTIONS)
        else:
            credentials = grpc.ssl_channel_credentials(
                tls.root_certificates, tls.private_key, tls.certificate_chain
            )
            self._channel = grpc.secure_channel(address, credentials, _CHANNEL_OPTIONS)

    def close(self) -> None:
        self._channel.close()

    def deadline(self, timeout: float | None) -> float:
        return time.monotonic() + (self._timeout if timeout is None else timeout)

    def prepare(
        self, request: Message, reply_type: type[Reply], deadline: float
    ) -> Callable[[], Reply]:
        """Gives a function that calls the unary method that takes `request`, as that is now."""
        asked, answered = request.DESCRIPTOR.name, reply_type.DESCRIPTOR.name
        method = asked.removesuffix("Request")
        if answered != f"{method}Response":
            raise TypeError(f"no method takes {asked} and returns {answered}")
        stub = self._channel.unary_unary(_path_of(method), None, reply_type.FromString)
        headers = self._headers(getattr(request, "world", ""))
        encoded = _serialize(request)
        if isinstance(request, v1.TickRequest):  # Encodings that are joined are merged.
            encoded += _serialize(v1.TickRequest(request_id=request_id_for(request)))

        def attempt() -> Reply:
            with translated_errors():
                return cast(Reply, stub(encoded, seconds_until(deadline), headers))

        def call() -> Reply:
            if method not in _UNSAFE_TO_REPEAT:
                return self.retry(attempt, deadline)
            self.wait_for_server(deadline)
            return attempt()

        return call

    def open_stream(
        self,
        method: str,
        world: str,
        requests: Iterator[Message],
        reply_type: type[Message],
        timeout: float | None = None,
    ) -> Any:
        """Returns gRPC's call, which iterates over the replies and can be cancelled."""
        stub = self._channel.stream_stream(_path_of(method), _serialize, reply_type.FromString)
        return stub(requests, timeout=timeout, metadata=self._headers(world))

    def retry(self, attempt: Callable[[], T], deadline: float) -> T:
        """Calls `attempt` again for as long as the server is UNAVAILABLE and there is time."""
        last_try = self._last_try(deadline)
        longest_wait = 0.01
        while True:
            try:
                return attempt()
            except Error as error:
                # A random wait keeps callers that were refused together from coming back together.
                wait = random.uniform(longest_wait / 2, longest_wait)
                if error.code != grpc.StatusCode.UNAVAILABLE or wait >= seconds_until(last_try):
                    raise
            time.sleep(wait)
            longest_wait = min(2 * longest_wait, 0.5)

    def wait_for_server(self, deadline: float) -> None:
        """What cannot be tried twice waits instead for a server that is still starting."""
        # channel_ready_future would leave a thread polling, which fails if the channel is closed.
        check = self._channel.unary_unary("/grpc.health.v1.Health/Check")
        with contextlib.suppress(grpc.RpcError):
            check(b"", timeout=seconds_until(self._last_try(deadline)), wait_for_ready=True)

    def _last_try(self, deadline: float) -> float:
        return min(deadline, time.monotonic() + self._retry_for)

    def _headers(self, world: str) -> tuple[tuple[str, str], ...]:
        headers = {
            "authorization": self._token and f"Bearer {self._token}",
            "wend-route": route_of(world),
        }
        return tuple((name, value) for name, value in headers.items() if value)
