#include "worlds/corner_graph.h"

#include <algorithm>

namespace wend {
namespace {

// The direction that lies `share` of the way from along `hugged` to straight away from `other`.
Lattice Between(Lattice hugged, Lattice other, double share) {
  const double x = (1 - share) * hugged.x - share * other.x;
  const double y = (1 - share) * hugged.y - share * other.y;
  const double scale = (1 << 30) / std::max(std::abs(x), std::abs(y));
  return {static_cast<int32_t>(x * scale), static_cast<int32_t>(y * scale)};
}

}  // namespace

absl::InlinedVector<Cone, 2> TautCones(const Corner& corner, float lean) {
  const Cone along_first = {-corner.second_face, corner.first_face};
  const Cone along_second = {corner.second_face, -corner.first_face};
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
