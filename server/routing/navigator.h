#pragma once

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "routing/routing.h"
#include "worlds/mover.h"
#include "worlds/world.h"

namespace wend {

class Router;
class RouteStore;

// One version of a world, with a router for each mover in use. Holding one pins that version.
// Thread-safe, and immutable as far as answers go.
class Navigator : public std::enable_shared_from_this<Navigator> {
 public:
  struct Options {
    // Indexed from the start, for both kinds of path, and never displaced by other movers.
    std::vector<Mover> declared_movers;
    // The same queries after the same edits give the same bytes. Only the declared movers (or, with
    // none, the default one) get indexes, Create and Next build them, and no route is cached.
    bool repeatable = false;
  };

  // INVALID_ARGUMENT if a declared mover is malformed.
  static absl::StatusOr<std::shared_ptr<const Navigator>> Create(std::shared_ptr<const World> world,
                                                                 const Options& options,
                                                                 Routing& routing);
  ~Navigator();

  // The start of a separate history from this version, sharing its indexes and cached routes.
  absl::StatusOr<std::shared_ptr<const Navigator>> Copy(const Options& options) const;

  // The version after this one. `edited` comes from world().Edited.
  std::shared_ptr<const Navigator> Next(std::shared_ptr<const World> edited) const;

  const World& world() const { return *world_; }
  Routing& routing() const;
  // Shared by all the versions of a history. Null if it is repeatable.
  RouteStore* route_store() const;

  // Ready at once, for any mover. Its first query asks for an index to be built in the background.
  // INVALID_ARGUMENT if the mover is malformed.
  absl::StatusOr<std::shared_ptr<const Router>> RouterFor(const Mover& mover, PathKind kind) const;

  // Whether no index for this world is queued or being built.
  bool settled() const;

 private:
  struct History;
  class Roster;

  Navigator(std::shared_ptr<const World> world, std::unique_ptr<Roster> roster);
  static absl::StatusOr<std::shared_ptr<const Navigator>> Start(std::shared_ptr<const World> world,
                                                                std::unique_ptr<Roster> roster);
  // Gives each declared mover its routers, and asks for their indexes.
  absl::Status Declare() const;

  std::shared_ptr<const World> world_;
  std::unique_ptr<Roster> roster_;
};

}  // namespace wend
