#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "formats/file.h"
#include "formats/load_options.h"
#include "worlds/world.h"

namespace wend {

// Whether a file of this name can be a world's own.
bool IsWorldFile(std::string_view name);

// Whether such a file, found in a folder of maps, is more likely a part of one than a world: an
// image, or JSON that describes a tileset.
bool IsLikelyAPart(const File& file);

// Reads a world. The first file is the world's, and its extension picks the reader; the rest are
// those that it refers to. INVALID_ARGUMENT names the file, the line and the cause;
// RESOURCE_EXHAUSTED names the limit.
absl::StatusOr<std::shared_ptr<const World>> LoadWorld(std::span<const File> files,
                                                       const LoadOptions& options);

}  // namespace wend
