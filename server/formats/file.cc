#include "formats/file.h"

#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"

namespace wend {
namespace {

std::string_view WithoutTrailingBlanks(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

bool ContinuesCharacter(char byte) { return (byte & 0xC0) == 0x80; }

// Whether it is UTF-8, without U+0080 to U+009F, which a terminal may obey.
bool IsReadable(const std::string& text) {
  using Faults = nlohmann::json::error_handler_t;
  const nlohmann::json json = text;
  const auto control = [](uint8_t first, uint8_t second) { return first == 0xC2 && second < 0xA0; };
  return json.dump(-1, ' ', false, Faults::ignore) == json.dump(-1, ' ', false, Faults::replace) &&
         std::ranges::adjacent_find(text, control) == text.end();
}

}  // namespace

std::string ExtensionOf(std::string_view name) {
  const size_t dot = name.find_last_of("./\\");
  if (dot == std::string_view::npos || name[dot] != '.') return "";
  return absl::AsciiStrToLower(std::string(name.substr(dot)));
}

std::string QuotedExcerpt(std::string_view text) {
  constexpr size_t kLongest = 60;
  constexpr size_t kLongestCharacter = 4;
  size_t end = std::min(text.size(), kLongest);
  while (end < std::min(text.size(), kLongest + kLongestCharacter - 1) &&
         ContinuesCharacter(text[end])) {
    ++end;
  }
  const std::string excerpt(text.substr(0, end));
  // A message must be valid UTF-8 whatever the file holds, and a name in any script stays readable.
  return absl::StrCat(
      "\"", IsReadable(excerpt) ? absl::Utf8SafeCHexEscape(excerpt) : absl::CHexEscape(excerpt),
      end < text.size() ? "...\"" : "\"");
}

absl::Status FileError(const File& file, const std::string& cause) {
  return InFile(file, absl::InvalidArgumentError(cause));
}

absl::Status FileError(const File& file, size_t line, const std::string& cause) {
  return absl::InvalidArgumentError(
      absl::StrCat(absl::Utf8SafeCEscape(file.name), ":", line, ": ", cause));
}

absl::Status InFile(const File& file, const absl::Status& status) {
  return {status.code(), absl::StrCat(absl::Utf8SafeCEscape(file.name), ": ", status.message())};
}

absl::StatusOr<std::string_view> TextOf(const File& file) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::string_view text = file.content;
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    return FileError(file, "the file is UTF-16; save it as UTF-8");
  }
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return text;
}

LineReader::LineReader(std::string_view text) : rest_(WithoutTrailingBlanks(text)) {
  for (LineReader ahead = *this; !ahead.done() && ahead.Next().empty();) *this = ahead;
}

std::string_view LineReader::Next() {
  const size_t length =
      std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; }) - rest_.begin();
  const std::string_view line = rest_.substr(0, length);
  rest_.remove_prefix(length);
  if (!done()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
  ++number_;
  return WithoutTrailingBlanks(line);
}

size_t LineReader::CountRemaining() const {
  LineReader ahead = *this;
  while (!ahead.done()) ahead.Next();
  return ahead.number_ - number_;
}

}  // namespace wend
