"""The release build of wend-server."""

import os
from pathlib import Path

from caller import Caller
from programs import ROOT, Program, free_port, http_get

BIN = Path(os.environ.get("WEND_PROGRAMS", ROOT / "build/bin"))


class WendServer(Program):
    """It keeps its ports and its store when started again. `caller` is a connection to it."""

    def __init__(self, folder, *flags, environment=None):
        self.port, self.http_port = free_port(), free_port()
        self.address = f"127.0.0.1:{self.port}"
        self.caller = None
        listen = [f"--listen={self.address}", f"--http_listen=127.0.0.1:{self.http_port}"]
        command = [BIN / "wend-server", *listen, f"--state_dir={folder}/state", *flags]
        super().__init__(command, folder, lambda: http_get(self.http_port, "/readyz"), environment)

    def start(self):
        super().start()
        self.caller = Caller(self.address)

    def metric(self, name, *labels):
        """The sum of the series of that name that have every label, as in 'result="hit"'."""
        lines = http_get(self.http_port, "/metrics").splitlines()
        found = [line for line in lines if line.startswith((name + " ", name + "{"))]
        values = [float(line.split()[-1]) for line in found if all(x in line for x in labels)]
        assert values, f"there is no series {name} {labels}"
        return sum(values)
