"""The Python client against the real server."""

import math

import grpc
import numpy as np
import pytest

import wend
from programs import ROOT
from wend import v1

YARD = ROOT / "maps/yard.tmx"
WEST, EAST = (1.5, 1.5), (10.5, 1.5)
ROUND_THE_WALL = [WEST, (4.5, 5.5), (7.5, 5.5), EAST]


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def client(server):
    with wend.Client(server.address, timeout=120, retry_for=120) as client:
        client.load(YARD)
        yield client


def crossing():
    tick = wend.Tick("yard")
    tick.add_smooth_path(WEST, EAST)
    return tick


def test_a_bad_position_adds_no_query():
    tick = wend.Tick("yard")
    for goal, error in [((1,), ValueError), ((1, "2"), TypeError)]:
        with pytest.raises(error):
            tick.add_path((0, 0), goal)
    query = tick.add_path((0, 0), (0, 0, 0))
    assert list(tick.request.paths) == [query]
    assert query.HasField("start") and query.HasField("goal")


def test_a_tick_edits_and_then_asks(client):
    assert client.send(crossing()).smooth_path(0).positions == ROUND_THE_WALL

    tick = crossing()
    tick.add_obstacle("cart", (5, 5), (6, 7))
    tick.add_path(WEST, np.array(EAST), allow_partial=True)
    tick.add_formation([WEST, (2.5, 1.5)], (2.5, 5.5))
    result = client.send_async(tick).result()
    assert result.version == 2
    assert not result.smooth_path(0).found
    assert result.path(0).positions[-1] == (4.5, 1.5)
    assert len(result.formation(0).placements) == 2

    tick = crossing()
    tick.add_link("ladder", WEST, EAST).cost = 2
    assert client.send(tick).smooth_path(0).cost == 2

    tick = crossing()
    tick.remove_link("ladder")
    tick.remove_obstacle("cart")
    tick.paint("ground", (5, 1), (7, 2))
    assert client.send(tick).smooth_path(0).cost == 9


def test_a_tick_applies_at_each_send_unless_it_has_an_id(client):
    tick = wend.Tick("yard")
    tick.add_obstacle("cart", (5, 5), (6, 6))
    assert [client.send(tick).version for _ in range(2)] == [2, 3]
    tick.request.request_id = "once"
    assert [client.send(tick).version for _ in range(2)] == [4, 4]


def test_worlds_are_copied_listed_and_deleted(client):
    client.copy_world("yard", "yard/été 1")
    client.create_world("cell", grid={"width": 1, "height": 1, "cells": [0]})
    assert [world.name for world in client.list_worlds("y")] == ["yard", "yard/été 1"]
    client.delete_world("cell")
    with pytest.raises(wend.Error, match=r"NOT_FOUND.*cell"):
        client.get_world("cell")


def test_a_stream_outlives_a_refusal_and_a_restart(server, client):
    with client.stream() as stream:
        assert stream.send(crossing()).smooth_path(0).cost == 13
        with pytest.raises(wend.Error) as refusal:
            stream.send(wend.Tick("nowhere"))
        assert refusal.value.code == grpc.StatusCode.NOT_FOUND
        server.kill()
        server.start()
        assert stream.send(crossing()).smooth_path(0).cost == 13


def test_a_large_file_goes_in_parts(client, tmp_path):
    (tmp_path / "plain.txt").write_text(("." * 1500 + "\n") * 1500)
    assert client.load(tmp_path / "plain.txt").world.walkable_area == 1500**2


def test_a_bake_reports_its_progress(client, tmp_path):
    (tmp_path / "floor.obj").write_text("v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\n")
    shares = []
    assert client.load(tmp_path / "floor.obj", on_baked=shares.append).world.dimensions == 3
    assert shares and shares == sorted(shares)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"steps": True, "every_cell": True},
        {"cost_only": True},
        {"cost_limit": 40, "allow_partial": True},
        {"mover": {"radius": 1}, "snap_distance": 0.25, "goal_range": 2},
    ],
)
def test_columns_match_a_query_a_row(client, options):
    client.load(ROOT / "maps/town.txt", repeatable=True)
    starts, goals = np.random.default_rng(1).uniform(-2, 130, (2, 400, 2))
    starts[[7, 300], 0] = math.nan
    tick = wend.Tick("town")
    tick.add_link("tunnel", (0.5, 0.5), (120.5, 90.5), cost=1)
    tick.add_path_columns(starts, goals, **options)
    fields = {name: value for name, value in options.items() if name != "steps"}
    for start, goal in zip(starts, goals, strict=True):
        (tick.add_path if "steps" in options else tick.add_smooth_path)(start, goal, **fields)

    result = client.send(tick)
    columns, paths = result.path_columns(0), [*result.response.paths, *result.response.smooth_paths]
    assert columns.found.any() and not columns.found.all()
    assert columns.outcomes.tolist() == [path.outcome for path in paths]
    assert columns.costs.tolist() == [path.cost for path in paths]
    assert [points.ravel().tolist() for points in columns] == [list(path.points) for path in paths]
    assert columns.message.error == f"row 7: {paths[7].error}"
    assert columns.message.moved_starts == [i for i, path in enumerate(paths) if path.start_moved]
    assert columns.message.moved_goals == [i for i, path in enumerate(paths) if path.goal_moved]
    assert [link.point_index for link in columns.message.links] == [
        columns.offsets[i] + link.point_index for i, path in enumerate(paths) for link in path.links
    ]


