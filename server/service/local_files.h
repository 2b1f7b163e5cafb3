#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"

// For the files that the operator names. No caller's text ever reaches these.
namespace wend {

// Makes a file that only its owner can read. It appears whole or not at all.
absl::Status WritePrivateFile(const std::filesystem::path& file, const std::string& content);

// Makes the folder, for its owner alone, unless it exists.
absl::Status MakePrivateFolder(const std::filesystem::path& folder);

}  // namespace wend
