"""Real programs, each on free loopback ports and in a folder of its own."""

import os
import random
import signal
import socket
import subprocess
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Ports come from below the range that the kernel gives to outgoing connections, so that none is
# taken while its program restarts.
_ports = iter(random.SystemRandom().sample(range(15000, 32000), 17000))
_http = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    """A loopback port that nothing holds, and that this process has not been given before."""
    while True:
        port = next(_ports)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def http_get(port, path, body=None, headers=None):
    """A page on loopback, or with `body` the reply to a POST. Raises OSError unless it is 2xx."""
    request = urllib.request.Request(f"http://127.0.0.1:{port}{path}", body, headers or {})
    with _http.open(request, timeout=60) as page:
        return page.read().decode()


def accepts(port):
    """Whether something listens on that loopback port."""
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, seconds=120):
    """The first true value that `condition` gives. An OSError from it means "not yet"."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except OSError:
            pass
        time.sleep(0.01)
    raise TimeoutError(f"still waiting after {seconds} s")


class Program:
    """A child process that can be killed and started again. Leaving a `with` block kills it.

    `folder` is its working folder and its home. `ready` says whether it serves yet.
    """

    def __init__(self, command, folder, ready, environment=None):
        self.command = [str(word) for word in command]
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self._ready = ready
        self._environment = {"PATH": os.environ["PATH"], "HOME": str(folder), **(environment or {})}
        self.process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        """Returns once it is ready."""
        with open(self.folder / "log", "ab") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, env=self._environment, stdout=log, stderr=log
            )
        wait_until(lambda: self.process.poll() is not None or self._ready())
        if self.process.poll() is not None:
            raise RuntimeError(f"{self.command[0]} did not start:\n{self.log()}")

    def stop(self, with_signal=signal.SIGTERM):
        """Signals it, waits for its end, and returns its exit status."""
        self.process.send_signal(with_signal)
        return self.process.wait(120)

    def kill(self):
        if self.process:
            self.stop(signal.SIGKILL)

    def log(self):
        """All that it has written, in every life."""
        return (self.folder / "log").read_text(errors="replace")

    def resident_mb(self, reading="VmRSS"):
        """Its memory now, or with "VmHWM" the most that it has had."""
        words = Path(f"/proc/{self.process.pid}/status").read_text().split()
        return int(words[words.index(f"{reading}:") + 1]) / 1024
