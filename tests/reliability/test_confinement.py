"""What a caller cannot make the server do."""

import contextlib
import ctypes
import json
import os
import select
import socket

import grpc
import pytest

from caller import SERVICE, Caller

TILED = {"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8}
TMX = '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">{}</map>'
GLTF = {"asset": {"version": "2.0"}}


def maps_that_refer_to(name):
    """For each way in which a file names another, the file's name and content."""
    objects = {"type": "objectgroup", "objects": [{"template": f"{name}.tj"}]}
    level = {"identifier": "A", "pxWid": 8, "pxHei": 8, "externalRelPath": f"{name}.ldtkl"}
    yield "a.tmx", TMX.format(f'<tileset firstgid="1" source="{name}.tsx"/>')
    yield "a.tmx", TMX.format(f'<objectgroup><object template="{name}.tx"/></objectgroup>')
    yield "a.tmx", TMX.format(f'<imagelayer><image source="{name}.png"/></imagelayer>')
    yield "a.tmx", f'<!DOCTYPE map [<!ENTITY e SYSTEM "{name}.tsx">]>' + TMX.format("&e;")
    yield "a.tmj", json.dumps({**TILED, "tilesets": [{"firstgid": 1, "source": f"{name}.tsj"}]})
    yield "a.tmj", json.dumps({**TILED, "layers": [objects]})
    yield "a.ldtk", json.dumps({"defs": {}, "levels": [{**level, "layerInstances": None}]})
    yield "a.gltf", json.dumps({**GLTF, "buffers": [{"byteLength": 2, "uri": f"{name}.bin"}]})
    yield "a.gltf", json.dumps({**GLTF, "images": [{"uri": f"{name}.png"}]})
    yield "a.obj", f"mtllib {name}.mtl\nusemtl a\nv 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n"
    yield f"{name}.txt", ""


@contextlib.contextmanager
def opens_in(folder):
    """A descriptor that becomes readable when a file in `folder` is opened."""
    libc, in_open = ctypes.CDLL(None), 0x20
    watch = libc.inotify_init()
    assert libc.inotify_add_watch(watch, bytes(folder), in_open) >= 0
    yield watch
    os.close(watch)


def stirred(*watches):
    return select.select(watches, [], [], 0)[0]


def test_no_name_in_a_map_opens_a_file_or_a_connection(serve):
    server = serve()
    folder = server.folder / "private"
    folder.mkdir()
    for extension in ["bin", "ldtkl", "mtl", "png", "tj", "tsj", "tsx", "tx", "txt"]:
        (folder / f"decoy.{extension}").write_text("..")
    refusals = []
    with opens_in(folder) as watch, socket.create_server(("127.0.0.1", 0)) as listener:
        host = f"127.0.0.1:{listener.getsockname()[1]}"
        for place in [folder, f"file://{folder}", "private", "state/../private", f"http://{host}"]:
            for name, content in maps_that_refer_to(f"{place}/decoy"):
                try:
                    server.caller.load(f"{place}/decoy.txt", content, name, replace=True)
                except grpc.RpcError as error:
                    assert error.code() == grpc.StatusCode.INVALID_ARGUMENT
                    refusals.append(error.details())
        assert not stirred(watch, listener)

        # The readers did come to the names, and the watches do work.
        assert sum("not among the files that were sent" in text for text in refusals) == 5 * 5
        (folder / "decoy.bin").read_text()
        with socket.create_connection(listener.getsockname()):
            assert select.select([listener], [], [], 60)[0] and stirred(watch)


def test_the_token_is_judged_before_the_request_is_read(serve):
    server = serve("--token=sesame")
    tick = server.caller.channel.stream_unary(f"/{SERVICE}/Tick")
    never, release = os.pipe()
    call = tick.future(iter(lambda: os.read(never, 1), b""), timeout=60)
    assert call.exception().code() == grpc.StatusCode.UNAUTHENTICATED
    os.close(release)

    trusted = Caller(server.address, {"authorization": "Bearer sesame"})
    assert trusted.load("w", "." * 30_000 + "\n" + "." * 30_000).walkable_area == 60_000
    with pytest.raises(grpc.RpcError, match="not a well-formed"):
        tick(iter([]), metadata=[("authorization", "Bearer sesame")])


@pytest.mark.parametrize("algorithm", [grpc.Compression.Gzip, grpc.Compression.Deflate])
def test_a_compressed_request_is_not_unpacked(serve, algorithm):
    server = serve()
    peak = server.resident_mb("VmHWM")
    with pytest.raises(grpc.RpcError, match="disabled"):
        server.caller.channel.unary_unary(f"/{SERVICE}/Tick")(
            bytes(40 << 20), compression=algorithm
        )
    assert server.caller.load("w", "..").version == 1
    assert server.resident_mb("VmHWM") < peak + 20
