#include "service/sense_calls.h"

#include <algorithm>
#include <vector>

#include "service/paths.h"
#include "tactics/hearing.h"
#include "tactics/sight.h"

namespace wend {
namespace {

// From a SightQuery or a Watcher.
template <typename Message>
absl::Status ReadWatcher(const Message& message, const Axes& axes, Watcher& watcher) {
  if (!message.has_eye()) return absl::InvalidArgumentError("there is no eye");
  watcher.position = axes.Read(message.eye());
  if (message.has_range()) watcher.range = message.range();
  if (message.has_facing()) watcher.facing = axes.Read(message.facing());
  if (message.has_cone_degrees()) watcher.cone_degrees = message.cone_degrees();
  if (message.has_eye_height()) watcher.eye_height = message.eye_height();
  if (message.has_cone_degrees() && !message.has_facing())
    return absl::InvalidArgumentError("a cone needs a facing");
  return CheckWatcher(watcher);
}

absl::Status NotFinite(const std::string& what) {
  return absl::InvalidArgumentError(what + " has a coordinate that is not a finite number");
}

absl::Status AnswerSight(const Vision& vision, const Axes& axes, const v1::SightQuery& query,
                         v1::Sight& answer) {
  Watcher watcher;
  if (absl::Status status = ReadWatcher(query, axes, watcher); !status.ok()) return status;
  if (!query.has_target()) return absl::InvalidArgumentError("there is no target");
  const Point target = axes.Read(query.target());
  if (!IsFinite(target)) return NotFinite("the target");
  answer.set_visible(vision.Sees(watcher, target));
  return absl::OkStatus();
}

absl::Status AnswerWatch(const Vision& vision, Inquiry& inquiry, const v1::WatchQuery& query,
                         v1::Watch& answer) {
  std::vector<Point> targets;
  inquiry.axes.Read(query.targets(), targets);
  if (!std::ranges::all_of(targets, IsFinite)) return NotFinite("a target");
  std::vector<Watcher> watchers;
  std::vector<v1::View*> views;
  for (const v1::Watcher& message : query.watchers()) {
    v1::View& view = *answer.add_views();
    Watcher watcher;
    if (const absl::Status status = ReadWatcher(message, inquiry.axes, watcher); !status.ok()) {
      Refuse(status, view);
      continue;
    }
    watchers.push_back(watcher);
    views.push_back(&view);
  }
  vision.Watch(watchers, targets, inquiry.job, [&](size_t watcher, std::span<const uint32_t> seen) {
    if (!inquiry.Fits(seen.size_bytes())) return false;
    views[watcher]->mutable_targets()->Add(seen.begin(), seen.end());
    return true;
  });
  return absl::OkStatus();
}

absl::Status AnswerNoise(const Hearing& hearing, Inquiry& inquiry, const v1::NoiseQuery& query,
                         v1::Hearers& answer) {
  if (!query.has_position()) return absl::InvalidArgumentError("the noise has no position");
  const Noise noise = {inquiry.axes.Read(query.position()), query.loudness(),
                       query.through_walls()};
  if (absl::Status status = CheckNoise(noise); !status.ok()) return status;
  std::vector<Point> listeners;
  inquiry.axes.Read(query.listeners(), listeners);
  if (!std::ranges::all_of(listeners, IsFinite)) return NotFinite("a listener");
  const auto router = inquiry.RouterFor(query, PathKind::kSmooth);
  if (!router.ok()) return router.status();
  Path path;
  for (uint32_t i = 0; i < listeners.size() && inquiry.job.Continue(); ++i) {
    const std::optional<double> distance = hearing.Heard(noise, listeners[i], inquiry.job);
    if (!distance) continue;
    v1::Hearer& hearer = *answer.add_hearers();
    hearer.set_listener(i);
    hearer.set_distance(static_cast<float>(*distance));
    if (!query.with_paths()) continue;
    (*router)->Find({.start = listeners[i], .goal = noise.position, .allow_partial = true},
                    inquiry.job, path);
    WritePath(path, inquiry, *hearer.mutable_path());
  }
  return absl::OkStatus();
}

}  // namespace

void AnswerSenses(Inquiry& inquiry, const v1::TickRequest& request, v1::TickResponse& response) {
  const Hearing hearing(*inquiry.snapshot.navigator);
  inquiry.AnswerEach(request.noises(), *response.mutable_noises(),
                     [&](const auto& query, auto& answer) {
                       return AnswerNoise(hearing, inquiry, query, answer);
                     });
  if (request.sights().empty() && request.watches().empty()) return;
  const Vision vision(*inquiry.snapshot.navigator);
  inquiry.AnswerEach(request.sights(), *response.mutable_sights(),
                     [&](const auto& query, auto& answer) {
                       return AnswerSight(vision, inquiry.axes, query, answer);
                     });
  inquiry.AnswerEach(
      request.watches(), *response.mutable_watches(),
      [&](const auto& query, auto& answer) { return AnswerWatch(vision, inquiry, query, answer); });
}

}  // namespace wend
