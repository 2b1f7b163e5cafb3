"""The calls that show a world to a viewer."""

from caller import box, point
from http_caller import post


def pairs(flat, size=2):
    return {tuple(flat[i : i + size]) for i in range(0, len(flat), size)}


def test_the_layout_holds_what_overlaps_the_window(serve):
    server = serve()
    server.caller.load("yard", "........\n" * 4)
    well = {"name": "well", "circle": {"centre": point(2, 2), "radius": 1.5}, "tags": ["water"]}
    edits = [
        {"add_obstacle": {"id": "cart", "box": box(6, 0), "see_through": True}},
        {"add_link": {"id": "rope", "start": point(0.5, 0.5), "end": point(0.5, 3.5), "cost": 2}},
        {"add_place": {**well, "slots": {"capacity": 3}}},
    ]
    reservation = {"unit": 9, "start": point(0.5, 0.5), "place": "well"}
    server.caller.call("Tick", world="yard", edits=edits, reservations=[reservation])

    layout = server.caller.call("GetLayout", world="yard")
    (cart,), (rope,), (place,), (held,) = (
        layout.obstacles,
        layout.links,
        layout.places,
        layout.held_slots,
    )
    assert {(p.x, p.y) for p in cart.polygon.corners} == {(6, 0), (7, 0), (7, 1), (6, 1)}
    assert (cart.see_through, rope.cost, rope.end.y) == (True, 2, 3.5)
    assert (place.circle.radius, place.tags, len(place.slots.positions)) == (1.5, ["water"], 3)
    assert held.unit == 9
    east = post(server, "GetLayout", world="yard", window=box(5, 0, 3, 4)).json
    assert set(east) == {"version", "obstacles"}


def test_floors_are_the_heights_of_much_ground(serve):
    server = serve()
    squares = [(0, 10), (4, 10), (2, 1), (9, 6)]  # Height and side.
    vertices = [n for y, s in squares for n in (0, y, 0, s, y, 0, s, y, s, 0, y, s)]
    indexes = [4 * i + corner for i in range(len(squares)) for corner in (0, 1, 2, 0, 2, 3)]
    triangles = {"vertices": vertices, "indexes": indexes}
    server.caller.call("CreateWorld", world="tower", triangles=triangles, is_navmesh=True)
    assert post(server, "GetLayout", world="tower", withFloors=True).json["floors"] == [0, 4, 9]


def test_the_search_graph_of_a_pillar_is_the_ring_of_its_corners(serve):
    server = serve()
    server.caller.load("hall", ".....\n.....\n..#..\n.....\n.....")
    graph = server.caller.call("GetSearchGraph", world="hall", mover={"radius": 0.25})
    assert graph.node_count == 4
    assert pairs(graph.nodes) == {(x, y) for x in (1.75, 3.25) for y in (1.75, 3.25)}
    assert len(graph.edges) == 4 * 4
    assert all(abs(x - u) + abs(y - v) == 1.5 for x, y, u, v in pairs(graph.edges, 4))
    corner = server.caller.call("GetSearchGraph", world="hall", window=box(0, 0, 2, 2))
    assert (corner.node_count, len(corner.nodes), len(corner.edges)) == (4, 2, 2 * 4)


def test_watching_agents_takes_no_news_from_the_game(serve):
    server = serve()
    server.caller.load("yard", "....")
    spawn = {"agent": 5, "spawn": {"position": point(1.5, 0.5), "team": 2}}
    server.caller.call("Tick", world="yard", commands=[spawn])
    seen = post(server, "GetAgents", world="yard").json
    assert (seen["ids"], seen["positions"], seen["teams"]) == (["5"], [1.5, 0.5], [2])
    changed = server.caller.call("Tick", world="yard", report_agents="AGENT_REPORT_CHANGED")
    assert changed.agents.ids == [5]
