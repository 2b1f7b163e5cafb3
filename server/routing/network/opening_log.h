#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "geometry/box.h"

namespace wend {

// What has opened in one body's network over its latest versions. It says whether a cached route
// can have been beaten, without keeping the old versions alive.
class OpeningLog {
 public:
  // The log of a network with no past.
  explicit OpeningLog(uint64_t serial) : versions_{{serial, 0}} {}

  // Moves on to the network `serial`, in which `opened` have opened since the last.
  void Append(uint64_t serial, std::span<const Box> opened) {
    boxes_.append_range(opened);
    versions_.push_back({serial, boxes_.size()});
    const auto kept = std::ranges::find_if(versions_, [this](const Version& version) {
      return boxes_.size() - version.boxes_before <= kMostBoxes &&
             &versions_.back() - &version < kMostVersions;
    });
    const size_t dropped = kept->boxes_before;
    versions_.erase(versions_.begin(), kept);
    boxes_.erase(boxes_.begin(), boxes_.begin() + static_cast<ptrdiff_t>(dropped));
    for (Version& version : versions_) version.boxes_before -= dropped;
  }

  // Empty if that network is not a recent one of this history.
  std::optional<std::span<const Box>> Since(uint64_t serial) const {
    const auto found = std::ranges::find_last(versions_, serial, &Version::serial);
    if (found.empty()) return std::nullopt;
    return std::span(boxes_).subspan(found.front().boxes_before);
  }

 private:
  static constexpr size_t kMostBoxes = 64;
  static constexpr ptrdiff_t kMostVersions = 256;

  struct Version {
    uint64_t serial;
    size_t boxes_before;
  };

  std::vector<Version> versions_;
  std::vector<Box> boxes_;
};

}  // namespace wend
