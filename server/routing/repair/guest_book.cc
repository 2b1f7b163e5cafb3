#include "routing/repair/guest_book.h"

#include <algorithm>
#include <utility>

namespace wend {

void GuestBook::TurnTo(const Network& now) {
  constexpr size_t kMostBytes = size_t{4} << 20;
  const bool same = std::exchange(serial_, now.serial()) == now.serial();
  if (bytes_ <= kMostBytes && (same || now.space().ids_fix_shapes())) return;
  lodgings_.clear();
  bytes_ = 0;
}

const Lodging& GuestBook::Lodge(const Network& now, const Index& index, IndexProbe& probe,
                                NodeId node, const Spot& old_spot) {
  const auto [place, is_new] = lodgings_.try_emplace(node);
  Lodging& lodging = place->second;
  if (!is_new) return lodging;

  const Network& old = index.network();
  for (const Arc& arc : probe.Attach(old_spot, Direction::kOut)) {
    const NodeId head = index.graph().numbering.NodeAt(arc.head);
    const Point point = old.PointOf(head);
    if (!now.space().MayBeTangent(node, point)) continue;
    Lodging::Lead& lead = lodging.leads.emplace_back(Lodging::Lead{arc});
    if (IsPort(head)) continue;
    lead.out = now.space().BearingOf(node, point);
    lead.back = old.space().BearingOf(head, old_spot.point);
  }
  lodging.label = probe.LabelOf(old_spot);
  bytes_ += sizeof(*place) + lodging.leads.capacity() * sizeof(Lodging::Lead) +
            lodging.label.capacity() * sizeof(HubEntry);
  return lodging;
}

}  // namespace wend
