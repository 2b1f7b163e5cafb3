#include "routing/index/patch_labels.h"

#include <algorithm>
#include <numeric>

namespace wend {
namespace {

// Whether the patches so far show that all will not fit. The first ones lie in one corner of the
// map, so they must be many, and far too large.
bool WillOutgrow(const Budget& budget, size_t bytes, uint32_t done, uint32_t total) {
  return done >= std::max(total / 128, 256U) && bytes / done * total / 2 > budget.bytes();
}

}  // namespace

class PatchLabels::Builder {
 public:
  Builder(const Numbering& numbering, const HubLabels& labels, PatchCutter& cutter,
          PatchLabels& made)
      : numbering_(numbering),
        labels_(labels),
        cutter_(cutter),
        made_(made),
        counts_(numbering.size()),
        kept_(numbering.size()),
        planes_(numbering.size()),
        bits_(BitsOfHubs(labels, numbering.size())) {}

  // Returns the work that it took, or nothing if the patch has too many gates.
  std::optional<uint64_t> AddPatch() {
    const std::span<const Hop> gates = cutter_.Open();
    if (gates.size() > HubEntry::kMostGates) return std::nullopt;
    const size_t first_gate = made_.gate_nodes_.size();
    for (const Hop& gate : gates) made_.gate_nodes_.push_back(numbering_.NumberOf(gate.node));
    made_.first_gate_.push_back(static_cast<uint32_t>(made_.gate_nodes_.size()));
    nodes_ = std::span(made_.gate_nodes_).subspan(first_gate);
    uint64_t work = 1024;
    const std::span<const Labels> sides = labels_.sides();
    for (size_t side = 0; side < sides.size(); ++side) {
      Collect(sides[side], gates);
      Keep(sides[sides.size() - 1 - side]);
      Store(sides[side]);
      work += 32 * offers_.size();
    }
    return work;
  }

 private:
  // Each hub's bit in a set of hubs. Most labels have the top hubs, and the others that a label has
  // lie near each other, as nodes with near numbers do. So a set has few words.
  static std::vector<uint32_t> BitsOfHubs(const HubLabels& labels, uint32_t count) {
    constexpr uint32_t kTopHubs = 128;
    std::vector<uint32_t> hubs(count);
    std::ranges::iota(hubs, 0);
    std::ranges::sort(hubs.begin() + std::min(kTopHubs, count), hubs.end(), {},
                      [&](uint32_t hub) { return labels.NodeOf(hub); });
    std::vector<uint32_t> bits(count);
    for (uint32_t bit = 0; bit < count; ++bit) bits[hubs[bit]] = bit;
    return bits;
  }

  // Sorts the gates' entries by hub, by counting, and leaves counts_[hub] at the end of its run.
  void Collect(const Labels& side, std::span<const Hop> gates) {
    hubs_.clear();
    lists_.clear();
    for (size_t gate = 0; gate < gates.size(); ++gate) {
      for (const HubEntry entry : lists_.emplace_back(side.Of(nodes_[gate], gates[gate].lean))) {
        if (counts_[entry.hub()]++ == 0) hubs_.push_back(entry.hub());
      }
    }
    std::ranges::sort(hubs_);
    uint32_t total = 0;
    for (const uint32_t hub : hubs_) total += std::exchange(counts_[hub], total);
    offers_.resize(total);
    for (uint32_t gate = 0; gate < gates.size(); ++gate) {
      for (const HubEntry entry : lists_[gate]) {
        offers_[counts_[entry.hub()]++] = {entry.hub(), entry.distance(), gate};
      }
    }
  }

  // Prunes as the labels themselves were pruned, the most important hubs first.
  void Keep(const Labels& onward) {
    uint32_t first = 0;
    for (const uint32_t hub : hubs_) {
      const uint32_t end = std::exchange(counts_[hub], 0);
      const std::span<HubEntry> offers(offers_.data() + first, end - first);
      const auto [kept, plane] = cutter_.Thin(offers, RivalsFor(onward.Of(labels_.NodeOf(hub))));
      kept_[hub] = offers.first(kept);
      planes_[hub] = plane;
      first = end;
    }
  }

