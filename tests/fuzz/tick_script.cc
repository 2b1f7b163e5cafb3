#include "tests/fuzz/tick_script.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "absl/strings/str_split.h"
#include "google/protobuf/text_format.h"
#include "service/log.h"
#include "service/tick_calls.h"
#include "service/world_calls.h"

namespace wend {
namespace {

using google::protobuf::TextFormat;

struct Rig {
  Rig() { SetUpLog(LogFormat::kText, LogLevel::kError); }

  Routing routing{{.route_cache_bytes = 1 << 20}};
  Metrics metrics{routing.counters()};
  MemoryGuard memory{1, [] { return size_t{0}; }};
  Journal journal;
  Engine engine{routing, journal, {.max_cells = 1 << 14, .max_polygons = 1 << 12}};
  Directory worlds{engine};
  Backend backend{.engine = engine, .worlds = worlds, .metrics = metrics, .memory = memory};
};

template <typename Numbers>
bool AllFinite(const Numbers& numbers) {
  return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

bool IsSound(const v1::Path& path) {
  return path.outcome() != v1::OUTCOME_UNSPECIFIED &&
         (path.outcome() == v1::OUTCOME_INVALID) != path.error().empty() && path.cost() >= 0 &&
         std::isfinite(path.cost()) && AllFinite(path.points());
}

bool IsSound(const v1::TickRequest& tick, const v1::TickResponse& reply) {
  for (const auto* paths :
       {&reply.paths(), &reply.smooth_paths(), &reply.farthest(), &reply.flee()}) {
    if (!std::ranges::all_of(*paths, [](const v1::Path& path) { return IsSound(path); }))
      return false;
  }
  return reply.paths_size() == tick.paths_size() &&
         reply.smooth_paths_size() == tick.smooth_paths_size() &&
         reply.formations_size() == tick.formations_size() &&
         AllFinite(reply.agents().positions()) && AllFinite(reply.agents().velocities());
}

}  // namespace

std::optional<TickScript> TickScript::Parse(const std::string& text) {
  const std::vector<std::string> paragraphs = absl::StrSplit(text, "\n\n");
  TickScript script;
  if (!TextFormat::ParseFromString(paragraphs.front(), &script.world)) return std::nullopt;
  script.world.set_world("w");
  for (size_t i = 1; i < paragraphs.size(); ++i) {
    v1::TickRequest& tick = script.ticks.emplace_back();
    if (!TextFormat::ParseFromString(paragraphs[i], &tick)) return std::nullopt;
    tick.set_world("w");
  }
  return script;
}

std::string TickScript::Text() const {
  TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  printer.SetUseShortRepeatedPrimitives(true);
  std::string text;
  printer.PrintToString(world, &text);
  for (std::string paragraph; const v1::TickRequest& tick : ticks) {
    printer.PrintToString(tick, &paragraph);
    text += "\n\n" + paragraph;
  }
  return text;
}

absl::Status TickScript::Run() const {
  static Rig rig;
  Job job;
  v1::CreateWorldResponse created;
  absl::Status status = HandleCreateWorld(rig.backend, world, created, job);
  if (!status.ok()) return status;
  uint64_t version = 1;  // Edits make one version, and a refused tick makes none.
  for (const v1::TickRequest& tick : ticks) {
    v1::TickResponse reply;
    if (!HandleTick(rig.backend, tick, reply, job).ok()) continue;
    const bool may_be_retry = !tick.request_id().empty() && reply.version() == version;
    if (!tick.edits().empty() && !may_be_retry) ++version;
    if (reply.version() != version || !IsSound(tick, reply)) {
      status.Update(absl::InternalError("a bad reply: " + reply.ShortDebugString()));
    }
  }
  v1::DeleteWorldRequest deletion;
  v1::DeleteWorldResponse deleted;
  deletion.set_world("w");
  status.Update(HandleDeleteWorld(rig.backend, deletion, deleted, job));
  return status;
}

}  // namespace wend
