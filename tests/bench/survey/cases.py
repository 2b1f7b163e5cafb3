"""What the survey asks of a world: a table of ticks."""

import dataclasses
import itertools
import random
from collections.abc import Callable


class Ground:
    """Draws the parts of requests at random from a plan's open cells."""

    def __init__(self, plan):
        self.plan = plan
        self.unit = plan.unit
        self.rng = random.Random(1)
        self.serial = itertools.count(1)

    def cell(self, near=None, within=12, wall=False):
        last = self.plan.side - 2
        spans = [(max(0, c - within), min(last, c + within)) for c in near or ()] or [(0, last)] * 2
        while True:
            x, y = (self.rng.randint(*span) for span in spans)
            if self.plan.walls[y, x] == wall:
                return x, y

    def at(self, cell):
        return self.plan.point(cell[0] + 0.5, cell[1] + 0.5)

    def spot(self, *near, **how):
        return self.at(self.cell(*near, **how))

    def spots(self, count, *near):
        return [self.spot(*near) for _ in range(count)]

    def trip(self, **more):
        return {"start": self.spot(), "goal": self.spot(), **more}

    def local(self, one, other, count=None, **more):
        """A point, and one or `count` more that are near it."""
        cell = self.cell()
        near = self.spots(count, cell) if count else self.spot(cell)
        return {one: self.at(cell), other: near, **more}

    def box(self, cells=1):
        """In a grid it is of a building's size, and elsewhere of a crate's."""
        centre, half = self.spot(), cells * (1.5 * self.unit if self.plan.kind == "grid" else 0.5)
        low, high = ({axis: at + by for axis, at in centre.items()} for by in (-half, half))
        return {"min": low, "max": high}

    def route(self):
        """A straight way between two nodes or cells, flat."""
        ends = (self.at(divmod(int(end), self.plan.side)[::-1]) for end in self.edge().values())
        return [end[axis] for end in ends for axis in "xyz"[: 2 if self.plan.kind == "grid" else 3]]

    def node(self, cell):
        return str(cell[1] * self.plan.side + cell[0])

    def edge(self):
        x, y = self.cell()
        if self.plan.walls[y, x + 1]:
            return self.edge()
        return {"from": self.node((x, y)), "to": self.node((x + 1, y))}


@dataclasses.dataclass
class Case:
    """`tick(ground, count)` gives the fields of a Tick. `setup` does, for one sent before."""

    tick: Callable[[Ground, int], dict]
    setup: Callable[[Ground, int], dict] = lambda ground, count: {}
    kinds: str = "grid mesh graph"
    indexed: bool = False  # Whether to wait for the index that its first tick asks for.
    batches: tuple = (1, 100, 10_000)


def each(field, item, **more):
    """A tick whose list `field` holds `item(ground, i)` for each i of the batch."""
    return lambda g, count: {field: [item(g, i) for i in range(count)], **more}


def both(*ticks):
    return lambda g, count: {k: v for tick in ticks for k, v in tick(g, count).items()}


def fixed(tick, count):
    return lambda g, _: tick(g, count)


def smooth(**options):
    return each("smooth_paths", lambda g, i: g.trip(**options))


def steps(**options):
    return each("paths", lambda g, i: g.trip(**options))


def edits(name, item):
    return each("edits", lambda g, i: {name: item(g, i)})


def used(tick):
    """Edits leave work to the next query, so a short one follows them."""
    return both(tick, fixed(each("smooth_paths", lambda g, i: g.local("start", "goal")), 1))


def commands(name, item, **more):
    return each("commands", lambda g, i: {"agent": i + 1, name: item(g, i)}, **more)


def formation(**options):
    def tick(g, count):
        cell, within = g.cell(), int(count**0.5) + 2
        units = [{"position": g.spot(cell, within)} for _ in range(count)]
        return {"formations": [{"units": units, "goal": g.spot(), **options}]}

    return tick


def crowd(order, **traits):
    """Spawns the batch's agents, each with the command `order(ground, cell)`."""

    def tick(g, count):
        given = []
        for agent in range(1, count + 1):
            cell = g.cell()
            body = {"position": g.at(cell), "speed": 3 * g.unit, "team": agent % 2, **traits}
            given += [{"agent": agent, "spawn": body}, {"agent": agent, **order(g, cell)}]
        return {"commands": given, "step_seconds": 0.1}

    return tick


def new_mover(g, _):
    return {"mover": {"radius": 0.6 + next(g.serial) / 50}}


def step(_, __):
    return {"step_seconds": 0.1}


