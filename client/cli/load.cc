#include <filesystem>

#include "absl/strings/str_format.h"
#include "cli/commands.h"
#include "cli/text.h"

namespace wend::cli {

absl::Status Load(const Client& client, LoadArgs args) {
  const std::filesystem::path path = args.file;
  if (args.request.world().empty()) args.request.set_world(path.stem());
  absl::StatusOr<std::string> content = ReadWholeFile(path);
  if (!content.ok()) return content.status();
  v1::File& file = *args.request.add_files();
  file.set_name(path.filename());
  file.set_content(*std::move(content));

  ShowProgress("Loading " + args.file);
  const Clock::time_point began = Clock::now();
  const absl::StatusOr<v1::World> world = client.CreateWorld(args.request);
  ShowProgress("");
  if (absl::IsAlreadyExists(world.status())) {
    return absl::AlreadyExistsError(
        absl::StrFormat("there is already a world called \"%s\": give --replace, or another --name",
                        args.request.world()));
  }
  if (!world.ok()) return world.status();
  if (args.json) {
    PrintJson(*world);
  } else {
    absl::PrintF("Loaded \"%s\" in %s: a %s of %s, with a walkable area of %s.\n", world->name(),
                 TimeText(Clock::now() - began), KindText(*world), SizeText(*world),
                 CountText(world->walkable_area()));
  }
  return absl::OkStatus();
}

}  // namespace wend::cli
