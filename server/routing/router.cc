#include "routing/router.h"

#include <utility>

#include "routing/network/snapping.h"
#include "routing/query/finder.h"

namespace wend {
namespace {

std::shared_ptr<const Network> NetworkFor(const std::shared_ptr<const World>& world,
                                          const Body& body, const Router* previous) {
  // Once a door has closed and opened again, the index is exact again.
  if (auto same = previous != nullptr ? previous->shelf().NetworkLike(*world) : nullptr)
    return same;
  return std::make_shared<const Network>(world, body,
                                         previous != nullptr ? &previous->network() : nullptr);
}

// Indexes' routes are cached under their networks' serials, which never have the top bit.
uint64_t NewSeries() {
  static std::atomic<uint64_t> last = uint64_t{1} << 63;
  return ++last;
}

}  // namespace

Router::Router(std::shared_ptr<const World> world, const Body& body, const Router* previous,
               const Options& options, Routing& routing)
    : world_(std::move(world)),
      routing_(routing),
      history_(options.history),
      network_(NetworkFor(world_, body, previous)),
      opened_(previous != nullptr ? network_->OpenedSince(previous->network()) : std::nullopt),
      opening_log_(network_->serial()),
      series_(history_ == 0                                           ? 0
              : previous != nullptr && previous->history_ == history_ ? previous->series_
                                                                      : NewSeries()),
      shelf_(network_, previous != nullptr ? &previous->shelf_ : nullptr,
             !opened_ || !opened_->boxes.empty(), options.upkeep, routing.keeper()),
      uses_(previous != nullptr ? previous->uses_.load() : 0) {
  if (opened_ && cache() != nullptr && previous->series_ == series_) {
    opening_log_ = previous->opening_log_;
    opening_log_.Append(network_->serial(), opened_->boxes);
  }
}

std::optional<Spot> Router::Snap(Point point, std::optional<double> snap_distance) const {
  const SnappedEnd end = SnapEnd(space(), point, SnapDistance(snap_distance));
  return end.spots.empty() ? std::nullopt : std::optional(end.spots.front());
}

void Router::Find(const PathQuery& query, Job& job, Path& path) const {
  Finder(*this, job).Find(query, path);
}

std::unique_ptr<const Router> Router::Aside(std::shared_ptr<const World> edited) const {
  return std::make_unique<const Router>(std::move(edited), body(), this, Options{Upkeep::kBorrowed},
                                        routing_);
}

const Router& Router::Lenient() const {
  return *lenient_.Get([this] {
    Body lenient = body();
    std::erase_if(lenient.own_costs, [](const auto& own) { return own.second == kInfinity; });
    return std::make_unique<const Router>(world_, lenient, nullptr, Options{}, routing_);
  });
}

}  // namespace wend
