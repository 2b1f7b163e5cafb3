#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/tick.h"

namespace wend {

// The ids and receipts of a world's last kRememberedRequests ticks.
//
// A receipt ends with its tick's news of agents. No limit refuses a step, so that is kept for the
// last kTicksWithNews ticks, and for earlier ones only while all of it fits in kNewsBytes.
class RecentRequests {
 public:
  // The receipt of that request, or null if it is not remembered.
  const std::string* Find(const std::string& id) const {
    const auto found = receipts_.find(id);
    return found == receipts_.end() ? nullptr : found->second;
  }

  // Passes over an id that is empty or already here.
  void Add(const std::string& id, const std::string& receipt, const std::string& news = "") {
    if (id.empty() || receipts_.contains(id)) return;
    const Request& held = requests_.emplace_back(Request{id, receipt + news, news.size()});
    receipts_[held.id] = &held.receipt;
    news_bytes_ += news.size();
    ++with_news_;
    while (with_news_ > kRememberedRequests ||
           (with_news_ > kTicksWithNews && news_bytes_ > kNewsBytes)) {
      DropOldestNews();
    }
    if (requests_.size() <= kRememberedRequests) return;
    receipts_.erase(requests_.front().id);
    requests_.pop_front();
  }

  // Oldest first.
  std::vector<std::pair<std::string, std::string>> All() const {
    std::vector<std::pair<std::string, std::string>> all;
    all.reserve(requests_.size());
    for (const Request& request : requests_) all.emplace_back(request.id, request.receipt);
    return all;
  }

 private:
  static constexpr size_t kTicksWithNews = 8;
  static constexpr size_t kNewsBytes = size_t{4} << 20;

  struct Request {
    std::string id;
    std::string receipt;
    size_t news_bytes;
  };

  void DropOldestNews() {
    Request& request = requests_[requests_.size() - with_news_--];
    request.receipt.resize(request.receipt.size() - request.news_bytes);
    request.receipt.shrink_to_fit();
    news_bytes_ -= request.news_bytes;
  }

  std::deque<Request> requests_;  // Oldest first. They never move.
  absl::flat_hash_map<std::string_view, const std::string*> receipts_;
  size_t with_news_ = 0;  // How many of the latest still have theirs.
  size_t news_bytes_ = 0;
};

}  // namespace wend
