#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "agents/crowd.h"
#include "tests/tactics/drawn_ground.h"

namespace wend {

// A crowd on drawn ground. An agent spawned at a letter has that letter as its id.
class Arena : public DrawnGround {
 public:
  using Action = decltype(AgentCommand::action);
  static constexpr double kRadius = 0.4;
  static constexpr double kStep = 0.1;

  using DrawnGround::DrawnGround;

  absl::Status Try(AgentId id, const Action& action) {
    crowd_.Enter(navigator(), bookings_, *job_);
    return crowd_.Apply({id, action}, *job_);
  }
  void Order(AgentId id, const Action& action) { EXPECT_EQ(Try(id, action), absl::OkStatus()); }

  void Add(AgentId id, Point position, TraitChanges traits = {}) {
    traits.mover = traits.mover.value_or(Mover{.radius = kRadius});
    traits.speed = traits.speed.value_or(2);
    Order(id, Spawn{position, traits});
  }
  void Add(char mark, const TraitChanges& traits = {}) { Add(mark, (*this)[mark], traits); }

  // One tick. With no time it only plans and reports.
  void Step(double seconds = kStep) {
    crowd_.Enter(navigator(), bookings_, *job_);
    crowd_.Advance(seconds, *job_);
    for (AgentEvent& event : crowd_.TakeEvents()) events_.push_back(std::move(event));
    agents_.clear();
    crowd_.Report(false, [&](const AgentView& view) { agents_[view.id] = view; });
  }

  // Steps until `done`, and returns whether that came within `seconds`.
  bool RunUntil(const std::function<bool()>& done, double seconds = 60) {
    for (double spent = 0; spent < seconds; spent += kStep) {
      Step();
      if (done()) return true;
    }
    return false;
  }
  bool RunUntil(AgentId id, AgentState state) {
    return RunUntil([&] { return StateOf(id) == state; });
  }
  void Wait(double seconds) {
    RunUntil([] { return false; }, seconds);
  }

  const std::map<AgentId, AgentView>& agents() const { return agents_; }
  Point PositionOf(AgentId id) const { return agents_.at(id).position; }
  AgentState StateOf(AgentId id) const { return agents_.at(id).state; }

  bool AllRest() const {
    return std::ranges::all_of(agents_, [](const auto& entry) {
      return entry.second.state == AgentState::kIdle && entry.second.velocity == Point{};
    });
  }

  // The least distance between two agents' centres.
  double Closest() const {
    std::vector<Point> points;
    points.reserve(agents_.size());
    for (const auto& [id, view] : agents_) points.push_back(view.position);
    return NarrowestGap(points);
  }

  const std::vector<AgentEvent>& events() const { return events_; }
  std::vector<EventKind> EventsOf(AgentId id) const {
    std::vector<EventKind> kinds;
    for (const AgentEvent& event : events_) {
      if (event.agent == id) kinds.push_back(event.kind);
    }
    return kinds;
  }

  int Count(AgentId id, EventKind kind) const { return std::ranges::count(EventsOf(id), kind); }

  Crowd& crowd() { return crowd_; }
  Bookings& bookings() { return bookings_; }
  void Use(Job& job) { job_ = &job; }

 private:
  Job one_thread_;
  Job* job_ = &one_thread_;
  Bookings bookings_;
  Crowd crowd_{1000};
  std::map<AgentId, AgentView> agents_;
  std::vector<AgentEvent> events_;
};

MATCHER_P(IsAt, point, "") { return Distance3d(arg, point) < 0.06; }

}  // namespace wend
