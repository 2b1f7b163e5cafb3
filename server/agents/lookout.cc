#include "agents/lookout.h"

#include <algorithm>
#include <array>
#include <utility>

namespace wend {

void Lookout::Update() {
  ++updates_;
  figures_.clear();
  double ranges = 0;
  double watchers = 0;
  bool enemies = false;
  for (const Agent& agent : table_.agents) {
    ranges += agent.traits.sight_range;
    watchers += agent.traits.sight_range > 0 ? 1 : 0;
    enemies = enemies || agent.traits.team != table_.agents.front().traits.team;
  }
  if (!enemies || watchers == 0) return;

  positions_.clear();
  for (const Agent& agent : table_.agents) positions_.push_back(agent.walker.position());
  grid_.Build(positions_, ranges / watchers / 2);
  for (const uint32_t i : grid_.order()) {
    figures_.push_back({positions_[i], table_.agents[i].traits.team, i});
  }
  for (auto i = static_cast<uint32_t>(figures_.size()); i-- > 0;) {
    const bool last = i + 1 == figures_.size() || figures_[i + 1].team != figures_[i].team;
    figures_[i].next_of_other_team = last ? i + 1 : figures_[i + 1].next_of_other_team;
  }
}

bool Lookout::Sees(const Agent& watcher, const Agent& target) const {
  return vision_->Clear(watcher.walker.position(), target.walker.position());
}

const Agent* Lookout::NearestEnemy(const Agent& watcher,
                                   absl::FunctionRef<bool(const Agent&)> wanted) const {
  constexpr size_t kTried = 8;
  if (figures_.empty()) return nullptr;
  const Point eye = watcher.walker.position();
  const double range = watcher.traits.sight_range;
  thread_local std::vector<std::pair<double, uint32_t>> enemies;
  enemies.clear();
  grid_.ForRunsNear(eye, range, [&](uint32_t i, uint32_t end) {
    while (i < end) {
      const Figure& figure = figures_[i];
      const bool own = figure.team == watcher.traits.team;
      i = own ? figure.next_of_other_team : i + 1;
      const double distance = own ? kInfinity : Distance3d(eye, figure.position);
      if (distance <= range) enemies.emplace_back(distance, figure.agent);
    }
  });
  std::array<std::pair<double, uint32_t>, kTried> nearest;
  const auto end = std::ranges::partial_sort_copy(enemies, nearest).out;
  for (const auto& [distance, index] : std::span(nearest.begin(), end)) {
    const Agent& enemy = table_.agents[index];
    if (wanted(enemy) && Sees(watcher, enemy)) return &enemy;
  }
  for (size_t i = 0; i < kTried && enemies.size() > kTried; ++i) {
    const Agent& enemy = table_.agents[enemies[(updates_ * kTried + i) % enemies.size()].second];
    if (wanted(enemy) && Sees(watcher, enemy)) return &enemy;
  }
  return nullptr;
}

}  // namespace wend
