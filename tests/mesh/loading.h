#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "formats/load.h"
#include "tests/mesh/mesh_fixture.h"

namespace wend {

template <typename Value>
std::string BytesOf(const Value& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

inline std::shared_ptr<const World> LoadOrThrow(const std::vector<File>& files,
                                                const LoadOptions& options = {}) {
  absl::StatusOr<std::shared_ptr<const World>> world = LoadWorld(files, options);
  if (!world.ok()) throw std::runtime_error(world.status().ToString());
  return *world;
}

inline std::string RefusalOf(const std::vector<File>& files, const LoadOptions& options = {}) {
  return LoadWorld(files, options).status().ToString();
}

}  // namespace wend
