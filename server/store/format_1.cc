#include "store/format_1.h"

#include <cstdint>
#include <map>
#include <string>

#include "absl/strings/ascii.h"
#include "store/logs.h"
#include "store/schema.h"
#include "store/store.h"
#include "wend/v1/world.pb.h"

namespace wend {
namespace {

// Format 1 had a forest of layers: a root held a source, any other its edits, and a world was a
// leaf. Each layer that a world needs becomes a log of one entry.
class LayerConverter {
 public:
  explicit LayerConverter(Database& database) : database_(database) {}

  void AddWorld(const std::string& name, int64_t layer, stored::World world) {
    stored::Entry entry;
    database_.ForEachRow(
        "SELECT id FROM requests WHERE world = ?1 ORDER BY number", {name},
        [&entry](const Database::Row& row) { entry.add_requests()->set_id(row.Bytes(0)); });
    world.set_log(AddLayer(layer, entry).mark.log());
    TableChange change;
    Store::Name(change, name, world);
    WriteRows(database_, change.writes);
  }

 private:
  struct Converted {
    stored::Mark mark;
    uint32_t depth = 0;
  };

  const Converted& AddLayer(int64_t layer, const stored::Entry& entry) {
    if (const auto done = converted_.find(layer); done != converted_.end()) return done->second;
    const int64_t parent =
        database_.Number("SELECT parent FROM layers WHERE id = ?1", {layer}).value_or(0);
    stored::Log header;
    if (parent != 0) {
      const Converted& above = AddLayer(parent, {});
      *header.mutable_parent() = above.mark;
      header.set_depth(above.depth + 1);
    }
    Converted& converted = converted_[layer];
    converted.mark.set_log(NewStoreId());
    converted.depth = header.depth();
    const std::string bytes = parent == 0 ? SourceOf(layer) : WithEditsOf(layer, entry);
    TableChange change;
    if (!bytes.empty()) {
      Logs::Append(change, converted.mark, bytes);
      converted.mark.set_length(1);
    }
    header.set_first_bytes(bytes.size());
    Logs::Begin(change, converted.mark.log(), header);
    WriteRows(database_, change.writes);
    return converted;
  }

  std::string SourceOf(int64_t layer) {
    stored::Source source;
    database_.ForEachRow("SELECT source FROM sources WHERE layer = ?1", {layer},
                         [&source](const Database::Row& row) { source.set_request(row.Bytes(0)); });
    return source.SerializeAsString();
  }

  std::string WithEditsOf(int64_t layer, stored::Entry entry) {
    database_.ForEachRow(
        "SELECT edit, key, removes, existed FROM edits WHERE layer = ?1 ORDER BY sequence", {layer},
        [&entry](const Database::Row& row) {
          stored::Edit& edit = *entry.add_edits();
          edit.set_record(row.Bytes(0));
          // An edit with no key had its sequence number as one.
          if (const std::string key = row.Bytes(1); !absl::ascii_isdigit(key[0])) edit.set_key(key);
          edit.set_removes(row.Number(2) != 0);
          edit.set_existed(row.Number(3) != 0);
        });
    return entry.SerializeAsString();
  }

  Database& database_;
  std::map<int64_t, Converted> converted_;
};

}  // namespace

void ConvertFormat1(Database& database) {
  LayerConverter converter(database);
  database.ForEachRow("SELECT name, layer, version, settings FROM worlds", {},
                      [&](const Database::Row& row) {
                        const auto settings = ParseRow<v1::World>(row.Bytes(3));
                        database.Fail(settings.status());
                        // A template comes from its file again.
                        if (!settings.ok() || settings->read_only()) return;
                        stored::World world;
                        world.set_version(row.Number(2));
                        world.set_settings(row.Bytes(3));
                        world.set_lease_seconds(settings->lease_seconds());
                        converter.AddWorld(row.Bytes(0), row.Number(1), world);
                      });
  database.RunScript(
      "DROP TABLE layers; DROP TABLE sources; DROP TABLE edits; DROP TABLE worlds; "
      "DROP TABLE requests");
}

}  // namespace wend