def many(tick, most):
    """As many as a game might put in a world of that size."""
    return lambda g, _: tick(g, min(most, g.plan.side**2 // 12))


obstacles = edits("add_obstacle", lambda g, i: {"id": f"o{i}", "box": g.box()})
links = edits("add_link", lambda g, i: g.local("start", "end", id=f"l{i}"))
teleports = edits(
    "add_link", lambda g, i: {"id": f"t{i}", "start": g.spot(), "end": g.spot(), "cost": 1}
)
places = edits("add_place", lambda g, i: {"name": f"p{i}", "box": g.box(2), "tags": ["inn"]})
clearings = edits("paint", lambda g, i: {"box": g.box(), "area": "ground"})
one_obstacle, few_places = fixed(obstacles, 1), fixed(places, 100)
idlers = crowd(lambda g, cell: {"stop": {}})
walkers = crowd(lambda g, cell: {"move_to": {"goal": g.spot(cell, 100)}})
hunters = crowd(lambda g, cell: {"attack_move": {"goal": g.spot(cell, 100)}}, sight_range=8)
AGENTS = (100, 10_000, 100_000)

PATHS = {
    "path": Case(steps(), indexed=True),
    "smooth": Case(smooth(), indexed=True),
    "every_cell": Case(steps(every_cell=True, with_costs=True)),
    "cost_only": Case(smooth(cost_only=True)),
    "cost_limit": Case(smooth(cost_limit=40, allow_partial=True)),
    "snapped": Case(
        each("smooth_paths", lambda g, i: g.trip(goal=g.spot(wall=True), snap_distance=99))
    ),
    "partial": Case(
        each("smooth_paths", lambda g, i: g.trip(goal=g.spot(wall=True), allow_partial=True))
    ),
    "goal_range": Case(smooth(goal_range=5)),
    "eight_goals": Case(
        each("smooth_paths", lambda g, i: {"start": g.spot(), "goals": g.spots(8)})
    ),
    "goal_obstacle": Case(
        each("smooth_paths", lambda g, i: {"start": g.spot(), "goal_obstacle": "o0"}), one_obstacle
    ),
    "ignore_obstacle": Case(
        each("smooth_paths", lambda g, i: g.trip(ignore_obstacles=[f"o{i % 20}"])),
        fixed(obstacles, 20),
    ),
    "held_route": Case(each("smooth_paths", lambda g, i: {"held_route": {"points": g.route()}})),
    "blocked_cells": Case(
        each("paths", lambda g, i: g.local("start", "goal", blocked=g.spots(4))), kinds="grid graph"
    ),
    "between_places": Case(
        each(
            "smooth_paths", lambda g, i: {"start_place": f"p{i % 100}", "goal_place": f"p{i % 97}"}
        ),
        few_places,
    ),
    "four_way": Case(steps(mover={"four_way": True}), kinds="grid", indexed=True),
    "wide_body": Case(smooth(mover={"radius": 1.2}), kinds="grid mesh", indexed=True),
    "among_obstacles": Case(both(one_obstacle, smooth()), fixed(obstacles, 100)),
    "steps_among_obstacles": Case(both(one_obstacle, steps()), fixed(obstacles, 100)),
    "after_paint": Case(
        both(fixed(edits("paint", lambda g, i: {"box": g.box(), "area": "wall"}), 1), smooth())
    ),
    "after_clearing": Case(both(fixed(clearings, 1), smooth()), fixed(clearings, 20)),
    "new_links": Case(smooth(), fixed(links, 200)),
    "new_teleports": Case(smooth(), fixed(teleports, 20)),
    "new_radius": Case(both(new_mover, smooth()), kinds="grid mesh"),
    "new_radius_nearby": Case(used(new_mover), kinds="grid mesh", batches=(1,)),
}

QUERIES = {
    "nearest": Case(
        each("nearest", lambda g, i: {"point": g.spot(wall=i % 2 == 0), "snap_distance": 99})
    ),
    "height": Case(each("heights", lambda g, i: {"point": g.spot()})),
    "walk": Case(each("walks", lambda g, i: g.local("start", "goal"))),
    "random_point": Case(each("random_points", lambda g, i: {"start": g.spot(), "seed": i})),
    "random_nearby": Case(each("random_points", lambda g, i: {"start": g.spot(), "range": 10})),
    "sight": Case(each("sights", lambda g, i: g.local("eye", "target"))),
    "far_sight": Case(each("sights", lambda g, i: {"eye": g.spot(), "target": g.spot()})),
    "watch": Case(
        lambda g, n: {
            "watches": [
                {"watchers": [{"eye": p, "range": 12} for p in g.spots(n)], "targets": g.spots(n)}
            ]
        }
    ),
    "noise": Case(
        each("noises", lambda g, i: g.local("position", "listeners", 8, loudness=12 * g.unit))
    ),
    "move_range": Case(each("move_ranges", lambda g, i: {"start": g.spot(), "budget": 8 * g.unit})),
    "farthest_nearby": Case(
        each("farthest", lambda g, i: {"start": g.spot(), "budget": 8 * g.unit})
    ),
    "flee_nearby": Case(
        each("flee", lambda g, i: g.local("start", "threats", 3, budget=8 * g.unit))
    ),
    "flow_nearby": Case(
        each("flow_fields", lambda g, i: {"goals": g.spots(1), "budget": 8 * g.unit})
    ),
    "farthest": Case(each("farthest", lambda g, i: {"start": g.spot()}), batches=(1, 100)),
    "flee": Case(each("flee", lambda g, i: g.local("start", "threats", 3)), batches=(1, 100)),
    "flow_field": Case(each("flow_fields", lambda g, i: {"goals": g.spots(1)}), batches=(1,)),
    "matrix_cell": Case(lambda g, n: {"cost_matrices": [{"starts": g.spots(int(n**0.5))}]}),
    "place_report": Case(each("places", lambda g, i: {"place": f"p{i % 100}"}), few_places),
    "nearest_place": Case(
        each("nearest_places", lambda g, i: {"start": g.spot(), "tag": "inn"}), few_places
    ),
    "reserve": Case(
        each("reservations", lambda g, i: {"unit": i, "start": g.spot(), "tag": "inn"}),
        lambda g, n: places(g, 100 + n // 10),
    ),
    "formation_unit": Case(formation(), batches=(1, 100, 1000, 10_000)),
    "formation_path": Case(formation(with_paths=True), batches=(1, 100, 1000)),
}

EDITS = {
    "obstacle": Case(used(obstacles)),
    "one_of_many_obstacles": Case(used(obstacles), many(obstacles, 5000), batches=(1,)),
    "paint": Case(used(clearings)),
    "link": Case(used(links)),
    "one_of_many_links": Case(used(links), many(links, 20_000), batches=(1,)),
    "obstacle_by_many_links": Case(used(obstacles), many(links, 20_000), batches=(1,)),
    "remove_obstacle": Case(
        used(edits("remove_obstacle", lambda g, i: f"o{next(g.serial)}")),
        fixed(obstacles, 1000),
        batches=(1, 100),
    ),
    "remove_link": Case(
        used(edits("remove_link", lambda g, i: f"l{next(g.serial)}")),
        fixed(links, 1000),
        batches=(1, 100),
    ),
    "place": Case(used(places)),
    "node": Case(
        used(edits("add_node", lambda g, i: {"id": f"n{i}", "position": g.spot()})), kinds="graph"
    ),
    "edge": Case(used(edits("add_edge", lambda g, i: {**g.edge(), "cost": 2})), kinds="graph"),
    "remove_edge": Case(used(edits("remove_edge", lambda g, i: g.edge())), kinds="graph"),
    "remove_node": Case(used(edits("remove_node", lambda g, i: g.node(g.cell()))), kinds="graph"),
    "room": Case(
        used(edits("add_room", lambda g, i: {"name": f"r{i}", "box": g.box()})), kinds="graph"
    ),
}

COMMANDS = {
    "spawn": Case(
        each("commands", lambda g, i: {"agent": next(g.serial), "spawn": {"position": g.spot()}})
    ),
    "move_to": Case(commands("move_to", lambda g, i: {"goal": g.spot()}, step_seconds=0.1), idlers),
    "set_position": Case(commands("set_position", lambda g, i: {"position": g.spot()}), idlers),
    "patrol": Case(
        commands("patrol", lambda g, i: {"points": g.spots(3)}, step_seconds=0.1), idlers
    ),
    "attack": Case(
        commands("attack", lambda g, i: {"target": i + 2}, step_seconds=0.1),
        lambda g, n: idlers(g, n + 1),
    ),
    "make_noise": Case(
        commands(
            "make_noise", lambda g, i: {"position": g.spot(), "loudness": 12}, step_seconds=0.1
        ),
        fixed(crowd(lambda g, cell: {"stop": {}}, hearing_range=12), 1000),
    ),
    "move_group": Case(
        lambda g, n: {
            "commands": [
                {"move_group": {"agents": range(1, n + 1), "formation": {"goal": g.spot()}}}
            ],
            "step_seconds": 0.1,
        },
        idlers,
        batches=(1, 100, 1000),
    ),
    "one_of_many_commands": Case(
        commands("stop", lambda g, i: {}), fixed(idlers, 10_000), batches=(1,)
    ),
    "step_idle": Case(step, idlers, batches=AGENTS),
    "step_walking": Case(step, walkers, batches=AGENTS),
    "step_hunting": Case(step, hunters, batches=AGENTS),
    "step_with_edit": Case(both(step, one_obstacle), walkers, batches=AGENTS),
}

CASES = {**PATHS, **QUERIES, **EDITS, **COMMANDS}
