"""Python's turn in clients_bench.cc. Prints the median time of a call and the sum of all points."""

import statistics
import sys
import time

import numpy as np

import wend

address, ends = sys.argv[1:]
times, total = [], 0.0
with wend.Client(address) as client:
    for starts, goals in np.fromfile(ends, np.float32).reshape(-1, 2, 1000, 2):
        began = time.perf_counter()
        tick = wend.Tick("map")
        tick.add_path_columns(starts, goals)
        total += client.send(tick).path_columns(0).points.sum(dtype=np.float64)
        times.append(time.perf_counter() - began)
print(statistics.median(times), total)
