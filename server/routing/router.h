#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>

#include "routing/network/network.h"
#include "routing/network/opening_log.h"
#include "routing/path.h"
#include "routing/routing.h"
#include "routing/upkeep/shelf.h"
#include "runtime/job.h"
#include "runtime/lazy.h"
#include "worlds/mover.h"
#include "worlds/space.h"
#include "worlds/world.h"

namespace wend {

// Answers one body's queries on one version of a world. Thread-safe.
class Router {
 public:
  struct Options {
    Upkeep upkeep = Upkeep::kNone;
    // Names the history whose searched routes this one caches. Zero: it uses no cache at all.
    uint64_t history = 0;
  };

  // `previous`, if not null, is the same body's router in an earlier version.
  Router(std::shared_ptr<const World> world, const Body& body, const Router* previous,
         const Options& options, Routing& routing);

  const World& world() const { return *world_; }
  const Body& body() const { return network_->body(); }
  const Space& space() const { return network_->space(); }
  const Network& network() const { return *network_; }

  // The one that a query gives, or else the world's for this body.
  double SnapDistance(std::optional<double> given = {}) const {
    return given ? *given : world_->DefaultSnapDistance(body());
  }

  // Where `point` stands, or else the nearest place within `snap_distance` where the body fits.
  std::optional<Spot> Snap(Point point, std::optional<double> snap_distance = {}) const;

  // Whether a path leads from one to the other, links included. Needs no search.
  bool Connected(const Spot& from, const Spot& to) const { return network_->Connected(from, to); }

  // Answers `query`, whatever mover it names. If `job` is cancelled the answer means nothing.
  // For many queries, a Finder is quicker.
  void Find(const PathQuery& query, Job& job, Path& path) const;

  // A router for one query's own view of the world, `edited` from this one. It draws on the same
  // indexes, but asks for none and caches nothing.
  std::unique_ptr<const Router> Aside(std::shared_ptr<const World> edited) const;

  // A router of this version for the same body, but that avoids no area.
  const Router& Lenient() const;

  // For the solver.
  Routing& routing() const { return routing_; }
  Shelf& shelf() const { return shelf_; }
  const OpeningLog& opening_log() const { return opening_log_; }
  RouteCache* cache() const { return series_ != 0 ? routing_.cache() : nullptr; }
  uint64_t series() const { return series_; }  // Of the routes that it searches for.

  // Queries answered by this router and those before it.
  std::atomic<uint64_t>& uses() const { return uses_; }

 private:
  std::shared_ptr<const World> world_;
  Routing& routing_;
  uint64_t history_;
  std::shared_ptr<const Network> network_;
  std::optional<Opened> opened_;  // Since `previous`, if the two can be compared.
  OpeningLog opening_log_;
  uint64_t series_;
  mutable Shelf shelf_;
  mutable std::atomic<uint64_t> uses_;
  Lazy<std::unique_ptr<const Router>> lenient_;
};

}  // namespace wend
