#include "service/movers.h"

#include "absl/strings/str_cat.h"
#include "formats/file.h"

namespace wend {

Mover ReadMoverFields(const v1::Mover& message) {
  Mover mover;
  if (message.has_radius()) mover.radius = message.radius();
  if (message.has_four_way()) mover.four_way = message.four_way();
  for (const auto& [area, cost] : message.area_costs()) mover.area_costs[area] = cost;
  mover.avoid_areas.assign(message.avoid_areas().begin(), message.avoid_areas().end());
  return mover;
}

void WriteMover(const Mover& mover, v1::Mover& message) {
  if (mover.radius) message.set_radius(static_cast<float>(*mover.radius));
  if (mover.four_way) message.set_four_way(*mover.four_way);
  for (const auto& [area, cost] : mover.area_costs) {
    (*message.mutable_area_costs())[area] = static_cast<float>(cost);
  }
  message.mutable_avoid_areas()->Add(mover.avoid_areas.begin(), mover.avoid_areas.end());
}

Area ReadArea(const v1::Area& message) {
  return {.name = message.name(),
          .cost = message.has_cost() ? message.cost() : 1,
          .impassable = message.impassable(),
          .opaque = message.opaque()};
}

absl::StatusOr<std::map<std::string, Mover>> ReadNamedMovers(const NamedMoverMessages& messages) {
  std::map<std::string, Mover> movers;
  for (const auto& [name, message] : messages) {
    if (!message.name().empty() && message.name() != name) {
      return absl::InvalidArgumentError(
          absl::StrCat("mover ", QuotedExcerpt(name),
                       ": a named mover cannot start from another: give its fields"));
    }
    movers[name] = ReadMoverFields(message);
  }
  return movers;
}

void WriteNamedMovers(const std::map<std::string, Mover>& movers, NamedMoverMessages& messages) {
  for (const auto& [name, mover] : movers) WriteMover(mover, messages[name]);
}

absl::StatusOr<MoverReader> MoverReader::Create(const Snapshot& snapshot,
                                                const v1::Mover& of_request) {
  MoverReader reader(*snapshot.settings, of_request);
  absl::Status status = reader.Resolve(v1::Mover::default_instance(), reader.common_);
  status.Update(snapshot.world().BodyOf(reader.common_, PathKind::kSmooth).status());
  if (!status.ok()) return status;
  return reader;
}

absl::Status MoverReader::Resolve(const v1::Mover& own, Mover& mover) const {
  const std::string& name = own.name().empty() ? of_request_->name() : own.name();
  mover = ReadMoverFields(*of_request_).OverriddenBy(ReadMoverFields(own));
  if (name.empty()) return absl::OkStatus();
  const auto named = settings_->movers.find(name);
  if (named == settings_->movers.end()) {
    return absl::InvalidArgumentError(absl::StrCat("the world has no mover ", QuotedExcerpt(name)));
  }
  mover = named->second.OverriddenBy(mover);
  return absl::OkStatus();
}

}  // namespace wend
