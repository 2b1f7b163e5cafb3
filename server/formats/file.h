#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace wend {

// A file as a caller sent it. The name is only a label: no reader opens a file.
struct File {
  std::string name;
  std::string content;
};

// What follows the last dot of the name, dot included, in lower case; empty if there is none.
std::string ExtensionOf(std::string_view name);

// `text` in double quotes, escaped and cut short, so that it is safe in a message.
std::string QuotedExcerpt(std::string_view text);

// INVALID_ARGUMENT as "name: cause" or "name:line: cause". Lines count from 1.
absl::Status FileError(const File& file, const std::string& cause);
absl::Status FileError(const File& file, size_t line, const std::string& cause);

// `status` with its code kept and the file's name put before its message.
absl::Status InFile(const File& file, const absl::Status& status);

// The file's content without a byte-order mark. INVALID_ARGUMENT if it is UTF-16.
absl::StatusOr<std::string_view> TextOf(const File& file);

// Walks the lines of a text, whether they end in LF, CRLF or CR. Trailing blanks are dropped, and
// so are blank lines before the first and after the last that holds anything.
class LineReader {
 public:
  explicit LineReader(std::string_view text);

  bool done() const { return rest_.empty(); }
  std::string_view Next();

  // Of the line that Next() last returned, counting from 1.
  size_t number() const { return number_; }

  size_t CountRemaining() const;

 private:
  std::string_view rest_;
  size_t number_ = 0;
};

}  // namespace wend
