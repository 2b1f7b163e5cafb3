#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/tick.h"

namespace wend {

// The ids and receipts of a world's last kRememberedRequests ticks.
class RecentRequests {
 public:
  // The receipt of that request, or null if it is not remembered.
  const std::string* Find(const std::string& id) const {
    const auto found = receipts_.find(id);
    return found == receipts_.end() ? nullptr : found->second;
  }

  // Passes over an id that is empty or already here.
  void Add(const std::string& id, std::string receipt) {
    if (id.empty() || receipts_.contains(id)) return;
    if (requests_.size() == kRememberedRequests) {
      receipts_.erase(requests_.front().first);
      requests_.pop_front();
    }
    const auto& [held_id, held_receipt] = requests_.emplace_back(id, std::move(receipt));
    receipts_[held_id] = &held_receipt;
  }

  // Oldest first.
  std::vector<std::pair<std::string, std::string>> All() const {
    return {requests_.begin(), requests_.end()};
  }

 private:
  std::deque<std::pair<std::string, std::string>> requests_;  // Oldest first. They never move.
  absl::flat_hash_map<std::string_view, const std::string*> receipts_;
};

}  // namespace wend
