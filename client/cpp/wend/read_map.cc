#include "wend/read_map.h"

#include <utility>
#include <vector>

#include "formats/disk.h"

namespace wend::client {

absl::StatusOr<v1::CreateWorldRequest> ReadMap(const std::filesystem::path& map,
                                               v1::CreateWorldRequest request) {
  absl::StatusOr<std::vector<File>> files = ReadMapFiles(map.parent_path(), map.filename());
  if (!files.ok()) return files.status();
  if (request.world().empty()) request.set_world(map.stem().string());
  for (File& file : *files) {
    v1::File& sent = *request.add_files();
    sent.set_name(file.name);
    sent.set_content(std::move(file.content));
  }
  return request;
}

}  // namespace wend::client
