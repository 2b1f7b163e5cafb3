#include "search/path_sample.h"

#include <algorithm>
#include <cmath>

namespace wend {

PathSample::PathSample(uint32_t nodes, std::span<const PathTree> trees)
    : first_visit_(nodes, kNoNode), paths_(nodes), trees_(nodes) {
  for (const PathTree& tree : trees) {
    const auto first = static_cast<uint32_t>(visits_.size());
    for (const PathTreeNode& at : tree) {
      const uint32_t next = std::exchange(first_visit_[at.node], visits_.size());
      visits_.push_back(
          {at.node, at.parent == kNoNode ? kNoNode : first + at.parent, at.size, at.size, next});
      paths_[at.node] += at.size;
      ++trees_[at.node];
    }
  }
  for (uint32_t node = 0; node < nodes; ++node) {
    if (paths_[node] > 0) queue_.emplace(ScoreOf(node), node);
  }
}

uint32_t PathSample::TakeBest() {
  while (!queue_.empty()) {
    const auto [score, node] = queue_.top();
    queue_.pop();
    if (paths_[node] == 0) continue;
    if (ScoreOf(node) < score) {
      queue_.emplace(ScoreOf(node), node);
      continue;
    }
    for (uint32_t at = first_visit_[node]; at != kNoNode; at = visits_[at].next_visit) Cover(at);
    return node;
  }
  return kNoNode;
}

// A node near a sampled root is on most of that tree's paths, so its best tree hardly counts. Each
// tree that it is in will cost a label entry.
float PathSample::ScoreOf(uint32_t node) const {
  uint32_t most = 0;
  for (uint32_t at = first_visit_[node]; at != kNoNode; at = visits_[at].next_visit) {
    most = std::max(most, visits_[at].paths);
  }
  const float paths = static_cast<float>(paths_[node] - most) + static_cast<float>(most) / 1024;
  return paths / std::sqrt(static_cast<float>(trees_[node]));
}

void PathSample::Cover(uint32_t place) {
  const uint32_t paths = visits_[place].paths;
  if (paths == 0) return;
  for (uint32_t at = visits_[place].parent; at != kNoNode; at = visits_[at].parent) {
    Drop(visits_[at], paths);
  }
  for (uint32_t at = place; at < place + visits_[place].size;) {
    Visit& visit = visits_[at];
    at += visit.paths == 0 ? visit.size : 1;
    if (visit.paths > 0) Drop(visit, visit.paths);
  }
}

void PathSample::Drop(Visit& visit, uint32_t paths) {
  paths_[visit.node] -= paths;
  visit.paths -= paths;
  if (visit.paths == 0) --trees_[visit.node];
}

}  // namespace wend
