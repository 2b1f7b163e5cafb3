#include "worlds/mesh/corridor.h"

#include <algorithm>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "geometry/funnel.h"
#include "worlds/mesh/frame.h"

namespace wend::mesh {
namespace {

// A tight string between two points.
struct String {
  absl::InlinedVector<Bend, 6> bends;
  double length = 0;
};

// The point of `portal` through which the way from `from` to `to` costs least.
Lattice Refract(Lattice from, double before, const Portal& portal, double after, Lattice to) {
  const Point along = AsPoint(portal.left - portal.right);
  const auto place = [&](Lattice p) {
    const Point offset = AsPoint(p - portal.right);
    return Point{Dot(along, offset), Cross(along, offset)} * (1 / Dot(along, along));
  };
  const Point a = place(from);
  const Point b = place(to);
  const auto pull = [](Point end, double share) {
    return (share - end.x) / std::max(Distance(end, {share, 0}), 1e-12);
  };
  double low = std::clamp(std::min(a.x, b.x), 0., 1.);
  double high = std::clamp(std::max(a.x, b.x), 0., 1.);
  const auto slope = [&](double share) { return before * pull(a, share) + after * pull(b, share); };
  if (slope(low) >= 0) high = low;
  if (slope(high) <= 0) low = high;
  while (high - low > 1e-4) {
    const double middle = (low + high) / 2;
    (slope(middle) > 0 ? high : low) = middle;
  }
  return Rounded(AsPoint(portal.right) + along * ((low + high) / 2));
}

class Straightener {
 public:
  Straightener(Lattice start, double first_cost, std::span<const Crossing> corridor, Lattice goal)
      : corridor_(corridor) {
    pins_.push_back({0, start, first_cost});
    for (uint32_t i = 0; i < corridor.size(); ++i) {
      if (corridor[i].cost != pins_.back().cost)
        pins_.push_back({i + 1, corridor[i].at, corridor[i].cost});
    }
    pins_.push_back({static_cast<uint32_t>(corridor.size() + 1), goal, 0});
  }

  std::vector<Bend> Run() && {
    const double rough = PullAll(pins_);
    if (pins_.size() > 2) {
      std::vector<Pin> tight = TightPins();
      if (PullAll(tight) < rough) pins_ = std::move(tight);
    }
    constexpr int kRounds = 4;
    double gain = kInfinity;
    for (int round = 0; round < kRounds && gain > 1e-3 * rough; ++round) {
      gain = 0;
      for (size_t i = 1; i + 1 < pins_.size(); ++i) gain += Slide(i);
    }
    std::vector<Bend> bends;
    for (size_t i = 0; i + 1 < pins_.size(); ++i) {
      if (i > 0) bends.push_back({pins_[i].passed - 1, pins_[i].at});
      bends.append_range(pins_[i].onward.bends);
    }
    return bends;
  }

 private:
  // An end, or a crossing where the cost changes.
  struct Pin {
    uint32_t passed;  // How many portals lie behind it, its own included.
    Lattice at;
    double cost;    // Up to the next pin,
    String onward;  // along this.
  };

  String Pull(Lattice from, uint32_t first, Lattice to, uint32_t last) const {
    String string;
    const auto portal_at = [this](uint32_t i) -> const Portal& { return corridor_[i].portal; };
    PullTight(from, to, first, last, portal_at, [&](uint32_t crossing, Lattice at) {
      string.bends.push_back({crossing, at});
      string.length += Length(AsPoint(at - std::exchange(from, at)));
    });
    string.length += Length(AsPoint(to - from));
    return string;
  }

  double PullAll(std::vector<Pin>& pins) const {
    double cost = 0;
    for (size_t i = 0; i + 1 < pins.size(); ++i) {
      pins[i].onward = Pull(pins[i].at, pins[i].passed, pins[i + 1].at, pins[i + 1].passed - 1);
      cost += pins[i].cost * pins[i].onward.length;
    }
    return cost;
  }

  // The pins where one string through the whole corridor crosses their portals.
  std::vector<Pin> TightPins() const {
    const auto last = static_cast<uint32_t>(corridor_.size());
    String whole = Pull(pins_.front().at, 0, pins_.back().at, last);
    whole.bends.push_back({last, pins_.back().at});
    std::vector<Pin> pins = pins_;
    Lattice from = pins.front().at;
    const Bend* next = whole.bends.data();
    for (Pin& pin : std::span(pins).subspan(1, pins.size() - 2)) {
      while (next->crossing + 1 < pin.passed) from = (next++)->at;
      pin.at = Refract(from, 1, corridor_[pin.passed - 1].portal, 1, next->at);
    }
    return pins;
  }

  // Moves a pin if that saves anything, and returns how much.
  double Slide(size_t i) {
    Pin& before = pins_[i - 1];
    Pin& pin = pins_[i];
    const Pin& after = pins_[i + 1];
    const Lattice at =
        Refract(before.onward.bends.empty() ? before.at : before.onward.bends.back().at,
                before.cost, corridor_[pin.passed - 1].portal, pin.cost,
                pin.onward.bends.empty() ? after.at : pin.onward.bends.front().at);
    if (at == pin.at) return 0;
    String in = Pull(before.at, before.passed, at, pin.passed - 1);
    String out = Pull(at, pin.passed, after.at, after.passed - 1);
    const double gain = before.cost * (before.onward.length - in.length) +
                        pin.cost * (pin.onward.length - out.length);
    if (gain <= 0) return 0;
    pin.at = at;
    before.onward = std::move(in);
    pin.onward = std::move(out);
    return gain;
  }

  std::span<const Crossing> corridor_;
  std::vector<Pin> pins_;
};

}  // namespace

std::vector<Bend> Straighten(Lattice start, double first_cost, std::span<const Crossing> corridor,
                             Lattice goal) {
  return Straightener(start, first_cost, corridor, goal).Run();
}

}  // namespace wend::mesh
