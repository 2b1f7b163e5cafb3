"""What replicas stand on: Redis and HAProxy with the shipped settings, and a faulty network."""

import contextlib
import re
import socket
import subprocess
import threading
from urllib.parse import quote

from programs import ROOT, Program, accepts, free_port

SHIPPED = ROOT / "deploy/helm/wend/files"
PASSWORD = "open/sesame@%"


class Redis(Program):
    def __init__(self, folder):
        self.port = free_port()
        flags = ["--bind", "127.0.0.1", "--port", self.port, "--requirepass", PASSWORD]
        command = ["redis-server", SHIPPED / "valkey.conf", *flags]
        super().__init__(command, folder, lambda: self.ask("PING") == "PONG")

    def flag(self, port=None, password=PASSWORD):
        """The flag of a replica that uses it, perhaps through another port."""
        return f"--store=redis://:{quote(password, safe='')}@127.0.0.1:{port or self.port}/3"

    def ask(self, *words):
        login = ["-h", "127.0.0.1", "-p", str(self.port), "-a", PASSWORD, "-n", "3"]
        command = ["redis-cli", "--no-auth-warning", *login, *words]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


class Haproxy(Program):
    """`listing` is a replicas.cfg. Its addresses become those of `replicas`, and it asks no DNS."""

    def __init__(self, folder, replicas, listing=None):
        self.port, self.http_port = free_port(), free_port()
        self.address = f"127.0.0.1:{self.port}"
        binds = {"WEND_BIND": self.address, "WEND_HTTP_BIND": f"127.0.0.1:{self.http_port}"}
        command = ["haproxy", "-f", SHIPPED / "haproxy.cfg", "-f", "replicas.cfg"]
        super().__init__(command, folder, lambda: accepts(self.http_port), binds)

        def on_loopback(match):
            if int(match[1]) >= len(replicas):
                return ""
            each = replicas[int(match[1])]
            ports = {"7470": str(each.port), "7471": str(each.http_port)}
            line = re.sub(r"\S+:", "127.0.0.1:", match[0])
            return re.sub("747[01]", lambda port: ports[port[0]], line)

        listing = listing or (SHIPPED / "replicas.cfg").read_text()
        listing = listing.replace("parse-resolv-conf", f"nameserver unused 127.0.0.1:{free_port()}")
        listing = re.sub(r"  server wend-(\d+) .*", on_loopback, listing)
        (self.folder / "replicas.cfg").write_text(listing)


class FaultyLink:
    """Passes connections on to a port, and can break the one on which a marker is sent.

    The caller then hears nothing more. What it sent is held until `deliver`.
    """

    def __init__(self, port):
        self._target = port
        self._listener = socket.create_server(("127.0.0.1", free_port()))
        self.port = self._listener.getsockname()[1]
        self._marker = None
        self._at_once = False
        self._held = None
        self.sent = bytearray()  # On all connections.
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def break_at(self, marker, deliver_first):
        self._marker, self._at_once = marker, deliver_first

    def deliver(self):
        """Returns once the far end has answered."""
        far, request, answered = self._held
        far.sendall(request)
        assert answered.wait(120)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                threading.Thread(target=self._carry, args=(near,), daemon=True).start()

    def _carry(self, near):
        far = socket.create_connection(("127.0.0.1", self._target))
        broken, answered = threading.Event(), threading.Event()

        def answer():
            with contextlib.suppress(OSError), far:
                while (reply := far.recv(1 << 20)) and not broken.is_set():
                    near.sendall(reply)
            answered.set()

        threading.Thread(target=answer, daemon=True).start()
        with contextlib.suppress(OSError), near:
            while request := near.recv(1 << 20):
                self.sent += request
                if self._marker and self._marker in request:
                    self._marker, self._held = None, (far, request, answered)
                    broken.set()
                    if self._at_once:
                        self.deliver()
                    return
                far.sendall(request)
