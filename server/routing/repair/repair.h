#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "routing/index/index.h"
#include "routing/network/closings.h"
#include "routing/network/network.h"
#include "routing/repair/agenda.h"
#include "routing/repair/guest_book.h"
#include "routing/repair/old_bound.h"
#include "routing/route.h"
#include "runtime/job.h"
#include "runtime/pool.h"

namespace wend {

// Finds a route round what has closed since an index was built. No route costs less, unless it
// passes something that has opened.
//
// It is A* over the index's stored graph, with the old distances as estimates, and lazy: a hop is
// tried on the real ground only when it comes up. When one is blocked, the new nodes round whatever
// blocked it join the graph as guests. What it searches is thus always the old ground with some of
// the closings, where nothing costs more than it really does. So the first route that it finds to
// be really clear is the cheapest, and closings that are not in the way cost nothing.
class Repair {
 public:
  struct Ends {
    Spot start;
    std::span<const Spot> goals;
    Spot old_start;  // The same places in the index's network.
    std::span<const Spot> old_goals;
  };
  struct Problem : Ends {
    const Network& now;
    const Index& index;
    IndexProbe& probe;  // Aimed at `old_goals`.
    const Closings& closed;
  };

  // One whose memory is reused when the loan ends.
  static Pool<Repair>::Loan Borrow();

  // Replaces `route`, the index's own, and returns how many nodes it settled. Returns nothing if it
  // was cancelled, or the closings are more than it can mend.
  std::optional<uint64_t> Run(const Problem& problem, Job& job, Route& route);

 private:
  // Vertices are numbered: the index's nodes, the goals, the start, and then the guests.
  struct VertexState {
    float estimate = -1;             // Not yet asked.
    uint32_t settled = kNoNode;      // Its cheapest so far.
    uint32_t first_extra = kNoNode;  // Its hops to goals and guests.
    uint16_t round = 0;
    uint16_t on_old_route = 0;  // Its number along it, from 1.
  };
  struct Settled {
    Spot spot;
    uint32_t vertex;
    uint32_t parent;  // Among the settled.
    double cost;
    double bound;         // On a whole route through here, as the old distances have it.
    bool undisturbed;     // Whether it came by a hop of the old graph that nothing is near.
    Bearings onward = 0;  // Set once it is expanded.
  };
  struct Extra {
    Arc arc;
    uint32_t next;
    Bearing bearing;
  };
  struct Visitor {
    Guest guest;
    const Lodging* lodging;
  };
  // Something to do, once no route can cost less than `key`.
  struct Task {
    enum Kind : uint8_t {
      kOldHop,    // It cost `arc` in the old network.
      kGuess,     // It costs no less than `arc`, if it is there at all.
      kKnownHop,  // It costs `arc` now.
      kExpand,
    };
    float key;
    uint32_t from;  // Among the settled.
    Arc arc;
    Kind kind;
  };

  void Begin(const Problem& problem, const Route& old_route);
  void MarkOldRoute(const Route& old_route);
  OldBound Old() const { return {problem_->now, problem_->probe, problem_->old_goals}; }
  VertexState& StateOf(uint32_t vertex);
  NodeId NodeAt(uint32_t vertex) const;
  bool IsGoal(uint32_t vertex) const { return vertex >= first_goal_ && vertex < start_; }
  bool Improves(uint32_t from, Arc arc);
  void Consider(uint32_t from, Arc arc, Task::Kind kind = Task::kOldHop);

  // Tries a task's hop on the real ground, and settles its vertex if the hop is as cheap as it was.
  bool Settle(const Task& task);
  // Goes on from the vertex that was settled last, and returns whether it came to a goal.
  bool Advance();
  void Expand(uint32_t from);
  void ListArcs(const Settled& here);
  void PutOffFarArcs(uint32_t from);
  void OfferStraight(uint32_t from, uint32_t vertex, Point to);
  void AddExtra(uint32_t tail, Arc arc, Bearing bearing);

  // Admits the guests round the closing, if any, at `point`.
  void Blame(Point point);
  void Admit(NodeId node);

  const Problem* problem_ = nullptr;
  double touch_cost_ = 0;  // Of the space's tolerance.
  uint32_t first_goal_ = 0;
  uint32_t start_ = 0;
  uint16_t round_ = 0;
  bool stuck_ = false;  // It has met a closing that it cannot mend.
  Agenda<Task> agenda_;
  GuestBook book_;
  std::vector<VertexState> states_;
  std::vector<Arc> old_route_;  // Its hops, from the start to the goal.
  std::vector<Visitor> guests_;
  std::vector<bool> admitted_;  // By closed box.
  std::vector<Settled> settled_;
  std::vector<Extra> extras_;
  std::vector<Arc> arcs_;
  std::vector<NodeId> found_;
};

}  // namespace wend
