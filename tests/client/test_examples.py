"""Each client's example goes from a Tiled map to a path, and is the one that the manual shows."""

import os
import re
import subprocess
import sys

import pytest

from programs import ROOT
from wend_server import BIN

MAP = "maps/yard.tmx"
COMMANDS = {
    "cpp": lambda address: [BIN / "example_path", MAP, address],
    "linked": lambda _: [BIN / "example_linked", MAP],
    "python": lambda address: [sys.executable, "client/python/examples/path.py", MAP, address],
    "typescript": lambda address: ["node", "client/typescript/examples/path.js", MAP, address],
    "go": lambda address: ["client/go/run", address, "maps", "yard.tmx", "tilesets/yard.tsx"],
}


@pytest.mark.parametrize("language", COMMANDS)
def test_the_example_finds_the_way_round_the_wall(serve, language):
    command = COMMANDS[language](serve().address)
    environment = os.environ | {"PYTHONPATH": "client/python"}
    output = subprocess.check_output(command, cwd=ROOT, env=environment, text=True)
    numbers = [float(number) for number in re.findall(r"\d+\.\d+", output)]
    assert numbers == [13, 1.5, 1.5, 4.5, 5.5, 7.5, 5.5, 10.5, 1.5]


@pytest.mark.parametrize(
    "example", ["examples/path.cc", "python/examples/path.py", "typescript/examples/path.js"]
)
def test_the_manual_shows_the_example(example):
    assert (ROOT / "client" / example).read_text() in (ROOT / "docs/clients.md").read_text()
