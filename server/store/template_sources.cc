#include "store/template_sources.h"

namespace wend {
namespace {

constexpr const char* kTemplates = "templates";
constexpr const char* kTemplateUser = "template";

}  // namespace

absl::StatusOr<std::optional<stored::Mark>> FindTemplateSource(Store& store,
                                                               const std::string& digest) {
  const absl::StatusOr<std::string> row = store.tables().Get(kTemplates, digest);
  if (!row.ok()) return row.status();
  if (row->empty()) return std::nullopt;
  return ParseRow<stored::Mark>(*row);
}

absl::StatusOr<stored::Mark> KeepTemplateSource(Store& store, const std::string& digest,
                                                const std::string& source) {
  const absl::StatusOr<std::optional<stored::Mark>> found = FindTemplateSource(store, digest);
  if (!found.ok()) return found.status();
  if (const std::optional<stored::Mark>& mark = *found) return *mark;
  Logs::Draft root(store.logs(), {});
  absl::Status status = root.AddInParts(source);
  TableChange change;
  root.Finish(change);
  change.Expect(TableChange::Test::kEquals, {kTemplates, digest, ""});
  change.Put(kTemplates, digest, root.end().SerializeAsString());
  Logs::Use(change, root.end().log(), kTemplateUser);
  if (status.ok()) status = store.tables().Commit(change);
  if (absl::IsAborted(status)) return KeepTemplateSource(store, digest, source);  // Another won.
  if (!status.ok()) return status;
  return root.end();
}

absl::Status KeepOnlyTemplateSources(Store& store, const std::set<std::string>& digests) {
  TableChange change;
  const absl::Status status = ForEachRow(store.tables(), kTemplates, [&](const TableRow& row) {
    if (digests.contains(row.key)) return absl::OkStatus();
    const absl::StatusOr<stored::Mark> mark = ParseRow<stored::Mark>(row.value);
    if (!mark.ok()) return mark.status();
    change.Expect(TableChange::Test::kEquals, row);
    change.Erase(kTemplates, row.key);
    Logs::Drop(change, mark->log(), kTemplateUser);
    return absl::OkStatus();
  });
  return status.ok() ? store.tables().Commit(change) : status;
}

}  // namespace wend
