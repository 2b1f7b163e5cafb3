#include "viewer/files.h"

#include <array>

namespace wend {

std::string_view PageFile::content_type() const {
  if (path.ends_with(".html")) return "text/html; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  return path.ends_with(".svg") ? "image/svg+xml" : "text/javascript; charset=utf-8";
}

const PageFile* FindPageFile(std::string_view path) {
  static constexpr auto kFiles = std::to_array<PageFile>({
#include "page.inc"
  });
  if (path == "/") path = "/index.html";
  for (const PageFile& file : kFiles) {
    if (file.path == path) return &file;
  }
  return nullptr;
}

}  // namespace wend
