#pragma once

#include <memory>
#include <span>

#include "geometry/box.h"
#include "routing/index/index.h"
#include "routing/network/closings.h"
#include "routing/network/network.h"
#include "runtime/lazy.h"

namespace wend {

class Openings;

// How a network differs from the one that an index was built for. Thread-safe.
class Difference {
 public:
  // What versions with the same ground and ports have in common.
  struct Shared;

  // Null if the two cannot be compared, or so much has opened that the index is of no use. `now`
  // must outlive the result. `shared` may be null, or else comes from a difference from any index.
  // If `repeatable`, no answer depends on how many queries came before.
  static std::shared_ptr<const Difference> Find(const Network& now, const Index& index,
                                                std::shared_ptr<Shared> shared, bool repeatable);

  // A route that stays out of these costs at least what the index says,
  std::span<const Box> opened() const { return opened_.boxes; }

  // and one that stays out of these costs no more, unless a link is gone.
  const Closings& Closed(const Network& old) const;

  // Null if nothing has opened, if the openings cannot be listed, or if too few queries have asked
  // yet to pay for that.
  const Openings* OpeningsFor(IndexProbe& probe) const;

  const std::shared_ptr<Shared>& shared() const { return shared_; }

 private:
  Difference(const Network& now, Opened opened, std::shared_ptr<Shared> shared, bool repeatable);

  const Network& now_;
  Opened opened_;
  std::shared_ptr<Shared> shared_;  // Null if nothing has opened.
  bool repeatable_;
  Lazy<Closings> closed_;
};

}  // namespace wend
