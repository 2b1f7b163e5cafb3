#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "routing/index/hub_buckets.h"
#include "routing/index/index.h"
#include "routing/network/network.h"
#include "routing/repair/breach.h"
#include "runtime/lazy.h"

namespace wend {

// What has opened since an index was built, as a small graph whose distances are lower bounds.
//
// A path comes to a breach or to a new link at a mouth: a spot on the breach's edge, or an end of
// the link. From one mouth to the next it is on old ground, and costs no less than the index says.
// Obstacles are left out, so versions that differ only in those share this. Thread-safe.
class Openings {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;
  static constexpr size_t kMostMouths = 1024;

  // A place of the new network.
  struct End {
    Point point;
    std::optional<Spot> old_spot;  // In the index's network.
    uint32_t breach = kNone;       // That holds it.
  };
  struct Mouth : End {
    float slack = 0;        // A path may pass this far from it.
    Box view;               // Bounds on the spots that a single hop of the old network leads from.
    uint32_t twin = kNone;  // These three are for the end of a link.
    float to_twin = kFloatInfinity;
    NodeId node = 0;
  };
  // The ways into a mouth.
  struct Approaches {
    std::vector<float> from_mouths;
    std::vector<HubEntry> label;
  };

  // The index of `probe` must have labels, as must those that other calls are given, and all must
  // be of one network. Null if the mouths cannot be listed, or are too many.
  static std::unique_ptr<const Openings> Find(const Network& now, const Opened& opened,
                                              IndexProbe& probe);

  // Those of the breaches come first, in order.
  std::span<const Mouth> mouths() const { return mouths_; }
  const Breach& BreachAt(uint32_t breach) const { return breaches_[breach]; }
  uint32_t FirstMouthOf(uint32_t breach) const { return first_mouths_[breach]; }
  uint32_t BreachHolding(Point point) const;
  uint32_t MouthOf(NodeId port) const;

  // The ends of links that lie within breaches.
  std::span<const uint32_t> inner_ends() const { return inner_ends_; }

  // No path between the points that takes no new link costs less. `space` is the new one.
  double Across(const Space& space, Point from, Point to) const;

  // Lowers each of `costs` to a bound on the way between its mouth and `end`, with no opening
  // between them but a breach that they share. With kOut the way leads out of `end`.
  void LowerToWalks(const Space& space, IndexProbe& probe, const End& end, Direction direction,
                    std::span<float> costs) const;

  const Approaches& ApproachesTo(const Space& space, IndexProbe& probe, uint32_t mouth) const;

 private:
  Openings() = default;

  // `ground` is the new space with no obstacles.
  bool AddBreaches(std::span<const Box> boxes, const Space& ground, const Space& old);
  void AddHopsOf(NodeId node, const Space& ground, const Space& old);
  void AddLink(const Network& now, NodeId port, const Space& old);
  void AddTwins(const std::array<Mouth, 2>& twins);
  void FileMouths(IndexProbe& probe);

  std::vector<Breach> breaches_;
  std::vector<uint32_t> first_mouths_;
  std::vector<Mouth> mouths_;
  absl::flat_hash_map<NodeId, uint32_t> mouth_of_;
  std::vector<uint32_t> inner_ends_;
  double cheapest_old_link_ = kInfinity;  // Of those that beat a straight line.
  std::optional<HubBuckets> as_goals_;
  std::optional<HubBuckets> as_starts_;  // If the old network is directed.
  std::vector<Lazy<Approaches>> approaches_;
};

}  // namespace wend
