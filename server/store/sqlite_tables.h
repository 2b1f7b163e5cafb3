#pragma once

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "store/tables.h"

namespace wend {

// Opens or makes `worlds.db` in `folder`, and keeps other processes out. A commit survives a kill
// once it has returned. A file of an earlier format is converted. One of a later format, or of
// another program, is refused and left as it was.
absl::StatusOr<std::unique_ptr<Tables>> OpenSqliteTables(const std::filesystem::path& folder);

}  // namespace wend
