#pragma once

#include <optional>

#include "routing/path.h"
#include "runtime/job.h"
#include "worlds/mover.h"
#include "worlds/space.h"
#include "worlds/world.h"

namespace wend {

// Answers one body's queries on one version of a world. Thread-safe.
class Router {
 public:
  const World& world() const;
  const Body& body() const;
  const Space& space() const;

  // Where `point` stands, or else the nearest place within `snap_distance` where the body fits.
  std::optional<Spot> Snap(Point point, std::optional<double> snap_distance = {}) const;

  // Whether a path leads from one to the other, links included. Needs no search.
  bool Connected(const Spot& from, const Spot& to) const;

  // Answers `query`, whatever mover it names. If `job` is cancelled the answer means nothing.
  void Find(const PathQuery& query, Job& job, Path& path) const;
};

}  // namespace wend
