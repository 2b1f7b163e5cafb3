// The engine in a game's own process, with no server: from a map to a path.
#include <cstdio>
#include <filesystem>

#include "formats/disk.h"
#include "formats/load.h"
#include "routing/path_batch.h"

namespace {

// A batch reads queries from wherever a game keeps them, and is handed each answer.
class Crossing final : public wend::PathBatch {
 public:
  size_t size() const override { return 1; }

  absl::Status Read(size_t /*item*/, wend::PathQuery& query) const override {
    query = {.start = {1.5, 1.5}, .goal = {10.5, 1.5}};
    return absl::OkStatus();
  }

  void Write(size_t /*item*/, const wend::PathQuery& /*query*/, const wend::Path& path) override {
    std::printf("cost %.3f through", path.cost);
    for (const wend::Point point : path.line.points) std::printf(" (%g, %g)", point.x, point.y);
    std::puts("");
  }
};

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  const std::filesystem::path map = argv[1];
  const auto files = wend::ReadMapFiles(map.parent_path(), map.filename()).value();
  wend::Routing routing({});
  const auto navigator =
      wend::Navigator::Create(wend::LoadWorld(files, {}).value(), {}, routing).value();
  Crossing batch;
  wend::Job job;
  wend::FindPaths(*navigator, wend::PathKind::kSmooth, {}, batch, job);
}
