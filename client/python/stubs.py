"""Generates the package wend.v1 from the project's protos."""

import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROTO = HERE.parents[1] / "proto"

protos = sorted(PROTO.glob("wend/v1/*.proto"))
subprocess.run(
    ["protoc", f"-I{PROTO}", f"--python_out={HERE}", f"--pyi_out={HERE}", *protos], check=True
)
(HERE / "wend/v1/__init__.py").write_text(
    "".join(f"from .{proto.stem}_pb2 import *\n" for proto in protos)
)
