"""A short game that touches most of the server."""

import random

from caller import box, point
from load import TOWN, trips

_LEVEL = "v 0 0 0\nv 0 0 192\nv 192 0 192\nv 192 0 0\nf 1 2 3 4\n"


def make_world(caller, name, number):
    """Mostly a copy of the world `town`. Now and then a map of its own, or a mesh."""
    if number % 16 == 1:
        caller.load(name, TOWN)
    elif number % 16 == 2:
        caller.load(name, _LEVEL, "a.obj", is_navmesh=True)
    else:
        caller.call("CreateWorld", world=name, copy_of="town")


def play(caller, world, seed, ticks=5):
    """Edits, paths, senses, reservations and agents, over one stream."""
    chooser = random.Random(seed)
    units = trips(8, seed)
    base = {"add_place": {"name": "base", "position": units[0]["goal"]}}
    opening = {
        "edits": [base],
        "reservations": [{"unit": 99, "start": units[0]["start"], "place": "base"}],
        "commands": [
            {"agent": agent, **command}
            for agent, unit in enumerate(units, 1)
            for command in [
                {"spawn": {"position": unit["start"]}},
                {"move_to": {"goal": unit["goal"]}},
            ]
        ],
    }
    caller.call("Tick", world=world, **opening)

    def tick(number):
        crate = {"id": f"{seed}-{number}", "box": box(*chooser.choices(range(190), k=2))}
        return {
            "world": world,
            "request_id": f"{seed}-{number}",
            "edits": [{"add_obstacle": crate}, {"remove_obstacle": f"{seed}-{number - 1}"}],
            "paths": units,
            "smooth_paths": trips(8, chooser.random()),
            "sights": [{"eye": units[0]["start"], "target": point(96, 96)}],
            "step_seconds": 0.1,
        }

    for reply in caller.stream("StreamTicks", ({"tick": tick(n)} for n in range(ticks))):
        assert reply.HasField("tick"), reply.refusal
    caller.call("Tick", world=world, edits=[{"remove_obstacle": f"{seed}-{ticks - 1}"}])
