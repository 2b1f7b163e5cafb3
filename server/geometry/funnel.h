#pragma once

#include <cstdint>

namespace wend {

// Pulls a string tight from `from` to `to`, through the portals numbered from `first` up to `last`,
// by the funnel algorithm (Lee and Preparata, 1984). The space between two portals is convex, so
// the string bends only at the end of one, and does so where the next lies wholly to one side of
// the view through those before.
//
// portal_at(number) has a `right` and a `left` end, as seen on the way through. Calls
// bend(number of the portal, its end) for each bend, in order. `P` is Point or Lattice.
template <typename P, typename PortalAt, typename OnBend>
void PullTight(P from, P to, uint32_t first, uint32_t last, const PortalAt& portal_at,
               const OnBend& bend) {
  struct End {
    uint32_t portal;
    P at;
  };
  P apex = from;
  End right = {first, apex};
  End left = right;
  // The goal counts as a last portal of no width. A portal that the apex stands on hides nothing.
  for (uint32_t i = first; i <= last; ++i) {
    const End next_right = {i, i < last ? portal_at(i).right : to};
    const End next_left = {i, i < last ? portal_at(i).left : to};
    const P r = next_right.at - apex;
    const P l = next_left.at - apex;
    const bool fresh = right.at == apex;
    if (fresh && Cross(r, l) <= 0 && Dot(r, l) <= 0) continue;
    const End* corner = nullptr;
    if (!fresh && Cross(left.at - apex, r) > 0 && Cross(right.at - apex, r) >= 0) corner = &left;
    if (!fresh && Cross(l, right.at - apex) > 0 && Cross(l, left.at - apex) >= 0) {
      const auto reach = [&](const End& end) { return Dot(end.at - apex, end.at - apex); };
      if (corner == nullptr || reach(right) < reach(left)) corner = &right;
    }
    if (corner == nullptr) {
      if (fresh || Cross(right.at - apex, r) >= 0) right = next_right;
      if (fresh || Cross(l, left.at - apex) >= 0) left = next_left;
      continue;
    }
    right = left = End(*corner);
    apex = right.at;
    i = right.portal;
    bend(i, apex);
  }
}

}  // namespace wend
