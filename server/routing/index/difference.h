#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "geometry/box.h"
#include "routing/index/index.h"
#include "routing/index/openings.h"
#include "routing/network/closings.h"
#include "routing/network/network.h"
#include "runtime/lazy.h"

namespace wend {

// How a network differs from the one that an index was built for. Thread-safe.
class Difference {
 public:
  // Holds the graph of the openings, once a query has needed it.
  using SharedOpenings = std::shared_ptr<const Lazy<std::unique_ptr<const Openings>>>;

  // `opened` is now.OpenedSince(the old one). `openings` may be those of a version in which the
  // same had opened, or null.
  Difference(const Network& now, Opened opened, SharedOpenings openings)
      : now_(now), opened_(std::move(opened)), openings_(std::move(openings)) {
    if (openings_ == nullptr && !opened_.boxes.empty()) {
      openings_ = std::make_shared<SharedOpenings::element_type>();
    }
  }

  // A route that stays out of these costs at least what the index says,
  std::span<const Box> opened() const { return opened_.boxes; }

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

  // Null if nothing has opened, or if only straight lines can bound the ways through it.
  const Openings* OpeningsFor(IndexProbe& probe) const {
    if (openings_ == nullptr || !probe.index().has_labels()) return nullptr;
    return openings_->Get([&] { return Openings::Find(now_, opened_, probe); }).get();
  }
  const SharedOpenings& shared_openings() const { return openings_; }

 private:
  const Network& now_;
  Opened opened_;
  SharedOpenings openings_;
  Lazy<Closings> closed_;
};

}  // namespace wend
