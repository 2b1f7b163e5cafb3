// A libFuzzer target for every file reader. An input is a list of files with a form feed between
// them, and a file is its name on one line and then its content.
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "formats/load.h"
#include "formats/references.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::vector<wend::File> files;
  const std::string input(data, data + size);
  for (const absl::string_view part : absl::StrSplit(input, '\f')) {
    const std::pair<std::string, std::string> file = absl::StrSplit(part, absl::MaxSplits('\n', 1));
    wend::ReferencesOf(files.emplace_back(wend::File{file.first, file.second}));
  }
  wend::LoadOptions options;
  options.max_cells = 1 << 14;
  options.in_pixels = size % 2 == 0;
  wend::LoadWorld(files, options).IgnoreError();
  return 0;
}
