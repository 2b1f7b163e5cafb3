#include "store/layers.h"

#include <vector>

namespace wend {

Layers::Layers(Database& database)
    : database_(database),
      last_sequence_(database.Number("SELECT max(sequence) FROM edits").value_or(0)) {}

Layers::Id Layers::Plant(std::string_view source) {
  const Id root = AddChild(0);
  database_.Run("INSERT INTO sources VALUES (?1, ?2)", {root, source});
  return AddChild(root);
}

Layers::Fork Layers::Copy(Id leaf) {
  if (database_.Number("SELECT 1 FROM edits WHERE layer = ?1 LIMIT 1", {leaf})) {
    return {.original = AddChild(leaf), .copy = AddChild(leaf)};
  }
  return {.original = leaf, .copy = AddChild(ParentOf(leaf))};
}

void Layers::Append(Id leaf, const StoredEdit& edit) { Put(leaf, ++last_sequence_, edit); }

void Layers::Release(Id leaf) {
  const Id parent = ParentOf(leaf);
  Erase(leaf);
  if (parent == 0) return;
  std::vector<Id> children;
  database_.ForEachRow("SELECT id FROM layers WHERE parent = ?1 LIMIT 2", {parent},
                       [&](const Database::Row& row) { children.push_back(row.Number(0)); });
  if (children.empty()) return Release(parent);
  if (children.size() == 1 && ParentOf(parent) != 0) Absorb(parent, children.front());
}

Layers::Id Layers::AddChild(Id parent) {
  database_.Run("INSERT INTO layers (parent) VALUES (?1)", {parent});
  return database_.Number("SELECT last_insert_rowid()").value_or(0);
}

Layers::Id Layers::ParentOf(Id layer) {
  return database_.Number("SELECT parent FROM layers WHERE id = ?1", {layer}).value_or(0);
}

void Layers::Put(Id layer, int64_t sequence, const StoredEdit& edit) {
  const std::string key = edit.key.empty() ? std::to_string(sequence) : edit.key;
  // A row keeps the `existed` of its key's first edit, which tells of the layers above.
  database_.Run(
      "INSERT INTO edits VALUES (?1, ?2, ?3, ?4, ?5, ?6) "
      "ON CONFLICT DO UPDATE SET sequence = ?3, removes = ?4, edit = ?6",
      {layer, key, sequence, int64_t{edit.removes}, int64_t{edit.existed}, edit.bytes});
  if (edit.removes) {
    database_.Run("DELETE FROM edits WHERE layer = ?1 AND key = ?2 AND NOT existed", {layer, key});
  }
}

void Layers::Absorb(Id parent, Id child) {
  database_.ForEachRow("SELECT sequence, edit, key, removes, existed FROM edits WHERE layer = ?1",
                       {child}, [&](const Database::Row& row) {
                         const std::string bytes = row.Bytes(1);
                         Put(parent, row.Number(0),
                             {.bytes = bytes,
                              .key = row.Bytes(2),
                              .removes = row.Number(3) != 0,
                              .existed = row.Number(4) != 0});
                       });
  database_.Run("UPDATE layers SET parent = ?1 WHERE parent = ?2", {parent, child});
  database_.Run("UPDATE worlds SET layer = ?1 WHERE layer = ?2", {parent, child});
  Erase(child);
}

void Layers::Erase(Id layer) {
  database_.Run("DELETE FROM edits WHERE layer = ?1", {layer});
  database_.Run("DELETE FROM sources WHERE layer = ?1", {layer});
  database_.Run("DELETE FROM layers WHERE id = ?1", {layer});
}

}  // namespace wend
