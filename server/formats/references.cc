#include "formats/references.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "formats/document.h"

namespace wend {
namespace {

// A map from a stranger can make a client send files of these kinds, and no others.
bool IsMapPart(const std::string& name) {
  constexpr std::array<std::string_view, 7> kParts = {".tsx",  ".tsj",   ".tx", ".tj",
                                                      ".json", ".ldtkl", ".bin"};
  // The system would end the name at a NUL, before its extension.
  return std::ranges::contains(kParts, ExtensionOf(name)) && !name.contains('\0');
}

bool MayHoldReferences(const std::string& name) {
  constexpr std::array<std::string_view, 7> kHolders = {".tmx", ".tmj",  ".json", ".tx",
                                                        ".tj",  ".ldtk", ".gltf"};
  return std::ranges::contains(kHolders, ExtensionOf(name));
}

// glTF names a file by a URI, in which a blank is %20.
std::string PercentDecoded(const std::string& uri) {
  std::string name;
  for (size_t i = 0; i < uri.size(); ++i) {
    const bool escape = uri[i] == '%' && i + 2 < uri.size() && absl::ascii_isxdigit(uri[i + 1]) &&
                        absl::ascii_isxdigit(uri[i + 2]);
    name += escape ? static_cast<char>(std::stoi(uri.substr(i + 1, 2), nullptr, 16)) : uri[i];
    if (escape) i += 2;
  }
  return name;
}

}  // namespace

std::string ResolveReference(const std::string& from, std::string reference) {
  std::ranges::replace(reference, '\\', '/');
  return (std::filesystem::path(from).parent_path() / reference).lexically_normal();
}

std::vector<std::string> ReferencesOf(const File& file) {
  std::vector<std::string> names;
  if (!MayHoldReferences(file.name)) return names;
  const absl::StatusOr<Json> document = ParseDocument(file);
  if (!document.ok()) return names;
  for (std::vector<const Json*> pending = {&*document}; !pending.empty();) {
    const Json& node = *pending.back();
    pending.pop_back();
    for (const std::string& name :
         {TextIn(node, "source"), TextIn(node, "template"), TextIn(node, "externalRelPath"),
          PercentDecoded(TextIn(node, "uri"))}) {
      if (IsMapPart(name)) names.push_back(ResolveReference(file.name, name));
    }
    for (const Json& child : node) {
      if (child.is_structured()) pending.push_back(&child);
    }
  }
  return names;
}

SentFiles::SentFiles(std::span<const File> files) {
  for (const File& file : files) {
    files_.emplace(absl::AsciiStrToLower(ResolveReference("", file.name)), &file);
  }
}

absl::StatusOr<const File*> SentFiles::Find(const File& from, const std::string& reference) const {
  const auto found = files_.find(
      absl::AsciiStrToLower(ResolveReference(ResolveReference("", from.name), reference)));
  if (found != files_.end()) return found->second;
  return FileError(from, absl::StrCat("it refers to ", QuotedExcerpt(reference),
                                      ", which is not among the files that were sent"));
}

}  // namespace wend
