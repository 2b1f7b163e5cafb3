"""Times every kind of request on every kind of world. docs/performance.md has the method."""

import argparse
import re
import tempfile

from bench import Bench
from interfaces import command_rows, interface_rows
from maps import PLANS
from table import print_table
from worlds import copy_rows, world_rows


def report(name, times):
    """`times` has seconds for each label."""
    cells = (
        f"{label:>7}: {seconds * 1e6:<11,.{2 if seconds < 1e-4 else 0}f}"
        for label, seconds in times.items()
    )
    print(f"{name:44}", *cells, flush=True)


def print_rows(bench, wanted):
    print("Microseconds: for the first tick, and then for each item of a batch of that size.")
    parts = [world_rows(bench, world, wanted) for world in PLANS]
    parts += [rows(bench, wanted) for rows in (interface_rows, command_rows, copy_rows)]
    for rows in parts:
        for name, times in rows:
            report(name, times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "rows", nargs="?", default="^(?!huge)", help="a regular expression for WORLD/CASE"
    )
    parser.add_argument("--table", action="store_true", help="print the manual's table, not ROWS")
    parser.add_argument("--budget", type=float, default=0.25, help="seconds to spend on a figure")
    parser.add_argument(
        "--patience", type=float, default=30, help="seconds after which a call is cancelled"
    )
    parser.add_argument(
        "--index_seconds", type=float, default=120, help="the longest wait for an index"
    )
    parser.add_argument(
        "--cpu",
        action="store_true",
        help="time the processors of the server and of Wend's clients, not the round trip",
    )
    parser.add_argument(
        "--flag", action="append", default=[], help="for the server, as --flag=--store=none"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Bench(folder, options) as bench:
        if options.table:
            print_table(bench)
        else:
            print_rows(bench, re.compile(options.rows).search)


main()
