#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "formats/file.h"

// An editor's file as a tree. Tiled writes the same model as XML or as JSON, so its XML is turned
// into the shape of its JSON, and one reader serves both.
namespace wend {

using Json = nlohmann::json;

// INVALID_ARGUMENT with the line of a syntax error.
absl::StatusOr<Json> ParseDocument(const File& file);

// Members by name. One that is absent or of another type counts as empty or as `fallback`, since
// editors leave out defaults. Numbers and truth values may be written as text, as XML has them.
const Json& Member(const Json& node, const char* key);
std::span<const Json> ListIn(const Json& node, const char* key);
const std::string& TextIn(const Json& node, const char* key);
// Text that is kept as a name: valid UTF-8, as the API needs, and cut to about 256 bytes.
std::string NameIn(const Json& node, const char* key);
bool FlagIn(const Json& node, const char* key);
// Always finite, and small enough for an int64_t.
double NumberIn(const Json& node, const char* key, double fallback = 0);

// The same for an item of a list.
std::string NameOf(const Json& item);
double NumberOf(const Json& item, double fallback = 0);

}  // namespace wend
