#include "service/restore.h"

#include <limits>
#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "formats/file.h"
#include "google/protobuf/util/message_differencer.h"
#include "service/edits.h"
#include "service/records.h"
#include "service/slots.h"
#include "service/sources.h"

namespace wend {
namespace {

using NavigatorOr = absl::StatusOr<std::shared_ptr<const Navigator>>;

constexpr Limits kNoLimits = {.max_cells = std::numeric_limits<int64_t>::max(),
                              .max_polygons = std::numeric_limits<size_t>::max()};

// A layer as it was replayed, or why it could not be.
struct Replayed {
  NavigatorOr navigator;
  const std::string* source = nullptr;  // Of its root.
  Bookings bookings;
  size_t children = 0;
};

NavigatorOr ReplaySource(const std::string& record, Routing& routing) {
  v1::CreateWorldRequest request;
  if (!request.ParseFromString(record)) return absl::DataLossError("its source is damaged");
  std::vector<std::string> notes;
  // What was acknowledged comes back, whatever the limits are now.
  absl::StatusOr<std::shared_ptr<const World>> world =
      BuildWorld(request, kNoLimits, notes, [](double /*baked*/) { return true; });
  if (!world.ok()) return world.status();
  return Navigator::Create(*std::move(world), {}, routing);
}

absl::StatusOr<std::shared_ptr<const World>> WithEdits(const World& world,
                                                       const std::vector<std::string>& records) {
  google::protobuf::RepeatedPtrField<v1::Edit> messages;
  for (const std::string& record : records) {
    if (IsBookingRecord(record)) continue;
    if (!messages.Add()->ParseFromString(record)) return absl::DataLossError("an edit is damaged");
  }
  const absl::StatusOr<std::vector<Edit>> edits = ReadEdits(messages, Axes(world));
  if (!edits.ok()) return edits.status();
  return edits->empty() ? world.shared_from_this() : world.Edited(*edits);
}

// An only child has nobody to share its parent's indexes with, so it gets its own.
NavigatorOr ReplayEdits(const Replayed& parent, const std::vector<std::string>& records,
                        const Navigator::Options& options) {
  if (!parent.navigator.ok()) return parent.navigator;
  const Navigator& before = **parent.navigator;
  absl::StatusOr<std::shared_ptr<const World>> world = WithEdits(before.world(), records);
  if (!world.ok()) return world.status();
  if (parent.children == 1) return Navigator::Create(*std::move(world), options, before.routing());
  NavigatorOr copy = before.Copy(options);
  if (!copy.ok() || records.empty()) return copy;
  return (*copy)->Next(*std::move(world));
}

bool IsUnchanged(const v1::CreateWorldRequest& request, const std::string& source,
                 const v1::World& stored) {
  v1::World wanted;
  *wanted.mutable_movers() = request.movers();
  wanted.set_repeatable(request.repeatable());
  wanted.set_read_only(true);
  return google::protobuf::util::MessageDifferencer::Equals(wanted, stored) &&
         SourceRecord(request) == source;
}

absl::Status RestoreWorld(const StoredLayer& leaf, const Replayed& parent, Store& store,
                          Engine& engine, Templates& templates) {
  const StoredWorld& world = *leaf.world;
  v1::World message;
  if (!message.ParseFromString(world.settings))
    return absl::DataLossError("its settings are damaged");
  if (message.read_only()) {
    const auto wanted = templates.find(world.name);
    if (wanted == templates.end() || !IsUnchanged(wanted->second, *parent.source, message)) {
      return store.Delete(world.name);
    }
    templates.erase(wanted);
  }
  absl::StatusOr<WorldSettings> settings = ReadSettings(message);
  if (!settings.ok()) return settings.status();
  NavigatorOr navigator = ReplayEdits(parent, leaf.edits, settings->NavigatorOptions());
  if (!navigator.ok()) return navigator.status();
  const Axes axes((*navigator)->world());
  engine.Restore(world.name,
                 {.version = world.version,
                  .navigator = *std::move(navigator),
                  .settings = std::make_shared<WorldSettings>(*std::move(settings)),
                  .bookings = ReplayBookings(parent.bookings, leaf.edits, axes)},
                 world.request_ids);
  return absl::OkStatus();
}

}  // namespace

absl::Status RestoreWorlds(Store& store, Engine& engine, Templates& templates) {
  const absl::StatusOr<std::vector<StoredLayer>> layers = store.Load();
  if (!layers.ok()) return layers.status();
  std::vector<Replayed> replayed(layers->size());
  for (const StoredLayer& layer : *layers) {
    if (layer.parent) ++replayed[*layer.parent].children;
  }
  for (size_t i = 0; i < layers->size(); ++i) {
    const StoredLayer& layer = (*layers)[i];
    if (!layer.parent) {
      replayed[i].navigator = ReplaySource(layer.source, engine.routing());
      replayed[i].source = &layer.source;
      continue;
    }
    const Replayed& parent = replayed[*layer.parent];
    if (!layer.world) {
      replayed[i].navigator = ReplayEdits(parent, layer.edits, {});
      replayed[i].source = parent.source;
      if (!parent.navigator.ok()) continue;
      replayed[i].bookings =
          ReplayBookings(parent.bookings, layer.edits, Axes((*parent.navigator)->world()));
    } else if (const absl::Status status = RestoreWorld(layer, parent, store, engine, templates);
               !status.ok()) {
      return {status.code(), absl::StrCat("stored world ", QuotedExcerpt(layer.world->name),
                                          " cannot be restored: ", status.message())};
    }
  }
  return absl::OkStatus();
}

}  // namespace wend
