#pragma once

#include <string_view>

// The viewer's files, which the build embeds from page/.
namespace wend {

struct PageFile {
  std::string_view path;  // Such as "/main.js".
  std::string_view content;

  std::string_view content_type() const;
};

// Null if there is none. "/" is the page itself.
const PageFile* FindPageFile(std::string_view path);

}  // namespace wend
