#pragma once

#include <optional>
#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "store/store.h"

// A template is no world of the store: each process has its own, from its own files. Only its
// source is kept there, so that copies outlive the file and a level is baked once.
//
//   templates  digest of the request -> Mark
namespace wend {

absl::StatusOr<std::optional<stored::Mark>> FindTemplateSource(Store& store,
                                                               const std::string& digest);

// Stores `source` unless that digest has one.
absl::StatusOr<stored::Mark> KeepTemplateSource(Store& store, const std::string& digest,
                                                const std::string& source);

// The others then last only as long as their copies.
absl::Status KeepOnlyTemplateSources(Store& store, const std::set<std::string>& digests);

}  // namespace wend
