#include "formats/meshes/bake_tiles.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <iterator>

#include "formats/meshes/level.h"
#include "runtime/machine.h"

namespace wend {
namespace {

// Hands out tiles in order, to any thread, until one fails.
class TileQueue {
 public:
  TileQueue(std::span<const BakeTile> tiles, const LoadOptions& options)
      : tiles_(tiles), options_(options), results_(tiles.size()) {}

  bool stopped() const { return stopped_; }
  void Stop() { stopped_ = true; }

  // Bakes the first tile that nobody has taken, if it is one of the first `count`.
  bool BakeOneOf(size_t count) {
    if (stopped_ || next_ >= count) return false;
    const size_t tile = next_++;
    if (tile >= tiles_.size()) return false;
    auto& [faces, status] = results_[tile];
    status = AddBakedFaces(tiles_[tile], options_.bake, faces);
    status.Update(CheckMeshSize(face_count_ += faces.size(), options_));
    if (!status.ok()) Stop();
    return true;
  }

  // Once every thread has ended.
  absl::Status MoveFacesTo(std::vector<MeshFace>& all) {
    all.reserve(all.size() + face_count_);
    for (auto& [faces, status] : results_) {
      if (!status.ok()) return status;
      std::ranges::move(faces, std::back_inserter(all));
    }
    return absl::OkStatus();
  }

 private:
  struct Result {
    std::vector<MeshFace> faces;
    absl::Status status;
  };

  std::span<const BakeTile> tiles_;
  const LoadOptions& options_;
  std::vector<Result> results_;
  std::atomic<size_t> next_ = 0;
  std::atomic<size_t> face_count_ = 0;
  std::atomic<bool> stopped_ = false;
};

}  // namespace

// Recast cannot pause within a tile, so the helpers are threads of low priority and not workers.
absl::Status BakeTiles(std::span<const BakeTile> tiles, const LoadOptions& options,
                       std::vector<MeshFace>& faces) {
  constexpr size_t kMostThreads = 8;
  TileQueue queue(tiles, options);
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min({AllowedCores(), tiles.size(), kMostThreads})) {
    helpers.push_back(std::async(std::launch::async, [&] {
      LowerThreadPriority();
      while (queue.BakeOneOf(tiles.size())) {
      }
    }));
  }
  bool wanted = true;
  for (size_t done = 0; done < tiles.size() && !queue.stopped(); ++done) {
    wanted = options.progress(static_cast<double>(done) / static_cast<double>(tiles.size()));
    if (!wanted) queue.Stop();
    queue.BakeOneOf(done + 1);
  }
  for (std::future<void>& helper : helpers) helper.get();
  return wanted ? queue.MoveFacesTo(faces) : absl::CancelledError("the bake was cancelled");
}

}  // namespace wend
