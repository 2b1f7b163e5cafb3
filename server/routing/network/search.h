#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "routing/network/hop_memo.h"
#include "routing/network/network.h"
#include "routing/network/search_tree.h"
#include "routing/route.h"
#include "runtime/job.h"
#include "runtime/pool.h"

namespace wend {

// Best-first search of a network that needs no index: nodes and hops are found as it goes. It can
// be resumed, so one search outwards from a goal serves any number of starts.
class Search {
 public:
  // No path from the node to the other end costs less. Infinite if there is none.
  using Guide = absl::FunctionRef<double(NodeId)>;
  static double Unguided(NodeId /*node*/) { return 0; }

  // A search whose memory is reused when the loan ends.
  static Pool<Search>::Loan Borrow();

  // Starts from `origins`: forwards from a start, or backwards from goals. `network` must outlive
  // the search. Every call until the next Begin must be given the same guide.
  void Begin(const Network& network, std::span<const Spot> origins, Direction direction,
             Guide guide);

  // Goes on until the cheapest route through nodes between an origin and one of `ends` is known,
  // and makes `route` that one if it costs less than `route` did. Returns false if it is cancelled
  // first, or expansions() reaches `most_expansions`.
  bool Meet(std::span<const Spot> ends, Guide guide, Job& job, Route& route,
            uint64_t most_expansions = UINT64_MAX);

  uint64_t expansions() const { return expansions_; }

 private:
  struct Note {
    double estimate = -1;       // Not yet asked.
    double to_end = kInfinity;  // By a single hop.
    uint32_t end = 0;
  };
  using Tree = SearchTree<Note>;

  void Relax(const Tree::Departure& from, std::span<const Hop> hops, Guide guide);
  void Expand(uint32_t visit, Guide guide);
  void Offer(uint32_t visit);
  void Retrace(Route& route);

  const Network* network_ = nullptr;
  Direction direction_ = Direction::kOut;
  Tree tree_;
  HopMemo memo_;
  std::vector<Hop> hops_;
  std::vector<uint32_t> near_ends_;
  uint64_t expansions_ = 0;
  double best_cost_ = 0;
  uint32_t best_visit_ = kNoNode;
};

}  // namespace wend
