#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "wend/v1/world.pb.h"

namespace wend {

// The requests that make a server's read-only worlds, by name.
using Templates = std::map<std::string, v1::CreateWorldRequest>;

// Reads each world file under `folder`, hidden ones aside. A world's name is the file's path from
// the folder, without its extension. FILE.options, if there is one, holds the other fields of the
// request as JSON.
absl::StatusOr<Templates> ReadTemplates(const std::filesystem::path& folder);

}  // namespace wend
