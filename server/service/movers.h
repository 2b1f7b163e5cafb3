#pragma once

#include <map>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "engine/snapshot.h"
#include "wend/v1/mover.pb.h"
#include "worlds/areas.h"
#include "worlds/mover.h"

namespace wend {

Area ReadArea(const v1::Area& message);

// All but its name.
Mover ReadMoverFields(const v1::Mover& message);
void WriteMover(const Mover& mover, v1::Mover& message);

using NamedMoverMessages = google::protobuf::Map<std::string, v1::Mover>;
absl::StatusOr<std::map<std::string, Mover>> ReadNamedMovers(const NamedMoverMessages& messages);
void WriteNamedMovers(const std::map<std::string, Mover>& movers, NamedMoverMessages& messages);

// The movers of one request: an item's own fields over the request's, and those over the named
// mover's. `snapshot` and `of_request` must outlive it.
class MoverReader {
 public:
  // INVALID_ARGUMENT if the request's mover is malformed, or names one that the world lacks.
  static absl::StatusOr<MoverReader> Create(const Snapshot& snapshot, const v1::Mover& of_request);

  // For items with no mover of their own.
  const Mover& common() const { return common_; }

  // Sets `mover` if `item` has a mover of its own, and empties it if not. INVALID_ARGUMENT for a
  // name that the world lacks.
  template <typename Item>
  absl::Status ReadOwn(const Item& item, std::optional<Mover>& mover) const {
    if (item.has_mover()) return Resolve(item.mover(), mover.emplace());
    mover.reset();
    return absl::OkStatus();
  }

  // The item's own mover, or else the common one.
  template <typename Item>
  absl::StatusOr<Mover> For(const Item& item) const {
    std::optional<Mover> own;
    if (absl::Status status = ReadOwn(item, own); !status.ok()) return status;
    return own.value_or(common_);
  }

 private:
  MoverReader(const WorldSettings& settings, const v1::Mover& of_request)
      : settings_(&settings), of_request_(&of_request) {}

  absl::Status Resolve(const v1::Mover& own, Mover& mover) const;

  const WorldSettings* settings_;
  const v1::Mover* of_request_;
  Mover common_;
};

}  // namespace wend
