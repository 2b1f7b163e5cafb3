"""Bare requests to a server's HTTP port."""

import http.client
import json
import socket
from dataclasses import dataclass


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def send(server, method, path, body=None, headers=None, tls=None):
    """One request on a connection of its own. `tls` is an SSLContext."""
    connection = (
        http.client.HTTPSConnection("127.0.0.1", server.http_port, timeout=120, context=tls)
        if tls
        else http.client.HTTPConnection("127.0.0.1", server.http_port, timeout=120)
    )
    try:
        connection.request(method, path, body, headers or {})
        reply = connection.getresponse()
        return Reply(reply.status, reply.headers, reply.read())
    finally:
        connection.close()


def post(server, method, headers=None, tls=None, **fields):
    headers = {"Content-Type": "application/json", **(headers or {})}
    return send(server, "POST", f"/v1/{method}", json.dumps(fields), headers, tls)


def framed(path, body="", *headers):
    """The bytes of a POST."""
    head = [f"POST {path} HTTP/1.1", "Host: localhost", f"Content-Length: {len(body)}", *headers]
    return "\r\n".join([*head, "", body])


def exchange(server, text):
    """All that the server sends in answer to `text`, until it closes the connection."""
    with socket.create_connection(("127.0.0.1", server.http_port), timeout=120) as connection:
        connection.sendall(text.encode())
        return connection.makefile("rb").read().decode()
