#pragma once

#include <span>
#include <utility>
#include <vector>

#include "geometry/box.h"
#include "routing/network/closings.h"
#include "routing/network/network.h"
#include "runtime/lazy.h"

namespace wend {

// How a network differs from the one that an index was built for. Thread-safe.
class Difference {
 public:
  // `opened` is now.OpenedSince(the old one).
  Difference(const Network& now, std::vector<Box> opened) : now_(now), opened_(std::move(opened)) {}

  // A route that stays out of these costs at least what the index says,
  std::span<const Box> opened() const { return opened_; }

  // and one that stays out of these costs no more, unless a link is gone.
  const Closings& Closed(const Network& old) const {
    return closed_.Get([&] {
      std::vector<Box> boxes;
      if (!old.world().OpenedSince(now_.world(), now_.body(), boxes))
        boxes = {old.world().bounds()};
      for (Box& box : boxes) box = box.Grown(now_.space().tolerance());
      return Closings(std::move(boxes), now_.body().kind);
    });
  }

 private:
  const Network& now_;
  std::vector<Box> opened_;
  Lazy<Closings> closed_;
};

}  // namespace wend
