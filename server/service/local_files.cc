#include "service/local_files.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "absl/cleanup/cleanup.h"

namespace wend {

absl::Status WritePrivateFile(const std::filesystem::path& file, const std::string& content) {
  std::string draft = file.string() + ".XXXXXX";
  const int descriptor = mkstemp(draft.data());
  if (descriptor < 0) return absl::ErrnoToStatus(errno, file.string());
  const absl::Cleanup tidy = [&] {
    close(descriptor);
    unlink(draft.c_str());
  };
  errno = ENOSPC;  // The cause of a short write.
  if (write(descriptor, content.data(), content.size()) != std::ssize(content) ||
      fsync(descriptor) != 0 || std::rename(draft.c_str(), file.c_str()) != 0) {
    return absl::ErrnoToStatus(errno, file.string());
  }
  return absl::OkStatus();
}

absl::Status MakePrivateFolder(const std::filesystem::path& folder) {
  std::error_code error;
  if (std::filesystem::create_directories(folder, error)) {
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
  }
  return error ? absl::ErrnoToStatus(error.value(), folder.string()) : absl::OkStatus();
}

}  // namespace wend
