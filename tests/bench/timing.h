#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <functional>
#include <span>
#include <vector>

#include "tests/bench/maps.h"

namespace wend::bench {

template <typename Work>
double SecondsTaken(const Work& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

using Contender = std::function<void(std::span<const Trip>)>;

// Gives each batch of `next` to both, turn about, so that a noisy machine slows both alike. Reports
// the time of `subject`, and returns how many times as fast as `baseline` it was. The benchmark
// must use manual time.
inline double Race(benchmark::State& state, const std::function<std::vector<Trip>()>& next,
                   const Contender& subject, const Contender& baseline) {
  double subject_seconds = 0;
  double baseline_seconds = 0;
  int64_t items = 0;
  while (state.KeepRunning()) {
    const std::vector<Trip> trips = next();
    baseline_seconds += SecondsTaken([&] { baseline(trips); });
    const double seconds = SecondsTaken([&] { subject(trips); });
    state.SetIterationTime(seconds);
    subject_seconds += seconds;
    items += std::ssize(trips);
  }
  state.SetItemsProcessed(items);
  return baseline_seconds / subject_seconds;
}

}  // namespace wend::bench
