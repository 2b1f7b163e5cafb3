#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/commands.h"

// The queries that `wend bench` times.
namespace wend::cli {

struct Trip {
  Position start;
  Position goal;
  std::optional<double> published_cost;  // Of the cheapest run of cells.
};

// The rows of a Moving AI `.scen` file, between cell centres, in the world's units.
absl::StatusOr<std::vector<Trip>> ReadScenario(const std::string& path, const v1::World& world);

// Trips between random places where the mover can stand.
absl::StatusOr<std::vector<Trip>> RandomTrips(const Client& client, const v1::World& world,
                                              const BenchArgs& args);

// Asks for all of `trips` in one tick.
absl::StatusOr<client::TickResult> AskTrips(const Client& client, const BenchArgs& args,
                                            std::span<const Trip> trips);

inline client::PathView AnswerAt(const client::TickResult& result, const BenchArgs& args, int i) {
  return args.smooth ? result.smooth_path(i) : result.path(i);
}

}  // namespace wend::cli