  // Moves what was kept into a label.
  void Store(const Labels& side) {
    std::erase_if(hubs_, [this](uint32_t hub) { return kept_[hub].empty(); });
    std::ranges::sort(hubs_, {}, [this](uint32_t hub) { return bits_[hub]; });
    std::vector<HubWord>& words = made_.words_;
    for (const uint32_t hub : hubs_) {
      const uint32_t number = bits_[hub] / HubWord::kBits;
      if (words.size() == made_.first_word_.back() || words.back().number != number) {
        words.push_back({0, number, static_cast<uint32_t>(made_.hubs_.size())});
      }
      words.back().bits |= uint64_t{1} << bits_[hub] % HubWord::kBits;
      made_.hubs_.push_back({planes_[hub], static_cast<uint32_t>(made_.entries_.size())});
      for (const HubEntry entry : std::exchange(kept_[hub], {})) {
        made_.entries_.push_back(entry);
        made_.tree_places_.push_back(side.PlaceOf(nodes_[entry.gate()], hub));
      }
    }
    made_.first_word_.push_back(static_cast<uint32_t>(words.size()));
    made_.first_entry_.push_back(static_cast<uint32_t>(made_.entries_.size()));
  }

  // For each gate, its best way to a hub with this label through the entries kept so far.
  std::span<const HubEntry> RivalsFor(std::span<const HubEntry> label) {
    rivals_.clear();
    for (const HubEntry onward : label) {
      for (const HubEntry kept : kept_[onward.hub()]) {
        if (through_[kept.gate()] == kFloatInfinity) rivals_.push_back(kept);
        through_[kept.gate()] =
            std::min(through_[kept.gate()], kept.distance() + onward.distance());
      }
    }
    for (HubEntry& rival : rivals_) {
      rival = {0, std::exchange(through_[rival.gate()], kFloatInfinity), rival.gate()};
    }
    return rivals_;
  }

  const Numbering& numbering_;
  const HubLabels& labels_;
  PatchCutter& cutter_;
  PatchLabels& made_;
  std::vector<uint32_t> counts_;  // By hub.
  std::vector<uint32_t> hubs_;
  std::vector<std::span<const HubEntry>> lists_;
  std::vector<HubEntry> offers_;
  std::span<const uint32_t> nodes_;              // By gate.
  std::vector<std::span<const HubEntry>> kept_;  // These three are by hub.
  std::vector<LowerPlane> planes_;
  std::vector<uint32_t> bits_;
  std::vector<float> through_ = std::vector(HubEntry::kMostGates, kFloatInfinity);
  std::vector<HubEntry> rivals_;
};

std::optional<PatchLabels> PatchLabels::Build(const Network& network, const Numbering& numbering,
                                              const HubLabels& labels, Budget& budget) {
  const std::vector<Guest> guests(network.ports().all().begin(), network.ports().all().end());
  const std::unique_ptr<PatchCutter> cutter = network.space().CutPatches(guests, budget);
  if (cutter == nullptr) return std::nullopt;
  PatchLabels made;
  made.sides_ = labels.sides().size();
  Builder builder(numbering, labels, *cutter, made);
  for (uint32_t patch = 0; patch < cutter->size(); ++patch) {
    const std::optional<uint64_t> work = builder.AddPatch();
    if (!work || !budget.Spend(*work) || labels.bytes() + made.bytes() > budget.bytes() ||
        WillOutgrow(budget, made.bytes(), patch + 1, cutter->size())) {
      return std::nullopt;
    }
  }
  made.patches_ = cutter->Finish();
  made.hubs_.push_back({{}, static_cast<uint32_t>(made.entries_.size())});
  made.words_.shrink_to_fit();
  made.hubs_.shrink_to_fit();
  made.entries_.shrink_to_fit();
  made.tree_places_.shrink_to_fit();
  made.gate_nodes_.shrink_to_fit();
  if (labels.bytes() + made.bytes() > budget.bytes()) return std::nullopt;
  return made;
}

size_t PatchLabels::bytes() const {
  const auto bytes_of = [](const auto&... lists) { return (std::span(lists).size_bytes() + ...); };
  return (patches_ != nullptr ? patches_->bytes() : 0) + bytes_of(first_word_, first_entry_, words_,
                                                                  hubs_, entries_, tree_places_,
                                                                  first_gate_, gate_nodes_);
}

HubBundle PatchLabels::Price(const Spot& spot, Direction direction, float* costs) const {
  const PatchPoint point = patches_->Locate(spot);
  patches_->Price(point, costs);
  const size_t label = LabelOf(point.patch, direction);
  const uint32_t* const nodes = gate_nodes_.data();
  return {{entries_.data() + first_entry_[label], entries_.data() + first_entry_[label + 1]},
          costs,
          {nodes + first_gate_[point.patch], nodes + first_gate_[point.patch + 1]}};
}

}  // namespace wend
