#include "service/storeys.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace wend {
namespace {

struct HeightBand {
  double area = 0;
  double moment = 0;  // Area times height.
};

std::vector<HeightBand> AreaByHeight(const World& mesh) {
  constexpr int kBands = 128;
  const Box bounds = mesh.bounds();
  const double span = std::max(bounds.max.z - bounds.min.z, 1e-9);
  std::vector<Zone> pieces;
  mesh.MakeSpace(*mesh.BodyOf({}, PathKind::kSmooth), nullptr)->Pieces(bounds, pieces);
  std::vector<HeightBand> bands(kBands + 1);
  for (const Zone& piece : pieces) {
    for (size_t i = 2; i < piece.core.size(); ++i) {
      const Point a = piece.core[0];
      const Point b = piece.core[i - 1];
      const Point c = piece.core[i];
      const double area = std::abs(Cross(b - a, c - a)) / 2;
      const double height = (a.z + b.z + c.z) / 3;
      const double share = std::clamp((height - bounds.min.z) / span, 0.0, 1.0);
      HeightBand& band = bands[std::lround(share * kBands)];
      band.area += area;
      band.moment += area * height;
    }
  }
  return bands;
}

}  // namespace

std::vector<double> StoreysOf(const World& mesh) {
  constexpr double kLeastShareOfLargest = 0.04;
  const Box bounds = mesh.bounds();
  const double least_gap = std::max(3 * mesh.default_radius(), (bounds.max.z - bounds.min.z) / 40);
  std::vector<HeightBand> bands = AreaByHeight(mesh);
  std::ranges::sort(bands, std::greater(), &HeightBand::area);
  std::vector<double> storeys;
  for (const HeightBand& band : bands) {
    if (band.area <= kLeastShareOfLargest * bands.front().area) break;
    const double height = band.moment / band.area;
    const auto near = [&](double storey) { return std::abs(storey - height) <= least_gap; };
    if (std::ranges::none_of(storeys, near)) storeys.push_back(height);
  }
  std::ranges::sort(storeys);
  return storeys;
}

}  // namespace wend
