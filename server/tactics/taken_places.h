#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "geometry/box.h"
#include "geometry/point.h"

namespace wend {

// The slots of a formation that are placed so far, in buckets `spacing` wide.
class TakenPlaces {
 public:
  TakenPlaces(Point origin, double spacing) : origin_(origin), spacing_(spacing) {}

  // A slot is filed under every bucket that it can crowd, since it is added once and asked about
  // many times.
  void Add(Point slot) {
    crowded_.Include(Box{slot, slot}.Grown(spacing_));
    const auto [x, y] = BucketOf(slot);
    for (const int64_t column : {x - 1, x, x + 1}) {
      for (const int64_t row : {y - 1, y, y + 1}) buckets_[{column, row}].push_back(slot);
    }
  }

  // Whether a slot is nearer to `point` than the spacing.
  bool Crowds(Point point) const {
    if (!crowded_.Contains(point)) return false;
    // Places exactly `spacing` apart must pass, whatever the rounding.
    const double too_near = spacing_ * (1 - 1e-3);
    const auto bucket = buckets_.find(BucketOf(point));
    return bucket != buckets_.end() && std::ranges::any_of(bucket->second, [&](Point slot) {
             return Distance(slot, point) < too_near && std::abs(slot.z - point.z) < too_near;
           });
  }

 private:
  using Bucket = std::pair<int64_t, int64_t>;

  Bucket BucketOf(Point point) const {
    const Point scaled = (point - origin_) * (1 / spacing_);
    return {std::llrint(scaled.x), std::llrint(scaled.y)};
  }

  Point origin_;
  double spacing_;
  Box crowded_;
  absl::flat_hash_map<Bucket, absl::InlinedVector<Point, 4>> buckets_;
};

}  // namespace wend
