#include "store/compaction.h"

#include <algorithm>
#include <deque>
#include <ranges>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "engine/tick.h"

namespace wend {
namespace {

constexpr size_t kLeastBytesToCompact = size_t{64} << 10;
constexpr uint32_t kMostAncestors = 16;

// What a stretch of history holds, oldest first.
struct Stretch {
  stored::Log header;  // Of a log that is to take its place.
  uint64_t version = 0;
  std::deque<stored::Edit> edits;
  std::deque<stored::Request> requests;
};

void Prepend(std::vector<stored::Entry> entries, bool own, Stretch& stretch) {
  for (stored::Entry& entry : std::views::reverse(entries)) {
    stretch.edits.prepend_range(std::views::as_rvalue(*entry.mutable_edits()));
    if (!own) continue;
    stretch.requests.prepend_range(std::views::as_rvalue(*entry.mutable_requests()));
    stretch.version = std::max(stretch.version, entry.version());
  }
}

absl::StatusOr<Stretch> ReadStretch(Logs& logs, const stored::Mark& end) {
  Stretch stretch;
  bool to_root = false;
  for (stored::Mark mark = end;; mark = stretch.header.parent()) {
    absl::StatusOr<stored::Log> header = logs.Header(mark.log());
    if (!header.ok()) return header.status();
    absl::StatusOr<std::vector<stored::Entry>> entries = logs.EntriesTo(mark);
    if (!entries.ok()) return entries.status();
    Prepend(*std::move(entries), mark.log() == end.log(), stretch);
    stretch.header = *std::move(header);
    stretch.header.clear_first_bytes();
    to_root = to_root || stretch.header.depth() > kMostAncestors;
    if (!to_root || stretch.header.depth() == 1) return stretch;
  }
}

std::vector<stored::Edit> NeededEdits(std::deque<stored::Edit> edits, EditFilter matters) {
  // Only a key's first edit tells whether it named something before all of these.
  absl::flat_hash_map<std::string, bool> existed;
  for (const stored::Edit& edit : edits) existed.try_emplace(edit.key(), edit.existed());
  std::vector<stored::Edit> needed;
  for (stored::Edit& edit : std::views::reverse(edits)) {
    if (!edit.key().empty()) {
      const auto first = existed.extract(edit.key());
      if (first.empty() || (edit.removes() && !first.mapped())) continue;
      edit.set_existed(first.mapped());
    }
    if (matters(edit)) needed.push_back(std::move(edit));
  }
  std::ranges::reverse(needed);
  return needed;
}

absl::Status AddStretch(Stretch stretch, EditFilter matters, Logs::Draft& draft) {
  absl::Status status;
  stored::Entry entry;
  size_t bytes = 0;
  const auto end_entry = [&] {
    entry.set_version(stretch.version);
    if (status.ok()) status = draft.Add(entry.SerializeAsString());
    entry.Clear();
    bytes = 0;
  };
  const auto add = [&](auto& item, auto& list) {
    if (bytes >= Logs::kPartBytes) end_entry();
    bytes += item.ByteSizeLong();
    list.Add(std::move(item));
  };
  while (stretch.requests.size() > kRememberedRequests) stretch.requests.pop_front();
  for (stored::Request& request : stretch.requests) add(request, *entry.mutable_requests());
  for (stored::Edit& edit : NeededEdits(std::move(stretch.edits), matters)) {
    add(edit, *entry.mutable_edits());
  }
  if (bytes > 0 || stretch.version > 0) end_entry();
  return status;
}

}  // namespace

bool IsOvergrown(const stored::Log& header, size_t bytes) {
  return bytes > 2 * header.first_bytes() + kLeastBytesToCompact || header.depth() > kMostAncestors;
}

absl::StatusOr<std::unique_ptr<Logs::Draft>> DraftCompacted(Logs& logs, const stored::Mark& end,
                                                            EditFilter matters) {
  absl::StatusOr<Stretch> stretch = ReadStretch(logs, end);
  if (!stretch.ok()) return stretch.status();
  auto draft = std::make_unique<Logs::Draft>(logs, stretch->header);
  if (absl::Status status = AddStretch(*std::move(stretch), matters, *draft); !status.ok()) {
    return status;
  }
  return draft;
}

}  // namespace wend
