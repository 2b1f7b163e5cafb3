#include "worlds/grid/step_patches.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <limits>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "worlds/gate_costs.h"

namespace wend {
namespace {

constexpr int kBlockSide = 8;
constexpr int kBlockCells = kBlockSide * kBlockSide;
constexpr float kUnattached = std::numeric_limits<float>::infinity();

int BitInBlock(Cell cell) { return cell.y % kBlockSide * kBlockSide + cell.x % kBlockSide; }
int BlocksAlong(int cells) { return (cells + kBlockSide - 1) / kBlockSide; }

class StepPatches final : public Patches {
 public:
  uint32_t size() const override { return static_cast<uint32_t>(first_gate.size() - 1); }
  size_t bytes() const override {
    return first_gate.size() * sizeof(uint32_t) + places.size() * 3 * sizeof(uint32_t);
  }

  uint32_t PatchOf(const Spot& spot) const override {
    const Cell cell = CellOf(spot.at);
    return cell.y / kBlockSide * columns + cell.x / kBlockSide;
  }

  void Prefetch(uint32_t patch) const override {
    PrefetchRun(&places[first_gate[patch]], &places[first_gate[patch + 1]]);
    for (const auto& half : cells)
      PrefetchRun(&half[first_gate[patch]], &half[first_gate[patch + 1]]);
  }

  void Price(uint32_t patch, const Spot& spot, float* costs) const override {
    const uint32_t first = first_gate[patch];
    const Cell cell = CellOf(spot.at);
    const int bit = BitInBlock(cell);
    PriceStepGates({&places[first], &cells[bit / 32][first], first_gate[patch + 1] - first,
                    bit % 32, straight, aside},
                   cell.x, cell.y, costs);
  }

  int columns = 0;
  float straight = 0;  // The cost of a step,
  float aside = 0;     // and what going one cell aside as well adds.
  std::vector<uint32_t> first_gate = {0};
  std::vector<uint32_t> places;  // Of each gate,
  std::array<std::vector<uint32_t>, 2>
      cells;  // and the cells of each half block that attach to it.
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
    made_->first_gate.push_back(static_cast<uint32_t>(made_->places.size()));
    return hops_;
  }

  // Many entries tie, so a few are picked greedily that between them are best at every cell.
  size_t Thin(std::span<HubEntry> entries, std::span<const HubEntry> rivals) override {
    constexpr float kTie = 2e-7F;
    BlockCosts limits;
    limits.fill(kUnattached);
    BlockCosts rivalled = limits;
    LowerToBest(entries, costs_.data(), limits);
    LowerToBest(rivals, costs_.data(), rivalled);
    for (int bit = 0; bit < kBlockCells; ++bit) {
      const float limit = limits[bit] * (1 + kTie);
      limits[bit] = limit < rivalled[bit] ? limit : -1;
    }
    uint64_t wanting = 0;
    wins_.clear();
    for (const HubEntry entry : entries) {
      const uint64_t wins = CellsWithin(costs_[entry.gate()], entry.distance(), limits);
      if (wins != 0) wins_.emplace_back(entry, wins);
      wanting |= wins;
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

  std::unique_ptr<const Patches> Finish() override {
    for (std::vector<uint32_t>* column :
         {&made_->places, &made_->cells.front(), &made_->cells.back()}) {
      column->resize(column->size() + kGateLanes);
      column->shrink_to_fit();
    }
    return std::move(made_);
  }

 private:
  void Note(int bit, const Hop& hop, Cell at) {
    const auto [gate, is_new] = gate_of_.try_emplace(hop.node, hops_.size());
    if (is_new) {
      hops_.push_back({hop.node, 0});
      made_->places.push_back(at.y << 16 | at.x);
      for (auto& half : made_->cells) half.push_back(0);
      costs_.emplace_back().fill(kUnattached);
    }
    made_->cells[bit / 32][made_->first_gate.back() + gate->second] |= 1U << bit % 32;
    costs_[gate->second][bit] = static_cast<float>(hop.cost);
  }

  const GridSpace& space_;
  std::unique_ptr<StepPatches> made_;
  std::vector<std::pair<Guest, Box>> guests_;  // With bounds on the cells that attach to each.
  std::vector<Hop> found_;
  absl::flat_hash_map<NodeId, size_t> gate_of_;
  std::vector<Hop> hops_;  // These two are by gate.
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
