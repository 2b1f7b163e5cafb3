#include <utility>

#include "absl/strings/str_format.h"
#include "cli/commands.h"
#include "cli/text.h"
#include "wend/read_map.h"

namespace wend::cli {

absl::Status Load(const Client& client, LoadArgs args) {
  const auto request = client::ReadMap(args.file, std::move(args.request));
  if (!request.ok()) return request.status();

  ShowProgress("Loading " + args.file);
  const Clock::time_point began = Clock::now();
  const auto response = client.UploadWorld(*request, [&](float baked) {
    ShowProgress(absl::StrFormat("Baking %s: %.0f%%", args.file, 100 * baked));
  });
  ShowProgress("");
  if (absl::IsAlreadyExists(response.status())) {
    return absl::AlreadyExistsError(
        absl::StrFormat("there is already a world called \"%s\": give --replace, or another --name",
                        request->world()));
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
