#pragma once

#include <cstdint>
#include <vector>

#include "wend/arena_message.h"
#include "wend/position.h"
#include "wend/v1/tick.pb.h"

namespace wend::client {

// A path's points as positions. `->` reaches the rest of the message, as in `path->cost()`. It
// refers into the result that it came from.
class PathView {
 public:
  PathView(const v1::Path& path, uint32_t dimensions)
      : path_(&path), dimensions_(static_cast<int>(dimensions)) {}

  bool found() const { return path_->outcome() == v1::OUTCOME_FOUND; }
  int size() const { return path_->points_size() / dimensions_; }

  Position operator[](int index) const {
    const float* point = &path_->points().Get(index * dimensions_);
    return {point[0], point[1], dimensions_ == 3 ? point[2] : 0};
  }

  std::vector<Position> positions() const {
    std::vector<Position> all(size());
    for (int i = 0; i < size(); ++i) all[i] = (*this)[i];
    return all;
  }

  const v1::Path& message() const { return *path_; }
  const v1::Path* operator->() const { return path_; }

 private:
  const v1::Path* path_;
  int dimensions_;
};

// The answers to a tick. An index counts the tick's queries of that kind, from 0.
class TickResult {
 public:
  PathView path(int index) const { return View(response().paths(index)); }
  PathView smooth_path(int index) const { return View(response().smooth_paths(index)); }
  const v1::PathColumns& path_columns(int index) const { return response().path_columns(index); }
  const v1::Formation& formation(int index) const { return response().formations(index); }

  // For any other path of the response, such as a placement's.
  PathView View(const v1::Path& path) const { return {path, response().dimensions()}; }

  // The version of the world that the tick's edits made, or else that it found.
  uint64_t version() const { return response().version(); }

  // Whether version() gave every answer. False only when the tick took several messages and
  // another caller edited the world between them: later answers then come from later versions.
  bool on_one_version() const { return on_one_version_; }

  // For all else that tick.proto offers.
  const v1::TickResponse& response() const { return reply_->tick(); }

 private:
  friend class Client;
  friend class TickStream;

  ArenaMessage<v1::StreamTicksResponse> reply_;  // It can hold the answer to a call as well.
  bool on_one_version_ = true;
};

}  // namespace wend::client
