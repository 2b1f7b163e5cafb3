#include "service/templates.h"

#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "formats/disk.h"
#include "formats/load.h"
#include "google/protobuf/util/json_util.h"

namespace wend {
namespace {

absl::Status ReadOptionsFile(const std::filesystem::path& path, v1::CreateWorldRequest& request) {
  absl::StatusOr<std::string> content = ReadLocalFile(path);
  if (!content.ok())
    return absl::IsNotFound(content.status()) ? absl::OkStatus() : content.status();
  const File file = {path.string(), *std::move(content)};
  const absl::StatusOr<std::string_view> text = TextOf(file);
  if (!text.ok()) return text.status();
  const auto parsed = google::protobuf::util::JsonStringToMessage(std::string(*text), &request);
  if (!parsed.ok()) return FileError(file, std::string{parsed.message()});
  if (!request.files().empty() || request.lease_seconds() != 0 || request.replace()) {
    return FileError(file, "a template's options cannot set files, lease_seconds or replace");
  }
  return absl::OkStatus();
}

absl::Status AddTemplate(const std::filesystem::path& folder, const std::filesystem::path& path,
                         Templates& templates) {
  const std::filesystem::path relative = path.lexically_relative(folder);
  absl::StatusOr<std::vector<File>> files = ReadMapFiles(folder, relative);
  if (!files.ok()) return files.status();
  const std::filesystem::path options = path.string() + ".options";
  if (IsLikelyAPart(files->front()) && !std::filesystem::exists(options)) return absl::OkStatus();
  const std::string name = std::filesystem::path(relative).replace_extension();
  if (templates.contains(name)) {
    return absl::InvalidArgumentError(absl::StrCat(path.string(), " and ",
                                                   templates[name].files(0).name(),
                                                   " would both be world ", QuotedExcerpt(name)));
  }
  v1::CreateWorldRequest& request = templates[name];
  if (absl::Status status = ReadOptionsFile(options, request); !status.ok()) {
    return status;
  }
  request.set_world(name);
  for (File& file : *files) {
    v1::File& sent = *request.add_files();
    sent.set_name(file.name);
    sent.set_content(std::move(file.content));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Templates> ReadTemplates(const std::filesystem::path& folder) {
  using Walk = std::filesystem::recursive_directory_iterator;
  Templates templates;
  std::error_code error;
  Walk entry(folder, std::filesystem::directory_options::follow_directory_symlink, error);
  for (; !error && entry != Walk(); entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (IsWorldFile(name) && !entry->is_directory(error)) {
      absl::Status status = AddTemplate(folder, entry->path(), templates);
      if (!status.ok()) return status;
    }
  }
  if (error) return absl::ErrnoToStatus(error.value(), folder.string());
  return templates;
}

}  // namespace wend
