#include "store/store.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "engine/tick.h"
#include "store/schema.h"

namespace wend {

absl::StatusOr<std::unique_ptr<Store>> Store::Open(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / "worlds.db";
  auto database = std::make_unique<Database>(file);
  absl::Status status = PrepareSchema(*database);
  std::unique_ptr<Store> store;
  if (status.ok()) {
    store.reset(new Store(file, std::move(database)));
    status = store->database_->TakeStatus();
  }
  if (status.ok()) return store;
  const std::string cause =
      absl::IsAlreadyExists(status)
          ? "another server is using it: give this one its own --state_dir, or --store=none"
          : std::string{status.message()};
  return absl::Status(status.code(), absl::StrCat(file.string(), ": ", cause));
}

Store::Store(std::filesystem::path file, std::unique_ptr<Database> database)
    : file_(std::move(file)), database_(std::move(database)), layers_(*database_) {}

absl::Status Store::Create(const StoredWorld& world, std::string_view source) {
  return Transact([&] { Name(world, layers_.Plant(source)); });
}

absl::Status Store::Copy(const StoredWorld& world, const std::string& original) {
  return Transact([&] {
    const Layers::Id leaf = LeafOf(original);
    const Layers::Fork fork = layers_.Copy(leaf);
    if (fork.original != leaf) {
      database_->Run("UPDATE worlds SET layer = ?2 WHERE name = ?1", {original, fork.original});
    }
    Name(world, fork.copy);
  });
}

absl::Status Store::Append(const std::string& name, uint64_t version, const std::string& request_id,
                           std::span<const StoredEdit> edits) {
  return Transact([&] {
    const Layers::Id leaf = LeafOf(name);
    for (const StoredEdit& edit : edits) layers_.Append(leaf, edit);
    database_->Run("UPDATE worlds SET version = ?2 WHERE name = ?1",
                   {name, static_cast<int64_t>(version)});
    if (!request_id.empty()) Remember(name, request_id);
  });
}

absl::Status Store::Delete(const std::string& name) {
  return Transact([&] {
    const Layers::Id leaf = LeafOf(name);
    database_->Run("DELETE FROM worlds WHERE name = ?1", {name});
    database_->Run("DELETE FROM requests WHERE world = ?1", {name});
    layers_.Release(leaf);
  });
}

absl::StatusOr<std::vector<StoredLayer>> Store::Load() {
  using Row = Database::Row;
  std::vector<StoredLayer> layers;
  absl::flat_hash_map<Layers::Id, size_t> places;
  const auto add_layer = [&](const Row& row) {
    StoredLayer layer = {.source = row.Bytes(2)};
    if (const auto parent = places.find(row.Number(1)); parent != places.end()) {
      layer.parent = parent->second;
    }
    database_->ForEachRow("SELECT edit FROM edits WHERE layer = ?1 ORDER BY sequence",
                          {row.Number(0)},
                          [&](const Row& edit) { layer.edits.push_back(edit.Bytes(0)); });
    layer.world = WorldAt(row.Number(0));
    places[row.Number(0)] = layers.size();
    layers.push_back(std::move(layer));
  };
  const absl::Status status = Transact([&] {
    database_->ForEachRow(
        "SELECT id, parent, source FROM layers LEFT JOIN sources ON layer = id ORDER BY id", {},
        add_layer);
  });
  if (!status.ok()) return status;
  return layers;
}

absl::Status Store::Flush() const {
  // SQLite holds no lock on its log, so opening and closing that drops none.
  const std::string log = file_.string() + "-wal";
  const int descriptor = open(log.c_str(), O_RDONLY | O_CLOEXEC);
  const int error = descriptor < 0 || fdatasync(descriptor) != 0 ? errno : 0;
  if (descriptor >= 0) close(descriptor);
  return error == 0 ? absl::OkStatus() : absl::ErrnoToStatus(error, log);
}

absl::Status Store::Transact(absl::FunctionRef<void()> work) {
  const std::lock_guard lock(mutex_);
  return database_->Transact(work);
}

Layers::Id Store::LeafOf(const std::string& name) {
  const std::optional<Layers::Id> leaf = FindLeaf(name);
  if (!leaf) database_->Fail(absl::NotFoundError("the store has no such world"));
  return leaf.value_or(0);
}

std::optional<Layers::Id> Store::FindLeaf(const std::string& name) {
  return database_->Number("SELECT layer FROM worlds WHERE name = ?1", {name});
}

void Store::Name(const StoredWorld& world, Layers::Id leaf) {
  const std::optional<Layers::Id> replaced = FindLeaf(world.name);
  database_->Run("REPLACE INTO worlds VALUES (?1, ?2, ?3, ?4)",
                 {world.name, leaf, static_cast<int64_t>(world.version), world.settings});
  if (replaced) layers_.Release(*replaced);
}

void Store::Remember(const std::string& name, const std::string& request_id) {
  const int64_t number =
      1 +
      database_->Number("SELECT max(number) FROM requests WHERE world = ?1", {name}).value_or(0);
  database_->Run("INSERT INTO requests VALUES (?1, ?2, ?3)", {name, number, request_id});
  database_->Run("DELETE FROM requests WHERE world = ?1 AND number <= ?2",
                 {name, number - int64_t{kRememberedRequests}});
}

std::optional<StoredWorld> Store::WorldAt(Layers::Id layer) {
  std::optional<StoredWorld> world;
  database_->ForEachRow(
      "SELECT name, version, settings FROM worlds WHERE layer = ?1", {layer},
      [&world](const Database::Row& row) {
        world = {row.Bytes(0), static_cast<uint64_t>(row.Number(1)), row.Bytes(2)};
      });
  if (!world) return world;
  database_->ForEachRow(
      "SELECT id FROM requests WHERE world = ?1 ORDER BY number", {world->name},
      [&world](const Database::Row& row) { world->request_ids.push_back(row.Bytes(0)); });
  return world;
}

}  // namespace wend
