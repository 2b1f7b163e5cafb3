#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "geometry/box.h"
#include "geometry/shared_tree.h"
#include "geometry/zone.h"
#include "runtime/shared_map.h"
#include "worlds/areas.h"
#include "worlds/edit.h"
#include "worlds/mover.h"
#include "worlds/optics.h"
#include "worlds/places.h"
#include "worlds/space.h"
#include "worlds/up_axis.h"

namespace wend {

enum class WorldKind { kGrid, kMesh, kGraph };

// A link as a world holds it.
struct PlacedLink {
  Link link;
  AreaId area;
  uint64_t serial;  // No other link of this world or its ancestors has had it.
};

// One version of a map: its ground, areas, obstacles, links and places. Immutable and thread-safe.
// An edit makes another that shares all that it did not touch. Always held by a shared pointer.
class World : public std::enable_shared_from_this<World> {
 public:
  using Obstacles = SharedMap<Obstacle>;
  using Links = SharedMap<PlacedLink>;

  virtual ~World() = default;

  // The world after all of `edits`, in order, or INVALID_ARGUMENT naming the first that is at
  // fault.
  absl::StatusOr<std::shared_ptr<const World>> Edited(std::span<const Edit> edits) const;

  // The same ground and links with no obstacles.
  std::shared_ptr<const World> Bare() const;

  // The world as sound finds it: with no links, see-through obstacles or rules of the road.
  std::shared_ptr<const World> ForSound() const;

  // INVALID_ARGUMENT if the mover is malformed.
  absl::StatusOr<Body> BodyOf(const Mover& mover, PathKind kind) const;

  const Areas& areas() const { return *areas_; }
  const Obstacles& obstacles() const { return obstacles_; }
  const Links& links() const { return links_; }
  const Places& places() const { return places_; }
  const SharedTree<Obstacles::Pointer>& obstacles_by_bounds() const { return obstacles_by_bounds_; }

  // Two worlds with one ground stamp differ in their obstacles and places at most.
  uint64_t ground_stamp() const { return ground_stamp_; }

  virtual WorldKind kind() const = 0;
  virtual UpAxis up_axis() const { return UpAxis::kZ; }
  virtual Box bounds() const = 0;
  virtual double walkable_area() const = 0;
  virtual double default_radius() const = 0;
  virtual double DefaultSnapDistance(const Body& body) const = 0;

  // The area that `point` itself is in: kWall in a wall or under an obstacle. Empty if it is off
  // the ground, or this kind of world cannot tell.
  virtual std::optional<AreaId> AreaUnder(Point /*point*/) const { return std::nullopt; }

  // The middle of the cell or the node that `point` stands for. Empty if the world has neither.
  virtual std::optional<Point> CellCentre(Point /*point*/) const { return std::nullopt; }

  // This world must outlive the result. By default sight goes where a point could walk straight.
  virtual std::unique_ptr<const Optics> MakeOptics() const;

  // Where `body` can be. The space keeps this world alive. `previous`, if not null, is the same
  // body's space in another version, and lends what the two have in common.
  virtual std::shared_ptr<const Space> MakeSpace(const Body& body, const Space* previous) const = 0;

  // Appends boxes such that a path of `body` that stays out of them costs at least as much here as
  // in `other`, another version. Returns false if the two versions' graphs cannot be compared.
  virtual bool OpenedSince(const World& other, const Body& body, std::vector<Box>& boxes) const = 0;

  // Zones that together hold the places where `body` touches `obstacle`, or would overlap it.
  virtual std::vector<Zone> Surround(const Obstacle& obstacle, const Body& body) const = 0;

 protected:
  explicit World(Areas areas);
  World(const World&) = default;

  // Drops from `body` what makes no difference in this kind of world.
  virtual void Simplify(Body& body) const = 0;

  // Edits work on a copy that nobody else has seen yet.
  virtual std::shared_ptr<World> Clone() const = 0;
  virtual void PaintGround(const Zone& zone, AreaId area) = 0;
  virtual void Cover(const std::shared_ptr<const Obstacle>& obstacle) = 0;
  virtual void Uncover(const Obstacle& obstacle) = 0;
  virtual void UncoverAll() = 0;
  // Only a graph can do these. The last two return whether they changed anything.
  virtual absl::Status EditGraph(const GraphEdit& edit);
  virtual bool RemoveRoom(const std::string& /*name*/) { return false; }
  virtual bool DropEdgeRules() { return false; }

  absl::Status AddPlace(Place place);
  absl::StatusOr<AreaId> AreaCalled(const std::string& name) const;

 private:
  absl::Status Apply(const Area& area);
  absl::Status Apply(const Paint& paint);
  absl::Status Apply(const Obstacle& obstacle);
  absl::Status Apply(const RemoveObstacle& removal);
  absl::Status Apply(const Link& link);
  absl::Status Apply(const RemoveLink& removal);
  absl::Status Apply(const Place& place);
  absl::Status Apply(const RemovePlace& removal);
  absl::Status Apply(const GraphEdit& edit);
  void Lift(const std::string& obstacle);

  std::shared_ptr<const Areas> areas_;
  Obstacles obstacles_;
  SharedTree<Obstacles::Pointer> obstacles_by_bounds_;
  Links links_;
  Places places_;
  uint64_t next_link_serial_ = 0;
  uint64_t ground_stamp_;
};

}  // namespace wend
