#include "worlds/corner_graph.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace wend {
namespace {

// The same direction, too long to be the way to any corner: a sweep takes a corner at the very edge
// of its cone to have been seen already.
Lattice Stretched(Lattice direction) {
  return direction * (INT32_MAX / std::max(std::abs(direction.x), std::abs(direction.y)));
}

// The direction that lies `share` of the way from along `hugged` to straight away from `other`.
Lattice Between(Lattice hugged, Lattice other, double share) {
  const double along = (1 - share) / Corner::Extent(hugged);
  const double away = share / Corner::Extent(other);
  const double x = along * hugged.x - away * other.x;
  const double y = along * hugged.y - away * other.y;
  const double scale = (3 << 29) / std::max(std::abs(x), std::abs(y));
  return {static_cast<int32_t>(x * scale), static_cast<int32_t>(y * scale)};
}

}  // namespace

absl::InlinedVector<Cone, 2> TautCones(const Corner& corner, float lean) {
  if (corner.first_face == Lattice{}) return {kAllRound.begin(), kAllRound.end()};
  const Lattice first = Stretched(corner.first_face);
  const Lattice second = Stretched(corner.second_face);
  const Cone along_first = {-second, first};
  const Cone along_second = {second, -first};
  if (lean == 0) return {along_first, along_second};
  const Cone whole = lean < 0 ? along_second : along_first;
  const double share = 1 - std::abs(lean) + kLeanSlack;
  if (share >= 1) return {whole};
  const Cone taut = lean < 0
                        ? Cone{whole.right, Between(corner.second_face, corner.first_face, share)}
                        : Cone{Between(corner.first_face, corner.second_face, share), whole.left};
  return {Cross(taut.right, taut.left) > 0 ? taut : whole};
}

}  // namespace wend
