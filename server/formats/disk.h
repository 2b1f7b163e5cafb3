#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "formats/file.h"

// Reading from this machine, for a user's own command and for an operator's folder. Nothing that a
// caller sends may lead here.
namespace wend {

absl::StatusOr<std::string> ReadLocalFile(const std::filesystem::path& file);

// The map called `name` in `folder`, then the files that it refers to, as LoadWorld takes them.
// Those that are absent are left out: loading says so if it needs them.
absl::StatusOr<std::vector<File>> ReadMapFiles(const std::filesystem::path& folder,
                                               const std::string& name);

}  // namespace wend
