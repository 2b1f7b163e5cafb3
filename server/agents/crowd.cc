#include "agents/crowd.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "agents/behaviour.h"
#include "agents/detours.h"
#include "agents/locomotion.h"
#include "agents/place_watch.h"
#include "agents/trades.h"

namespace wend {
namespace {

// Agents are safe at any length of substep. These bounds are for steering well, at a bounded cost.
constexpr double kLongestSubstep = 0.25;
constexpr double kShortestSubstep = 1.0 / 60;
constexpr size_t kMostSubsteps = 512;
// A step cannot be cancelled, so it must end soon.
constexpr size_t kMostAgentSubsteps = 4'000'000;
constexpr double kStrideInRadii = 1;

}  // namespace

void Crowd::Enter(std::shared_ptr<const Navigator> navigator, Bookings& bookings, Job& job) {
  bookings_ = &bookings;
  if (navigator.get() != movers_.navigator()) {
    lookout_.Enter(*navigator);
    listeners_.reset();
    movers_.Rebind(std::move(navigator));
    ForEachAgent(job, [&](Agent& agent, uint32_t) {
      const SharedMover& mover = *agent.traits.mover;
      agent.walker.Rebind(mover.router, mover.closed, job);
    });
    disturbed_ = true;
  }
  if (!bookings.SameAs(followed_)) {
    ForEachAgent(job, [&](Agent& agent, uint32_t) { FollowBooking(agent); });
    followed_ = bookings;
    disturbed_ = true;
  }
}

void Crowd::Advance(double seconds, Job& job) {
  if (std::exchange(disturbed_, false)) PlanOrders(job);
  if (seconds == 0) return;
  listeners_.reset();
  const size_t most = std::clamp<size_t>(kMostAgentSubsteps / (size() + 1), 1, kMostSubsteps);
  // A step as a float is a little over or under what the game meant.
  const double substeps =
      std::clamp(std::ceil(seconds / LongestSubstep() - 1e-3), 1.0, static_cast<double>(most));
  for (int i = 0; i < static_cast<int>(substeps); ++i) {
    MoveAll(seconds / substeps, job);
    TradeSlots(table_, *bookings_);
    ThinkAll(seconds / substeps, job);
  }
}

std::vector<AgentEvent> Crowd::TakeEvents() {
  std::vector<AgentEvent> events;
  for (Agent& agent : table_.agents) {
    if (agent.events.empty()) continue;
    if (std::exchange(agent.order.forfeit, false)) bookings_->Release(agent.id);
    std::ranges::move(agent.events, std::back_inserter(events));
    agent.events.clear();
  }
  const auto crosses = [](const AgentEvent& event) {
    return event.kind == EventKind::kEnteredPlace || event.kind == EventKind::kLeftPlace;
  };
  if (std::exchange(occupants_changed_, false) || std::ranges::any_of(events, crosses))
    CountOccupants();
  return events;
}

void Crowd::Report(bool changed_only, absl::FunctionRef<void(const AgentView&)> visit) {
  for (Agent& agent : table_.agents) {
    const AgentView view = agent.view();
    if (changed_only && view == agent.reported) continue;
    agent.reported = view;
    visit(view);
  }
}

void Crowd::ForEachAgent(Job& job, absl::FunctionRef<void(Agent&, uint32_t)> work) {
  job.ForEach(size(), [&](size_t begin, size_t end) {
    constexpr size_t kAhead = 4;
    for (auto i = static_cast<uint32_t>(begin); i < end; ++i) {
      table_.agents[std::min(i + kAhead, end - 1)].PrefetchForStep();
      work(table_.agents[i], i);
    }
  });
}

void Crowd::PlanOrders(Job& job) {
  std::vector<Agent*> ordered;
  for (Agent& agent : table_.agents) {
    if (agent.unplanned && agent.order.march == 0) ordered.push_back(&agent);
  }
  ThinkAll(0, job);
  std::erase_if(ordered, [](const Agent* agent) { return agent->state != agent->order.state; });
  SpreadOverDetours(ordered, job);
}

void Crowd::ThinkAll(double seconds, Job& job) {
  std::erase_if(marches_, [&](March& march) { return !march.Lead(table_); });
  const Places& places = movers_.navigator()->world().places();
  lookout_.Update();
  ForEachAgent(job, [&](Agent& agent, uint32_t) {
    Think(agent, lookout_, seconds, job);
    if (!places.empty() || !agent.places.empty())
      NoticePlaces(agent, places, agent.walker.position());
  });
}

void Crowd::MoveAll(double seconds, Job& job) {
  intentions_.resize(size());
  ForEachAgent(job, [&](Agent& agent, uint32_t index) {
    intentions_[index] = Intend(agent, index, clock_, seconds);
    if (!agent.walker.on_rails()) return;
    Steering unhindered;
    TakeStep(agent, intentions_[index], unhindered, seconds);
    intentions_[index].height = 0;
  });
  std::erase_if(intentions_, [](const Disc& disc) { return disc.height == 0; });
  const auto expect = [&](const Disc& disc) { table_.agents[disc.agent].PrefetchForStep(); };
  traffic_.Steer(intentions_, seconds, job, expect, [&](const Disc& disc, Steering& steering) {
    TakeStep(table_.agents[disc.agent], disc, steering, seconds);
  });
  clock_ += seconds;
}

void Crowd::CountOccupants() {
  auto occupants = std::make_shared<Occupants>();
  for (const Agent& agent : table_.agents) {
    for (const std::string& place : agent.places) (*occupants)[place].push_back(agent.id);
  }
  occupants_ = std::move(occupants);
}

double Crowd::LongestSubstep() const {
  double longest = kLongestSubstep;
  for (const Agent& agent : table_.agents) {
    const double stride = kStrideInRadii * agent.radius();
    if (stride > 0 && agent.traits.speed * longest > stride && !agent.walker.on_rails()) {
      longest = stride / agent.traits.speed;
    }
  }
  return std::max(longest, kShortestSubstep);
}

}  // namespace wend
