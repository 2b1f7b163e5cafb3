#include "routing/repair/difference.h"

#include <atomic>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "routing/repair/openings.h"

namespace wend {

struct Difference::Shared {
  explicit Shared(uint64_t serial) : old_serial(serial) {}

  const uint64_t old_serial;
  std::atomic<size_t> queries = 0;  // That have asked for the openings.
  Lazy<std::unique_ptr<const Openings>> openings;
};

std::shared_ptr<const Difference> Difference::Find(const Network& now, const Index& index,
                                                   std::shared_ptr<Shared> shared,
                                                   bool repeatable) {
  // With more, an old index bounds too little to pay for asking it. Labels can take more links.
  constexpr size_t kMostOpenings = 64;
  std::optional<Opened> opened = now.OpenedSince(index.network());
  if (!opened || opened->ground().size() > kMostOpenings ||
      opened->boxes.size() > (index.has_labels() ? Openings::kMostMouths : kMostOpenings)) {
    return nullptr;
  }
  if (opened->boxes.empty()) {
    shared = nullptr;
  } else if (shared == nullptr || shared->old_serial != index.network().serial()) {
    shared = std::make_shared<Shared>(index.network().serial());
  }
  return std::shared_ptr<const Difference>(
      new Difference(now, *std::move(opened), std::move(shared), repeatable));
}

Difference::Difference(const Network& now, Opened opened, std::shared_ptr<Shared> shared,
                       bool repeatable)
    : now_(now), opened_(std::move(opened)), shared_(std::move(shared)), repeatable_(repeatable) {}

const Closings& Difference::Closed(const Network& old) const {
  return closed_.Get([&] {
    std::vector<Box> boxes;
    if (!old.world().OpenedSince(now_.world(), now_.body(), boxes)) boxes = {old.world().bounds()};
    for (Box& box : boxes) box = box.Grown(now_.space().tolerance());
    return Closings(std::move(boxes), now_.body().kind);
  });
}

const Openings* Difference::OpeningsFor(IndexProbe& probe) const {
  if (shared_ == nullptr || !probe.index().has_labels()) return nullptr;
  // Listing them costs about as much as this many searches.
  const size_t price = 2 + opened_.ground().size() / 2 + opened_.ports.size() / 64;
  if (!repeatable_ && shared_->queries < price) {
    if (++shared_->queries < price) return nullptr;
  }
  return shared_->openings.Get([&] { return Openings::Find(now_, opened_, probe); }).get();
}

}  // namespace wend
