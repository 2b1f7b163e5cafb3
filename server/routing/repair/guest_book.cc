#include "routing/repair/guest_book.h"

namespace wend {

void GuestBook::MakeRoom() {
  constexpr size_t kMostBytes = size_t{4} << 20;
  if (bytes_ <= kMostBytes) return;
  lodgings_.clear();
  bytes_ = 0;
}

const Lodging& GuestBook::Lodge(const Network& now, IndexProbe& probe, NodeId node,
                                const Spot& old_spot) {
  const Index& index = probe.index();
  const Network& old = index.network();
  const uint64_t version = now.space().ids_fix_shapes() ? 0 : now.serial();
  const auto [place, is_new] = lodgings_.try_emplace({old.serial(), version, node});
  Lodging& lodging = place->second;
  if (!is_new) return lodging;

  for (const Arc& arc : probe.Attach(old_spot, Direction::kOut)) {
    const NodeId head = index.graph().numbering.NodeAt(arc.head);
    const Point point = old.PointOf(head);
    // A port that has snapped can lie a hair off its point, on the other side of a tangent.
    if (IsPort(head)) {
      lodging.leads.push_back({arc});
    } else if (now.space().MayBeTangent(node, point)) {
      lodging.leads.push_back(
          {arc, now.space().BearingOf(node, point), old.space().BearingOf(head, old_spot.point)});
    }
  }
  const std::span<const HubEntry> label = probe.LabelOf(old_spot, Direction::kOut);
  lodging.label.assign(label.begin(), label.end());
  bytes_ += sizeof(*place) + lodging.leads.capacity() * sizeof(Lodging::Lead) +
            lodging.label.capacity() * sizeof(HubEntry);
  return lodging;
}

}  // namespace wend
