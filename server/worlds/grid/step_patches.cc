#include "worlds/grid/step_patches.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <limits>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace wend {
namespace {

constexpr int kBlockSide = 8;
constexpr int kBlockCells = kBlockSide * kBlockSide;
constexpr float kUnattached = std::numeric_limits<float>::infinity();

using BlockCosts = std::array<float, kBlockCells>;

int BitInBlock(Cell cell) { return cell.y % kBlockSide * kBlockSide + cell.x % kBlockSide; }
int BlocksAlong(int cells) { return (cells + kBlockSide - 1) / kBlockSide; }

class StepPatches final : public Patches {
 public:
  struct Gate {
    uint64_t cells;  // That attach to it.
    Cell at;
  };

  uint32_t size() const override { return static_cast<uint32_t>(first_gate.size() - 1); }
  size_t bytes() const override {
    return first_gate.size() * sizeof(uint32_t) + gates.size() * sizeof(Gate);
  }

  uint32_t PatchOf(const Spot& spot) const override {
    const Cell cell = CellOf(spot.at);
    return cell.y / kBlockSide * columns + cell.x / kBlockSide;
  }

  void Price(uint32_t patch, const Spot& spot, float* costs) const override {
    const Cell cell = CellOf(spot.at);
    const int bit = BitInBlock(cell);
    constexpr std::array kPenalty = {kUnattached, 0.F};
    for (uint32_t i = first_gate[patch]; i < first_gate[patch + 1]; ++i) {
      const int across = std::abs(gates[i].at.x - cell.x);
      const int down = std::abs(gates[i].at.y - cell.y);
      *costs++ = straight * static_cast<float>(std::max(across, down)) +
                 aside * static_cast<float>(std::min(across, down)) +
                 kPenalty[gates[i].cells >> bit & 1];
    }
  }

  int columns = 0;
  float straight = 0;  // The cost of a step,
  float aside = 0;     // and what going one cell aside as well adds.
  std::vector<uint32_t> first_gate = {0};
  std::vector<Gate> gates;
};

class StepCutter final : public PatchCutter {
 public:
  StepCutter(const GridSpace& space, std::span<const Guest> guests)
      : space_(space), made_(std::make_unique<StepPatches>()) {
    const double size = space.footing().frame().cell_size;
    made_->columns = BlocksAlong(space.footing().tiling().width);
    made_->straight = static_cast<float>(space.Estimate({}, {size, 0}));
    made_->aside =
        static_cast<float>(space.Estimate({}, {size, size}) - space.Estimate({}, {size, 0}));
    for (const Guest& guest : guests) {
      guests_.emplace_back(guest,
                           space.Attach(guest.spot, Direction::kOut, found_).Grown(size / 2));
    }
  }

  uint32_t size() const override {
    return made_->columns * BlocksAlong(space_.footing().tiling().height);
  }

  std::span<const Hop> Open() override {
    const auto patch = static_cast<int>(made_->size());
    const Cell first = Cell{patch % made_->columns, patch / made_->columns} * kBlockSide;
    const GridFrame& frame = space_.footing().frame();
    const Box block = {frame.CentreOf(first), frame.CentreOf(first + Cell{kBlockSide, kBlockSide})};
    std::vector<const Guest*> near;
    for (const auto& [guest, view] : guests_) {
      if (view.Overlaps(block)) near.push_back(&guest);
    }
    gate_of_.clear();
    hops_.clear();
    gates_.clear();
    costs_.clear();
    for (int bit = 0; bit < kBlockCells; ++bit) {
      const std::optional<Spot> spot =
          space_.SpotOf(NodeOf(first + Cell{bit % kBlockSide, bit / kBlockSide}));
      if (!spot) continue;
      found_.clear();
      space_.Attach(*spot, Direction::kOut, found_);
      for (const Hop& hop : found_) Note(bit, hop, CellOf(hop.node));
      for (const Guest* guest : near) {
        const double cost = space_.HopCost(*spot, guest->spot);
        if (cost < kInfinity) Note(bit, {guest->node, cost}, CellOf(guest->spot.at));
      }
    }
    return hops_;
  }

  // Many entries tie, so a few are picked greedily that between them are best at every cell.
  size_t Thin(std::span<HubEntry> entries) override {
    BlockCosts best;
    best.fill(kUnattached);
    uint64_t wanting = 0;
    for (const HubEntry entry : entries) {
      const BlockCosts& costs = costs_[entry.gate()];
      for (int bit = 0; bit < kBlockCells; ++bit)
        best[bit] = std::min(best[bit], costs[bit] + entry.distance());
      wanting |= gates_[entry.gate()].cells;
    }
    wins_.clear();
    for (const HubEntry entry : entries) {
      uint64_t wins = 0;
      for (uint64_t cells = gates_[entry.gate()].cells; cells != 0; cells &= cells - 1) {
        const int bit = std::countr_zero(cells);
        wins |= static_cast<uint64_t>(costs_[entry.gate()][bit] + entry.distance() <=
                                      best[bit] * (1 + 2e-7F))
                << bit;
      }
      if (wins != 0) wins_.emplace_back(entry, wins);
    }
    size_t kept = 0;
    while (wanting != 0) {
      const auto gain = [&](const auto& win) { return std::popcount(win.second & wanting); };
      const auto [entry, wins] = *std::ranges::max_element(wins_, {}, gain);
      entries[kept++] = entry;
      wanting &= ~wins;
    }
    return kept;
  }

  void Close(std::span<const uint32_t> gates) override {
    for (const uint32_t gate : gates) made_->gates.push_back(gates_[gate]);
    made_->first_gate.push_back(static_cast<uint32_t>(made_->gates.size()));
  }

  std::unique_ptr<const Patches> Finish() override {
    made_->gates.shrink_to_fit();
    return std::move(made_);
  }

 private:
  void Note(int bit, const Hop& hop, Cell at) {
    const auto [gate, is_new] = gate_of_.try_emplace(hop.node, hops_.size());
    if (is_new) {
      hops_.push_back({hop.node, 0});
      gates_.push_back({0, at});
      costs_.emplace_back().fill(kUnattached);
    }
    gates_[gate->second].cells |= uint64_t{1} << bit;
    costs_[gate->second][bit] = static_cast<float>(hop.cost);
  }

  const GridSpace& space_;
  std::unique_ptr<StepPatches> made_;
  std::vector<std::pair<Guest, Box>> guests_;  // With bounds on the cells that attach to each.
  std::vector<Hop> found_;
  absl::flat_hash_map<NodeId, size_t> gate_of_;
  std::vector<Hop> hops_;  // These three are by gate.
  std::vector<StepPatches::Gate> gates_;
  std::vector<BlockCosts> costs_;
  std::vector<std::pair<HubEntry, uint64_t>> wins_;
};

}  // namespace

std::unique_ptr<PatchCutter> CutStepPatches(const GridSpace& space, std::span<const Guest> guests) {
  // Every free cell is attached once, which takes up to a few microseconds.
  constexpr double kMostCells = 3e6;
  const double size = space.footing().frame().cell_size;
  if (space.footing().world().walkable_area() > kMostCells * size * size) return nullptr;
  return std::make_unique<StepCutter>(space, guests);
}

}  // namespace wend