def test_one_point_stands_for_every_row(client):
    tick = wend.Tick("yard")
    tick.add_path_columns([WEST, EAST], EAST)
    tick.add_path_columns((*EAST, 9), [(*WEST, 9), (*EAST, 9)])
    tick.add_path_columns(np.empty((0, 2)), EAST)
    result = client.send(tick)
    assert [result.path_columns(i).costs.tolist() for i in range(3)] == [[13, 0], [13, 0], []]
    assert result.path_columns(0)[-1].tolist() == [list(EAST)]


def test_columns_keep_a_meshs_axes(client):
    corners = [0, 0, 5, 9, 0, 5, 0, 9, 5]
    triangles = {"vertices": corners, "indexes": [0, 1, 2]}
    client.create_world("roof", triangles=triangles, is_navmesh=True, up_axis=v1.UP_AXIS_Z)
    tick = wend.Tick("roof")
    tick.add_path_columns((1, 2, 5), (3, 1, 5))
    assert client.send(tick).path_columns(0).points.tolist() == [[1, 2, 5], [3, 1, 5]]


def test_malformed_columns_fail_alone(client):
    tick = crossing()
    with pytest.raises(ValueError, match=r"\(2, 2\) and \(3, 2\)"):
        tick.add_path_columns([WEST] * 2, [EAST] * 3)
    faults = {
        "2 starts and 3 goals": {"starts": WEST * 2, "goals": EAST * 3},
        "2 numbers a point": {"starts": [1, 2, 3], "goals": EAST},
        "must be 2 or 3": {"dimensions": 1},
        "giant": {"starts": WEST, "goals": EAST, "mover": {"name": "giant"}},
    }
    for fields in faults.values():
        tick.request.path_columns.add(**fields)
    result = client.send(tick)
    assert result.smooth_path(0).found
    for index, cause in enumerate(faults):
        with pytest.raises(ValueError, match=cause):
            result.path_columns(index)


@pytest.mark.parametrize("flag", ["--max_batch=49999", "--max_reply_mb=1"])
def test_columns_count_against_the_limits(serve, flag):
    tick = wend.Tick("yard")
    tick.add_path_columns([WEST] * 50000, EAST)
    with wend.Client(serve(flag).address, timeout=120) as client:
        client.load(YARD)
        with pytest.raises(wend.Error, match="RESOURCE_EXHAUSTED.*" + flag.split("=")[0]):
            client.send(tick)


def test_a_timeout_may_be_infinite(client):
    assert client.send(wend.Tick("yard"), math.inf).version == 1
    with client.stream() as stream:
        assert stream.send(wend.Tick("yard"), math.inf).version == 1


def test_one_name_is_not_taken_for_a_list_of_letters(client):
    wader = {"avoid_areas": "mud"}
    for mistake in (
        lambda: client.load(YARD, "other", walls="mud"),
        lambda: client.copy_world("yard", "other", movers={"wader": wader}),
        lambda: wend.Tick("yard", paths=[{"mover": wader}]),
        lambda: wend.Tick("yard").add_smooth_path(WEST, EAST, ignore_obstacles="mud"),
        lambda: wend.Tick("yard").add_path_columns(WEST, EAST, mover=wader),
    ):
        with pytest.raises(TypeError, match=r"is a list: give \['mud'\]"):
            mistake()
    tick = wend.Tick("yard", report_agents="AGENT_REPORT_ALL", mover={"area_costs": {"mud": 2}})
    tick.add_path(WEST, EAST, mover={"avoid_areas": ["mud"]})
    assert client.send(tick).path(0).found
