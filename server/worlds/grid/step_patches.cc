#include "worlds/grid/step_patches.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "worlds/gated_patches.h"
#include "worlds/grid/block_costs.h"

namespace wend {
namespace {

constexpr int kBlockSide = 8;
constexpr int kBlockCells = kBlockSide * kBlockSide;

Cell CellInBlock(int bit) { return {bit % kBlockSide, bit / kBlockSide}; }
int BlocksAlong(int cells) { return (cells + kBlockSide - 1) / kBlockSide; }

// A gate is reached by steps, from some of the cells of a block.
struct StepPricer {
  struct Gate {
    uint64_t cells;
    Cell at;  // From the block's first cell.
  };

  float Cost(const PatchPoint& point, const Gate& gate) const {
    const Cell offset = gate.at - CellInBlock(static_cast<int>(point.cell % kBlockCells));
    const int across = std::abs(offset.x);
    const int down = std::abs(offset.y);
    constexpr std::array<float, 2> kSurcharge = {kFloatInfinity, 0};
    return straight * static_cast<float>(std::max(across, down)) +
           aside * static_cast<float>(std::min(across, down)) +
           kSurcharge[gate.cells >> point.cell & 1];
  }

  float straight;  // The cost of a step,
  float aside;     // and what going one cell aside as well adds.
};

StepPricer StepPricerOf(const GridSpace& space) {
  const double size = space.footing().frame().cell_size;
  const double straight = space.LeastCostOf(size);
  return {static_cast<float>(straight),
          static_cast<float>(space.Estimate({}, {size, size}) - straight)};
}

class StepPatches final : public GatedPatches<StepPricer> {
 public:
  explicit StepPatches(const GridSpace& space)
      : GatedPatches(StepPricerOf(space)), columns(BlocksAlong(space.footing().tiling().width)) {}

  PatchPoint Locate(const Spot& spot) const override {
    const auto x = static_cast<uint32_t>(CellOf(spot.at).x);
    const auto y = static_cast<uint32_t>(CellOf(spot.at).y);
    return PointAt(y / kBlockSide * columns + x / kBlockSide,
                   y % kBlockSide * kBlockSide + x % kBlockSide);
  }

  PatchPoint PointAt(uint32_t patch, uint32_t bit) const {
    const Cell cell = CellInBlock(static_cast<int>(bit));
    return {patch, bit, pricer().straight * static_cast<float>(cell.x),
            pricer().straight * static_cast<float>(cell.y)};
  }

  const int columns;
};

class StepCutter final : public PatchCutter {
 public:
  StepCutter(const GridSpace& space, std::span<const Guest> guests)
      : space_(space), made_(std::make_unique<StepPatches>(space)) {
    const double size = space.footing().frame().cell_size;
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
      const std::optional<Spot> spot = space_.SpotOf(NodeOf(first + CellInBlock(bit)));
      if (!spot) continue;
      found_.clear();
      space_.Attach(*spot, Direction::kOut, found_);
      for (const Hop& hop : found_) Note(bit, hop, CellOf(hop.node) - first);
      for (const Guest* guest : near) {
        const double cost = space_.HopCost(*spot, guest->spot);
        if (cost < kInfinity) Note(bit, {guest->node, cost}, CellOf(guest->spot.at) - first);
      }
    }
    made_->AddPatch(gates_);
    return hops_;
  }

  // Many entries tie, so a few are picked greedily that between them are best at every cell.
  Thinned Thin(std::span<HubEntry> entries, std::span<const HubEntry> rivals) override {
    constexpr float kTie = 2e-7F;
    BlockCosts least;
    least.fill(kFloatInfinity);
    BlockCosts limits = least;
    LowerToBest(entries, costs_.data(), least);
    LowerToBest(rivals, costs_.data(), limits);
    for (int bit = 0; bit < kBlockCells; ++bit) {
      const float limit = least[bit] * (1 + kTie);
      limits[bit] = limit < limits[bit] ? limit : -1;
    }
    uint64_t wanting = 0;
    wins_.clear();
    for (const HubEntry entry : entries) {
      const uint64_t wins = CellsWithin(costs_[entry.gate()], entry.distance(), limits);
      if (wins != 0) wins_.emplace_back(entry, wins);
      wanting |= wins;
    }
    if (wanting == 0) return {};
    const LowerPlane plane = PlaneUnder(least, wanting);
    size_t kept = 0;
    while (wanting != 0) {
      const auto gain = [&](const auto& win) { return std::popcount(win.second & wanting); };
      const auto [entry, wins] = *std::ranges::max_element(wins_, {}, gain);
      entries[kept++] = entry;
      wanting &= ~wins;
    }
    return {kept, plane};
  }

  std::unique_ptr<const Patches> Finish() override {
    made_->Shrink();
    return std::move(made_);
  }

 private:
  void Note(int bit, const Hop& hop, Cell at) {
    const auto [gate, is_new] = gate_of_.try_emplace(hop.node, hops_.size());
    if (is_new) {
      hops_.push_back({hop.node, 0});
      gates_.push_back({0, at});
      costs_.emplace_back().fill(kFloatInfinity);
    }
    gates_[gate->second].cells |= uint64_t{1} << bit;
    costs_[gate->second][bit] = static_cast<float>(hop.cost);
  }

  // Its slopes are the mean rises between neighbours among `cells`.
  LowerPlane PlaneUnder(const BlockCosts& distances, uint64_t cells) const {
    const double step = made_->PointAt(0, 1).x;
    const auto slope = [&](uint64_t pairs, int apart) {
      const int count = std::max(std::popcount(pairs), 1);
      double rise = 0;
      for (; pairs != 0; pairs &= pairs - 1) {
        const int bit = std::countr_zero(pairs);
        rise += distances[bit + apart] - distances[bit];
      }
      return rise / count / step;
    };
    constexpr uint64_t kButLastColumn = 0x7f7f'7f7f'7f7f'7f7f;
    LowerPlane plane({slope(cells & cells >> 1 & kButLastColumn, 1),
                      slope(cells & cells >> kBlockSide, kBlockSide)});
    for (; cells != 0; cells &= cells - 1) {
      const PatchPoint point = made_->PointAt(0, std::countr_zero(cells));
      plane.LowerTo({point.x, point.y}, distances[point.cell]);
    }
    return plane;
  }

  const GridSpace& space_;
  std::unique_ptr<StepPatches> made_;
  std::vector<std::pair<Guest, Box>> guests_;  // With bounds on the cells that attach to each.
  std::vector<Hop> found_;
  absl::flat_hash_map<NodeId, size_t> gate_of_;
  std::vector<Hop> hops_;  // These three are by gate.
  std::vector<StepPricer::Gate> gates_;
  std::vector<BlockCosts> costs_;
  std::vector<std::pair<HubEntry, uint64_t>> wins_;
};

}  // namespace

std::unique_ptr<PatchCutter> CutStepPatches(const GridSpace& space, std::span<const Guest> guests) {
  // Every free cell is attached once, which takes up to a few microseconds.
  constexpr double kMostCells = 3e6;
  const double size = space.footing().frame().cell_size;
  constexpr uint32_t kMostBlocks = 1 << 20;
  if (space.footing().world().walkable_area() > kMostCells * size * size) return nullptr;
  auto cutter = std::make_unique<StepCutter>(space, guests);
  return cutter->size() <= kMostBlocks ? std::move(cutter) : nullptr;
}

}  // namespace wend
