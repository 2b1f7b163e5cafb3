#include "service/storage/replayer.h"

#include <algorithm>
#include <limits>

#include "service/description.h"
#include "service/edits.h"
#include "service/slots.h"
#include "service/sources.h"
#include "service/storage/records.h"

namespace wend {
namespace {

using NavigatorOr = absl::StatusOr<std::shared_ptr<const Navigator>>;

// What was acknowledged comes back, whatever the limits are now.
Limits NoLimits() {
  Limits limits;
  limits.max_cells = std::numeric_limits<int64_t>::max();
  limits.max_polygons = std::numeric_limits<size_t>::max();
  limits.max_unpacked_mb = std::numeric_limits<uint32_t>::max();
  return limits;
}

std::vector<std::string> RecordsOf(const std::vector<stored::Entry>& entries) {
  std::vector<std::string> records;
  for (const stored::Entry& entry : entries) {
    for (const stored::Edit& edit : entry.edits()) records.push_back(edit.record());
  }
  return records;
}

// An only child has nobody to share its parent's indexes with, so it gets its own.
NavigatorOr WithEdits(const Navigator& parent, bool only_child,
                      const std::vector<std::string>& records, const Navigator::Options& options) {
  google::protobuf::RepeatedPtrField<v1::Edit> messages;
  for (const std::string& record : records) {
    if (IsBookingRecord(record)) continue;
    if (!messages.Add()->ParseFromString(record)) return absl::DataLossError("an edit is damaged");
  }
  const absl::StatusOr<std::vector<Edit>> edits = ReadEdits(messages, Axes(parent.world()));
  if (!edits.ok()) return edits.status();
  absl::StatusOr<std::shared_ptr<const World>> world =
      edits->empty() ? parent.world().shared_from_this() : parent.world().Edited(*edits);
  if (!world.ok()) return world.status();
  if (only_child) return Navigator::Create(*std::move(world), options, parent.routing());
  NavigatorOr copy = parent.Copy(options);
  if (!copy.ok() || edits->empty()) return copy;
  return (*copy)->Next(*std::move(world));
}

}  // namespace

absl::StatusOr<Snapshot> Replayer::Rebuild(const StoredWorld& world) {
  const absl::StatusOr<v1::World> message = ParseRow<v1::World>(world.tenure.row.settings());
  absl::StatusOr<WorldSettings> settings = message.ok() ? ReadSettings(*message) : message.status();
  if (!settings.ok()) return settings.status();
  const absl::StatusOr<std::vector<stored::Mark>> line = LineOf(world.tenure);
  if (!line.ok()) return line.status();

  const NameLocks::Lock building(roots_, line->back().log());
  const Navigator::Options options = settings->NavigatorOptions();
  absl::StatusOr<State> state = StateAt(*line, world, &options);
  if (!state.ok()) return state.status();
  const uint64_t logged = world.entries.empty() ? 0 : world.entries.back().version();
  return Snapshot{.version = std::max(world.tenure.row.version(), logged),
                  .navigator = std::move(state->navigator),
                  .settings = std::make_shared<WorldSettings>(*std::move(settings)),
                  .bookings = std::move(state->bookings)};
}

void Replayer::Remember(const stored::Mark& mark, const std::shared_ptr<const Navigator>& navigator,
                        const Bookings& bookings) {
  const std::lock_guard lock(mutex_);
  Known& known = known_[{mark.log(), mark.length()}];
  if (known.navigator.expired()) known = {navigator, bookings};
}

void Replayer::LetGoOfUnusedSince(Clock::time_point time) {
  std::vector<std::shared_ptr<const Navigator>> dropped;  // Freed once the lock is released.
  const std::lock_guard lock(mutex_);
  std::erase_if(known_, [](const auto& entry) { return entry.second.navigator.expired(); });
  for (auto& [mark, known] : known_) {
    if (known.kept != nullptr && known.used <= time) dropped.push_back(std::move(known.kept));
  }
}

absl::StatusOr<std::vector<stored::Mark>> Replayer::LineOf(const Tenure& tenure) {
  std::vector<stored::Mark> line;
  if (tenure.end.length() > 0) line.push_back(tenure.end);
  for (absl::StatusOr<stored::Log> header = tenure.header; header->has_parent();) {
    line.push_back(header->parent());
    header = logs_.Header(line.back().log());
    if (!header.ok()) return header.status();
  }
  if (line.empty()) return absl::DataLossError("it has no source");
  return line;
}

// With `options` the navigator is to be a world's own. Without, it is only an ancestor.
absl::StatusOr<Replayer::State> Replayer::StateAt(std::span<const stored::Mark> line,
                                                  const StoredWorld& world,
                                                  const Navigator::Options* options) {
  if (std::optional<State> known = Recall(line.front())) {
    if (options == nullptr) return *std::move(known);
    NavigatorOr copy = known->navigator->Copy(*options);
    if (!copy.ok()) return copy.status();
    return State{*std::move(copy), std::move(known->bookings)};
  }
  const Navigator::Options chosen = options != nullptr ? *options : Navigator::Options();
  absl::StatusOr<State> state =
      line.size() == 1 ? FromSource(line.front(), chosen) : FromParent(line, world, chosen);
  if (!state.ok()) return state;
  Remember(line.front(), state->navigator, state->bookings);
  Recall(line.front());
  return state;
}

absl::StatusOr<Replayer::State> Replayer::FromSource(const stored::Mark& root,
                                                     const Navigator::Options& options) {
  const absl::StatusOr<stored::Source> source = logs_.SourceAt(root);
  const absl::StatusOr<v1::CreateWorldRequest> request =
      source.ok() ? ParseRow<v1::CreateWorldRequest>(source->request()) : source.status();
  if (!request.ok()) return request.status();
  Building building = {.baked = BakedFacesOf(*source)};
  absl::StatusOr<std::shared_ptr<const World>> world = BuildWorld(*request, NoLimits(), building);
  NavigatorOr navigator =
      world.ok() ? Navigator::Create(*std::move(world), options, routing_) : world.status();
  if (!navigator.ok()) return navigator.status();
  return State{*std::move(navigator)};
}

absl::StatusOr<Replayer::State> Replayer::FromParent(std::span<const stored::Mark> line,
                                                     const StoredWorld& world,
                                                     const Navigator::Options& options) {
  const absl::StatusOr<State> parent = StateAt(line.subspan(1), world, nullptr);
  if (!parent.ok()) return parent.status();
  const absl::StatusOr<bool> shared = logs_.HasSeveralUsers(line[1].log());
  if (!shared.ok()) return shared.status();
  const absl::StatusOr<std::vector<stored::Entry>> entries =
      line.front().log() == world.tenure.end.log() ? world.entries : logs_.EntriesTo(line.front());
  if (!entries.ok()) return entries.status();
  const std::vector<std::string> records = RecordsOf(*entries);
  NavigatorOr navigator = WithEdits(*parent->navigator, !*shared, records, options);
  if (!navigator.ok()) return navigator.status();
  return State{*std::move(navigator),
               ReplayBookings(parent->bookings, records, Axes(parent->navigator->world()))};
}

// What is recalled is kept.
std::optional<Replayer::State> Replayer::Recall(const stored::Mark& mark) {
  const std::lock_guard lock(mutex_);
  const auto found = known_.find({mark.log(), mark.length()});
  if (found == known_.end()) return std::nullopt;
  Known& known = found->second;
  known.kept = known.navigator.lock();
  known.used = Clock::now();
  return known.kept != nullptr ? std::optional(State{known.kept, known.bookings}) : std::nullopt;
}

}  // namespace wend
