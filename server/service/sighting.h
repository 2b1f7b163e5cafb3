#pragma once

#include <memory>
#include <utility>

#include "absl/status/statusor.h"
#include "service/axes.h"
#include "service/backend.h"

namespace wend {

// The latest version of a world, and the part of it that a request asks to see.
struct Sighting {
  std::shared_ptr<const Snapshot> snapshot;
  Axes axes;
  Box window;

  // For a request with a `world` and perhaps a `window`.
  template <typename Request>
  static absl::StatusOr<Sighting> Of(Backend& backend, const Request& request, Job& job) {
    const absl::StatusOr<std::shared_ptr<LiveWorld>> live =
        backend.worlds.Find(request.world(), job);
    if (!live.ok()) return live.status();
    std::shared_ptr<const Snapshot> snapshot = (*live)->Now();
    const Axes axes(snapshot->world());
    if (!request.has_window()) return Sighting{snapshot, axes, snapshot->world().bounds()};
    const Box window = axes.Read(request.window());
    if (const absl::StatusOr<Zone> sound = Zone::FromBox(window); !sound.ok())
      return sound.status();
    return Sighting{std::move(snapshot), axes, window};
  }
};

}  // namespace wend
