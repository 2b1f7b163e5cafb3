#include <filesystem>

#include "absl/strings/str_format.h"
#include "cli/commands.h"
#include "cli/text.h"
#include "formats/disk.h"

namespace wend::cli {

absl::Status Load(const Client& client, LoadArgs args) {
  const std::filesystem::path path = args.file;
  if (args.request.world().empty()) args.request.set_world(path.stem());
  absl::StatusOr<std::vector<File>> files = ReadMapFiles(path.parent_path(), path.filename());
  if (!files.ok()) return files.status();
  for (File& file : *files) {
    v1::File& sent = *args.request.add_files();
    sent.set_name(file.name);
    sent.set_content(std::move(file.content));
  }

  ShowProgress("Loading " + args.file);
  const Clock::time_point began = Clock::now();
  const auto response = client.UploadWorld(args.request, [&](float baked) {
    ShowProgress(absl::StrFormat("Baking %s: %.0f%%", args.file, 100 * baked));
  });
  ShowProgress("");
  if (absl::IsAlreadyExists(response.status())) {
    return absl::AlreadyExistsError(
        absl::StrFormat("there is already a world called \"%s\": give --replace, or another --name",
                        args.request.world()));
  }
  if (!response.ok()) return response.status();
  if (args.json) {
    PrintJson(*response);
    return absl::OkStatus();
  }
  const v1::World& world = response->world();
  absl::PrintF("Loaded \"%s\" in %s: a %s of %s", world.name(), TimeText(Clock::now() - began),
               KindText(world), SizeText(world));
  if (world.kind() != v1::WORLD_KIND_GRAPH) {
    absl::PrintF(", with a walkable area of %s", CountText(world.walkable_area()));
  }
  absl::PrintF(".\n");
  for (const std::string& note : response->notes()) absl::PrintF("%s\n", note);
  return absl::OkStatus();
}

}  // namespace wend::cli
