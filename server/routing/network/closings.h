#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "geometry/box.h"
#include "worlds/mover.h"

namespace wend {

// Boxes round all that has closed in a world, and a quick way to those near a hop.
//
// Each axis is cut into strips. For each strip one bit set holds the boxes that start by its end,
// and another those that end after its start. Four of those, intersected, are the boxes that may
// overlap a query. Immutable.
class Closings {
 public:
  Closings(std::vector<Box> boxes, PathKind kind);

  size_t size() const { return boxes_.size(); }
  const Box& operator[](size_t number) const { return boxes_[number]; }

  // Whether a hop between the points may touch any. If not, it costs what it did.
  bool Touch(Point from, Point to) const {
    return Any(Box::Spanning(from, to),
               [&](size_t box) { return !straight_ || boxes_[box].Meets(from, to); });
  }

  // Whether `accept` takes the number of any that overlaps `query`.
  template <typename Accept>
  bool Any(const Box& query, const Accept& accept) const {
    const uint64_t* const left = SetAt(kEndsAfterX, StripOf(query.min).x);
    const uint64_t* const right = SetAt(kStartsByX, StripOf(query.max).x);
    const uint64_t* const top = SetAt(kEndsAfterY, StripOf(query.min).y);
    const uint64_t* const bottom = SetAt(kStartsByY, StripOf(query.max).y);
    for (size_t word = 0; word < words_; ++word) {
      for (uint64_t near = left[word] & right[word] & top[word] & bottom[word]; near != 0;
           near &= near - 1) {
        const size_t box = word * 64 + std::countr_zero(near);
        if (boxes_[box].Overlaps(query) && accept(box)) return true;
      }
    }
    return false;
  }

 private:
  static constexpr int kStrips = 64;
  enum Side : uint8_t { kStartsByX, kStartsByY, kEndsAfterX, kEndsAfterY, kSides };

  struct Strips {
    int x;
    int y;
  };

  Strips StripOf(Point point) const {
    const auto strip = [](double at) { return static_cast<int>(std::clamp(at, 0., kStrips - 1.)); };
    return {strip((point.x - origin_.x) * scale_.x), strip((point.y - origin_.y) * scale_.y)};
  }
  size_t PlaceOf(Side side, int strip) const { return (side * kStrips + strip) * words_; }
  const uint64_t* SetAt(Side side, int strip) const { return sets_.data() + PlaceOf(side, strip); }

  std::vector<Box> boxes_;
  bool straight_;  // Whether a hop is a straight line, or only stays within its ends' bounds.
  size_t words_;   // In a set.
  Point origin_;
  Point scale_;  // Strips to a world unit.
  std::vector<uint64_t> sets_;
};

}  // namespace wend
