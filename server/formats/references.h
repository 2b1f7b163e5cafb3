#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "formats/file.h"

// Files that refer to others: a map to its tilesets, templates, levels or buffers.
namespace wend {

// The name of the file that `reference`, found in the file called `from`, stands for. It is worked
// out from the names alone.
std::string ResolveReference(const std::string& from, std::string reference);

// The resolved names of the files that loading `file` needs, images aside. A malformed file has
// none; loading it says why.
std::vector<std::string> ReferencesOf(const File& file);

// The files of one request, by resolved name. Letter case is passed over, as it is on the systems
// where most maps are made.
class SentFiles {
 public:
  explicit SentFiles(std::span<const File> files);

  // INVALID_ARGUMENT if it was not sent.
  absl::StatusOr<const File*> Find(const File& from, const std::string& reference) const;

 private:
  std::map<std::string, const File*> files_;
};

}  // namespace wend
