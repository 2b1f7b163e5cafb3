#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "formats/file.h"
#include "formats/load_options.h"
#include "worlds/world.h"

namespace wend {

// Whether a file of this name can be a world's own, as opposed to one that it refers to.
bool IsWorldFile(std::string_view name);

// Reads a world. The first file is the world's, and its extension picks the reader; the rest are
// those that it refers to. INVALID_ARGUMENT names the file, the line and the cause;
// RESOURCE_EXHAUSTED names the limit.
absl::StatusOr<std::shared_ptr<const World>> LoadWorld(std::span<const File> files,
                                                       const LoadOptions& options);

}  // namespace wend
