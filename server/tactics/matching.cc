#include "tactics/matching.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "geometry/point.h"

namespace wend {
namespace {

constexpr uint32_t kUnowned = std::numeric_limits<uint32_t>::max();
constexpr float kBidStep = 5e-7F;
constexpr size_t kColumnsPerTurn = 400'000;

// How many numbers to skip so that vectors do not straddle cache lines.
size_t ToCacheLine(const float* numbers) {
  return -(reinterpret_cast<uintptr_t>(numbers) / sizeof(float)) % kRelaxBlock;
}

}  // namespace

Matching::Matching(size_t size, size_t kinds)
    : rows_(size),
      kinds_(kinds),
      stride_((size + kRelaxBlock - 1) / kRelaxBlock * kRelaxBlock),
      numbers_((4 + kinds) * stride_ + kRelaxBlock),
      start_(ToCacheLine(numbers_.data())),
      via_(stride_) {
  for (size_t padding = size; padding < stride_; ++padding) price(padding) = kFloatInfinity;
}

std::vector<uint32_t> Matching::Solve(Job& job) {
  owners_.assign(size(), kUnowned);
  // Rows that are neighbours are often alike. Taking them far apart, in strides of the golden
  // ratio, leaves free columns everywhere until the end, which keeps the searches short.
  size_t stride = size() * 618 / 1000;
  while (std::gcd(stride, size()) > 1) ++stride;
  for (size_t i = 0; i < size(); ++i) {
    if (!Augment(i * stride % size(), job)) return {};
  }
  return owners_;
}

// Dijkstra's search from `root` to the nearest column without an owner.
bool Matching::Augment(uint32_t root, Job& job) {
  float* const distance = &price(0) + stride_;
  const ColumnScan scan = {stride_, &x(0), &y(0), &price(0), distance, via_.data()};
  std::fill_n(distance, stride_, kFloatInfinity);
  visits_.assign(1, {.row = root});
  for (float offset = 0; visits_.back().row != kUnowned;) {
    const Row& from = rows_[visits_.back().row];
    const auto via = static_cast<int32_t>(visits_.size() - 1);
    const auto column =
        static_cast<uint32_t>(Relax({from.a, from.b, &extra(from.kind, 0)}, offset, via, scan));
    const uint32_t owner = owners_[column];
    visits_.push_back({column, owner, distance[column], price(column)});
    if (owner != kUnowned) {
      offset = distance[column] - (Cost(rows_[owner], column) + price(column)) + kBidStep;
    }
    distance[column] = price(column) = kFloatInfinity;
    if (scanned_ += stride_; scanned_ > kColumnsPerTurn) {
      scanned_ = 0;
      if (!job.Continue()) return false;
    }
  }

  const float length = visits_.back().distance;
  visits_.back().price += kBidStep;
  for (size_t i = 1; i < visits_.size(); ++i) {
    price(visits_[i].column) = visits_[i].price + (length - visits_[i].distance);
  }
  for (size_t i = visits_.size() - 1; i != 0;) {
    const uint32_t column = visits_[i].column;
    i = via_[column];
    owners_[column] = visits_[i].row;
  }
  return true;
}

}  // namespace wend
