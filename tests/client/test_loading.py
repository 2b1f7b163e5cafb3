"""Loading awkward maps. C++, Python and JavaScript each find their parts, and must agree."""

import json
import subprocess

import pytest

import wend
from programs import ROOT
from wend_server import BIN

PARTS = {
    "town.TMJ": ["../é.tsj", "../100%25.tsj", "door.tx", "a&b.tsx"],
    "hall.gltf": ["große Halle.bin"],
}
LIST_IN_NODE = """
import { readMap } from "wend-client";
console.log(JSON.stringify((await readMap(process.argv[1])).map((file) => file.name)));
"""


@pytest.fixture
def maps(tmp_path):
    (tmp_path / "maps").mkdir()
    for name, text in json.loads((ROOT / "tests/harness/awkward_maps.json").read_bytes()).items():
        (tmp_path / name).write_text(text, "utf-8")
    return tmp_path / "maps"


@pytest.fixture
def load(serve):
    command = [BIN / "wend", "load", "--server", serve().address]
    return lambda path: subprocess.run([*command, path], capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("name", PARTS)
def test_a_map_brings_its_parts_and_nothing_else(maps, load, name):
    expected = [name, *PARTS[name]]
    assert [file.name for file in wend.read_map(maps / name)] == expected
    node = ["node", "--input-type=module", "-e", LIST_IN_NODE, maps / name]
    assert json.loads(subprocess.check_output(node, cwd=ROOT)) == expected
    assert load(maps / name).stderr == ""


@pytest.mark.parametrize("source", ["../key.pem", "../key.pem\0.tsj"])
def test_the_command_sends_no_other_kind_of_file(maps, load, source):
    town = json.loads((maps / "town.TMJ").read_bytes())
    town["tilesets"][0]["source"] = source
    (maps / "sly.tmj").write_text(json.dumps(town))
    assert "not among the files that were sent" in load(maps / "sly.tmj").stderr


@pytest.mark.parametrize(
    ("layer", "shown"),
    [
        ("Стены 壁", '"Стены 壁"'),
        ("a" + "壁" * 30, '"a' + "壁" * 20 + '..."'),
        ("é\x1b[m", r'"é\x1b[m"'),
        ("\x9b;", r'"\xc2\x9b;"'),
    ],
)
def test_a_refusal_lists_layers_as_they_can_be_typed(maps, load, layer, shown):
    town = json.loads((maps / "town.TMJ").read_bytes())
    town["layers"][0]["name"] = layer
    (maps / "open.tmj").write_text(json.dumps(town))
    assert shown in load(maps / "open.tmj").stderr


def test_a_map_of_hexagons_is_called_that_and_has_no_depth(maps, load):
    town = json.loads((maps / "town.TMJ").read_bytes())
    hexagons = {"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "odd"}
    (maps / "hive.tmj").write_text(json.dumps(town | hexagons | {"hexsidelength": 4}))
    said = load(maps / "hive.tmj").stdout
    assert "a graph of 1 x 0.\n" in said and "hexagons" in said
