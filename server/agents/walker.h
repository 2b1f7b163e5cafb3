#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "agents/itinerary.h"
#include "agents/leeway.h"
#include "agents/sliding.h"
#include "routing/router.h"
#include "runtime/job.h"

namespace wend {

// A body on the ground, and the route that it follows. It steers at the farthest point of the route
// that it can walk to directly for no more cost, and says when it has been pushed off.
//
// On a link, or on an edge of a graph, it is in transit: it moves as on rails, meets nobody, and
// plans from the far end. So it is on a spur, which leads from a node to a point off the graph.
class Walker {
 public:
  using LinkListener = absl::FunctionRef<void(const std::string& id, Point end)>;
  using WalkListener = absl::FunctionRef<void(Point from, Point to)>;

  struct Rail {
    Point from;
    Point to;
    double length = 0;  // For a link, its cost.
  };

  // Exactly where a walker is, in transit too. The fields are as the members of the same names.
  struct Stance {
    Point spot;
    Point position;
    Rail rail;
    double transit = 0;
  };

  Walker(std::shared_ptr<const Router> router, const Spot& spot);
  // With no route. If it no longer fits there, it moves as for Rebind.
  static Walker Resumed(const std::shared_ptr<const Router>& router, const Stance& stance,
                        Job& job);

  Stance stance() const { return {spot_.point, position_, rail_, transit_}; }
  const Router& router() const { return *router_; }
  const Spot& spot() const { return spot_; }
  const Itinerary& route() const { return route_; }
  Point position() const { return position_; }
  bool on_rails() const { return on_graph_ || transit_ > 0 || buried_; }

  bool travelling() const { return travelling_; }  // It has a route, perhaps walked to its end.
  bool at_end() const { return travelling_ && route_.done() && transit_ + spur_ == 0; }
  bool lost() const { return lost_; }  // It needs a new route.
  bool moving() const { return !buried_ && (travelling_ ? !at_end() : transit_ > 0 && !on_graph_); }
  double remaining() const;

  // The way to the point that it steers at. Zero if it has none.
  Point heading() const;
  // Whether Glide must make the next move, as it begins with a link.
  bool at_link() const { return !route_.done() && route_.link() != nullptr; }

  // The node at which it has left the graph, if it has.
  std::optional<Point> exit() const;
  // Where `other` must go to come upon it. On an edge, that is the end beyond it.
  Point MeetingPoint(const Walker& other) const;

  // Returns false, and halts, if there is no path. With `exit`, which is for graphs, it goes to
  // that node and then straight to `goal`.
  bool Plan(Point goal, std::optional<Point> exit, bool allow_partial, Job& job);
  void Follow(const Path& path);  // It must start where the walker is.
  void Halt();

  // Puts it at `spot`, where any route that it had is lost.
  void Put(const Spot& spot);
  // Puts it at `position` and keeps its route, if that is along the edge or link that it is on.
  bool PutOnRail(Point position);

  // Moves it to another version of the world, or into another body. It keeps a route that is still
  // clear. If it no longer fits it goes to the nearest place that it does, or waits for one.
  // `closed` is as in SharedMover.
  void Rebind(std::shared_ptr<const Router> router, const std::optional<std::vector<Box>>& closed,
              Job& job);

  // Goes `length` along the route, round corners and over links, with nobody in the way.
  // `on_walk` hears of each straight stretch.
  void Glide(double length, LinkListener on_link, WalkListener on_walk);

  // Makes one straight move, as near to `wanted` as others and the walls allow.
  void Shuffle(Point wanted, bool held_up, Leeway& leeway);

 private:
  bool off_graph() const { return on_graph_ && rail_.to != spot_.point; }
  void Board(Point end, double length);
  Slid ChooseMove(Point wanted, bool held_up, Leeway& leeway) const;
  double GlideInTransit(double length);
  void BeginTransit(LinkListener on_link);
  void CutCorner();
  void ReviewLeg();
  void StandAt(const Spot& spot);

  std::shared_ptr<const Router> router_;
  Spot spot_;  // In transit, the far end. On a spur, its node.
  Point position_;
  Itinerary route_;
  double transit_ = 0;    // How much of the rail is left.
  double spur_ = 0;       // The length of the spur that follows the route.
  double strayed_ = 0;    // Sideways, since the leg was last reviewed.
  double until_cut_ = 0;  // How far it goes before it tries again to cut a corner.
  bool on_graph_;
  bool travelling_ = false;
  bool lost_ = false;
  bool buried_ = false;  // There is nowhere in the world for it to stand.
  Rail rail_;  // Of its last transit. Planning leaves it be, so others may read it meanwhile.
  Point spur_end_;
};

}  // namespace wend
