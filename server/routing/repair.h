#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "routing/index.h"
#include "routing/network.h"
#include "routing/old_bound.h"
#include "routing/pool.h"
#include "routing/route.h"
#include "runtime/job.h"

namespace wend {

// Finds the cheapest route in a network where things have only closed since an index was built.
//
// It is A* over the index's stored graph, with the old distances as estimates, and lazy: a hop is
// tried on the real ground only when it comes up. When one is blocked, the new nodes round whatever
// blocked it join the graph as guests. What it searches is thus always the old ground with some of
// the closings, where nothing costs more than it really does. So the first route that it finds to
// be really clear is the cheapest, and closings that are not in the way cost nothing.
class Repair {
 public:
  struct Problem {
    const Network& now;
    const Index& index;
    IndexProbe& probe;  // Aimed at `old_goals`.
    std::span<const Box> closed;
    const Spot& start;
    std::span<const Spot> goals;
    const Spot& old_start;  // The same places in the index's network.
    std::span<const Spot> old_goals;
    double old_cost;
  };

  // One whose memory is reused when the loan ends.
  static Pool<Repair>::Loan Borrow();

  // Returns how many nodes it expanded; or nothing, if it was cancelled or the space cannot say
  // what nodes are new.
  std::optional<uint64_t> Run(const Problem& problem, Job& job, Route& route);

 private:
  // Places are numbered: the index's nodes, then the goals, then the guests.
  struct Place {
    double cost = kInfinity;  // The least by which it has been settled.
    float estimate = -1;      // Not yet asked.
    bool near_goal = false;
    uint16_t round = 0;
  };
  struct Settled {
    Spot spot;
    NodeId node;
    uint32_t parent;  // Among the settled. kNoNode for the start, which has no node.
    double cost;
    double bound;  // On a whole route through here, as the old distances have it.
  };
  struct Offer {
    float key;
    uint32_t place;
    uint32_t from;  // Among the settled.
    float hop;
    bool tried;
  };
  struct LastHop {
    uint32_t place;
    uint32_t goal;
    float cost;
  };

  void Begin(const Problem& problem);
  Place& PlaceAt(uint32_t place);
  NodeId NodeAt(uint32_t place) const;
  bool IsGoal(uint32_t place) const { return place >= first_goal_ && place < first_guest_; }

  void Consider(uint32_t from, uint32_t place, float hop);
  void Queue(const Offer& offer);
  std::optional<Offer> Take();
  void Widen();

  // Tries an offer's hop. Gives the place's spot if it may now be settled, at `cost`.
  std::optional<Spot> Try(const Offer& offer, double& cost);
  void Expand(uint32_t place);
  void ExpandNode(uint32_t place, float arrival);
  void ExpandSpot(const Spot& old_spot, float arrival);
  void OfferStraight(uint32_t from, uint32_t place, Point to);

  // Admits the guests round the closings that may have blocked a hop.
  bool Blame(Point from, Point to, double hop);
  bool Admit(size_t box);

  const Problem* problem_ = nullptr;
  std::optional<OldBound> old_bound_;
  uint32_t first_goal_ = 0;
  uint32_t first_guest_ = 0;
  uint16_t round_ = 0;
  bool stuck_ = false;
  std::vector<Place> places_;
  std::vector<Spot> guest_spots_;
  std::vector<NodeId> guests_;
  std::vector<bool> admitted_;  // By closed box.
  std::vector<Settled> settled_;
  std::vector<LastHop> last_hops_;  // In order of place.
  std::vector<NodeId> found_;
  std::vector<Arc> arcs_;

  // Offers within the horizon are in a heap. Most are never needed, and wait unsorted.
  double horizon_ = 0;
  std::vector<Offer> heap_;
  std::vector<Offer> waiting_;
  std::vector<Offer> woken_;
};

}  // namespace wend
