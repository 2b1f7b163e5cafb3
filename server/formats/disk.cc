#include "formats/disk.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <set>

#include "formats/references.h"

namespace wend {

absl::StatusOr<std::string> ReadLocalFile(const std::filesystem::path& file) {
  const std::unique_ptr<FILE, int (*)(FILE*)> stream(std::fopen(file.c_str(), "rbe"), std::fclose);
  if (stream == nullptr) return absl::ErrnoToStatus(errno, file.string());
  std::string content;
  std::array<char, 1 << 16> buffer;
  while (const size_t size = std::fread(buffer.data(), 1, buffer.size(), stream.get())) {
    content.append(buffer.data(), size);
  }
  if (std::ferror(stream.get()) != 0) return absl::ErrnoToStatus(errno, file.string());
  return content;
}

absl::StatusOr<std::vector<File>> ReadMapFiles(const std::filesystem::path& folder,
                                               const std::string& name) {
  std::vector<File> files = {{name}};
  std::set<std::string> seen = {name};
  for (size_t i = 0; i < files.size(); ++i) {
    absl::StatusOr<std::string> content = ReadLocalFile(folder / files[i].name);
    if (!content.ok()) return content.status();
    files[i].content = *std::move(content);
    for (const std::string& part : ReferencesOf(files[i])) {
      std::error_code absent;
      if (seen.insert(part).second && std::filesystem::is_regular_file(folder / part, absent)) {
        files.push_back({part});
      }
    }
  }
  return files;
}

}  // namespace wend
