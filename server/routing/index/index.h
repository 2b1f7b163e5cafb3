#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "routing/index/numbering.h"
#include "routing/network/network.h"
#include "routing/route.h"
#include "runtime/job.h"
#include "runtime/pool.h"
#include "search/hub_labels.h"

namespace wend {

class Index;

// One thread's means of asking an index. All its spots are those of the index's own network.
class IndexProbe {
 public:
  explicit IndexProbe(const Index& index) : index_(index) {}
  virtual ~IndexProbe() = default;

  const Index& index() const { return index_; }

  // As Aim and Find for each of kConvoy trips at most, but it leaves the aim as it was. Returns
  // false, having done nothing, if the index has no quicker way than those two.
  virtual bool FindEach(std::span<Trip* const> /*trips*/) { return false; }

  // The same for one start and several goals.
  virtual bool FindNearest(const Spot& /*start*/, std::span<const Spot> /*goals*/,
                           Route& /*route*/) {
    return false;
  }

  // Sets the goals of the calls that follow.
  virtual void Aim(std::span<const Spot> goals) = 0;

  // Makes `route` the cheapest one from `start` through nodes, if that costs less than `route` did.
  // Returns how many nodes it had to expand, or nothing if it was cancelled.
  virtual std::optional<uint64_t> Find(const Spot& start, Job& job, Route& route) = 0;

  // The hops between `spot` and numbered nodes. They last until the next call.
  virtual std::span<const Arc> Attach(const Spot& spot, Direction direction) = 0;

  // No path through nodes to a goal costs less. Only for an index that can_guide().
  virtual double BoundFromNode(uint32_t number) = 0;
  virtual double BoundFromSpot(const Spot& spot) = 0;

  // Starts to load what BoundFromNode will read.
  virtual void PrefetchBound(uint32_t /*number*/) {}

  // The rest are for an index that has labels.

  // The least distance between `spot` and each of its hubs. It lasts until the next call.
  virtual std::span<const HubEntry> LabelOf(const Spot& /*spot*/, Direction /*direction*/) {
    return {};
  }
  virtual double BoundFromLabel(std::span<const HubEntry> /*label*/) { return 0; }

  // Until the next Aim, the bounds also allow for ending at a spot with this label, and paying
  // `cost` more. Find must not be called meanwhile.
  virtual void AimAlso(std::span<const HubEntry> /*label*/, float /*cost*/) {}

 private:
  const Index& index_;
};

// What was worked out ahead about one network. Immutable and thread-safe.
class Index {
 public:
  Index(std::shared_ptr<const Network> network, std::shared_ptr<const NumberedGraph> graph)
      : network_(std::move(network)), graph_(std::move(graph)) {}
  virtual ~Index() = default;

  const Network& network() const { return *network_; }
  const NumberedGraph& graph() const { return *graph_; }
  virtual size_t bytes() const = 0;

  // Whether the distances between its nodes are true ones.
  bool is_metric() const { return !network_->space().tangent_only(); }

  // Whether it gives bounds quickly enough to guide a search.
  virtual bool can_guide() const = 0;

  // Whether it answers with no search at all.
  virtual bool has_labels() const = 0;

  // An index that shares all of this one, for another network with the same graph. Null if it
  // depends on more than the graph.
  virtual std::unique_ptr<const Index> LendTo(std::shared_ptr<const Network> network) const = 0;

  // The index must outlive the loan.
  Pool<IndexProbe>::Loan Probe() const {
    return probes_.Borrow([this] { return MakeProbe(); });
  }

 protected:
  const std::shared_ptr<const NumberedGraph>& shared_graph() const { return graph_; }

 private:
  virtual std::unique_ptr<IndexProbe> MakeProbe() const = 0;

  std::shared_ptr<const Network> network_;
  std::shared_ptr<const NumberedGraph> graph_;
  mutable Pool<IndexProbe> probes_;
};

}  // namespace wend
