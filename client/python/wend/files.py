"""Reads a map with the files that it refers to. Only the server parses them."""

import html
import json
import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from . import v1

_HOLDERS = (".tmx", ".tmj", ".json", ".tx", ".tj", ".ldtk", ".gltf")
# A map from a stranger can make a client send files of these kinds, and no others.
_PARTS = (".tsx", ".tsj", ".tx", ".tj", ".json", ".ldtkl", ".bin")
_IN_XML = re.compile(r"""\s(?:source|template)\s*=\s*("[^"<]*"|'[^'<]*')""")
_IN_JSON = re.compile(
    r'"(source|template|externalRelPath|uri)"\s*:\s*'
    r'("(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4}){1,4096}")'
)


def _references(file: v1.File) -> Iterator[str]:
    if not file.name.lower().endswith(_HOLDERS):
        return
    text = file.content.decode("utf-8-sig", "replace")
    if text.lstrip().startswith("<"):
        names = [html.unescape(quoted[1:-1]) for quoted in _IN_XML.findall(text)]
    else:
        names = [
            unquote(json.loads(quoted)) if key == "uri" else json.loads(quoted)
            for key, quoted in _IN_JSON.findall(text)
        ]
    folder = posixpath.dirname(file.name)
    for name in names:
        if name.lower().endswith(_PARTS):
            yield posixpath.normpath(posixpath.join(folder, name.replace("\\", "/")))


def read_map(path: str | os.PathLike[str]) -> list[v1.File]:
    """The map, then its tilesets, templates, levels and buffers, as CreateWorld takes them.

    Those that are absent are left out: the server says so if it needs them.
    """
    path = Path(path)
    files = [v1.File(name=path.name, content=path.read_bytes())]
    seen = {path.name}
    for file in files:
        for name in _references(file):
            if name not in seen and os.path.isfile(path.parent / name):
                files.append(v1.File(name=name, content=(path.parent / name).read_bytes()))
            seen.add(name)
    return files
