#pragma once

#include <tiny_gltf.h>

#include <span>

#include "absl/status/status.h"
#include "formats/file.h"

namespace wend {

// Parses a glTF or GLB file, the first of `files`, with no access to anything but those. None of
// the model's indexes has been checked. An error does not name the file.
absl::Status ParseGltf(std::span<const File> files, tinygltf::Model& model);

}  // namespace wend
