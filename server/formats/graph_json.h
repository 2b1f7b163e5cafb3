#pragma once

#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "formats/file.h"
#include "formats/load_options.h"
#include "worlds/world.h"

namespace wend {

// Reads a graph from JSON in the shape of the API's Graph, with `areas` beside it. Empty if the
// file is no JSON object with `nodes` or `rooms`. Members that it does not know are noted.
std::optional<absl::StatusOr<std::shared_ptr<const World>>> LoadJsonGraph(
    const File& file, const LoadOptions& options);

}  // namespace wend
