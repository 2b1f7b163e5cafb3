#include "routing/network/closings.h"

#include <algorithm>
#include <utility>

namespace wend {

Closings::Closings(std::vector<Box> boxes, PathKind kind)
    : boxes_(std::move(boxes)),
      straight_(kind == PathKind::kSmooth),
      words_((boxes_.size() + 63) / 64),
      sets_(PlaceOf(kSides, 0)) {
  if (boxes_.empty()) return;
  Box bounds;
  for (const Box& box : boxes_) bounds.Include(box);
  const auto scale_for = [](double length) { return length > 0 ? kStrips / length : 0; };
  origin_ = bounds.min;
  scale_ = {scale_for(bounds.max.x - bounds.min.x), scale_for(bounds.max.y - bounds.min.y)};

  for (size_t number = 0; number < boxes_.size(); ++number) {
    const auto mark = [&](Side side, int first, int last) {
      for (int strip = first; strip <= last; ++strip) {
        sets_[PlaceOf(side, strip) + number / 64] |= uint64_t{1} << number % 64;
      }
    };
    const Strips start = StripOf(boxes_[number].min);
    const Strips end = StripOf(boxes_[number].max);
    mark(kStartsByX, start.x, kStrips - 1);
    mark(kStartsByY, start.y, kStrips - 1);
    mark(kEndsAfterX, 0, end.x);
    mark(kEndsAfterY, 0, end.y);
  }
}

}  // namespace wend
