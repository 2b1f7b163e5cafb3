#include "agents/trades.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "agents/behaviour.h"
#include "agents/point_grid.h"

namespace wend {
namespace {

constexpr double kSecondsToTrade = 0.2;  // Of no progress.
constexpr double kNeighbourInRadii = 3.5;

bool SeeksSlot(const Agent& agent) {
  return agent.order.slot == agent.claim && agent.radius() > 0 && !agent.walker.on_rails();
}

// Half of what a swap would take off the sum of their squared distances, or 0 if they may not swap.
double GainOfTrade(const Agent& one, const Agent& other, const Bookings& bookings) {
  const Point apart = other.walker.position() - one.walker.position();
  const double gain = Dot(apart, one.claim - other.claim);
  if (gain <= 0 || one.traits.mover != other.traits.mover ||
      Distance3d({}, apart) > kNeighbourInRadii * one.radius()) {
    return 0;
  }
  return bookings.Of(one.id)->place == bookings.Of(other.id)->place ? gain : 0;
}

void TakeOver(Agent& agent, Booking booking, Bookings& bookings) {
  agent.order.slot = booking.position;
  std::ranges::fill(agent.order.points, booking.position);
  SetOff(agent, booking.position);
  agent.claim = booking.position;
  booking.unit = agent.id;
  bookings.Hold(std::move(booking));
}

}  // namespace

void TradeSlots(AgentTable& table, Bookings& bookings) {
  if (bookings.empty()) return;
  std::vector<Agent*> held_up;
  std::vector<Agent*> arrived;
  std::vector<Point> positions;
  for (Agent& agent : table.agents) {
    if (!SeeksSlot(agent)) continue;
    if (agent.headway.overall.seconds >= kSecondsToTrade) held_up.push_back(&agent);
    if (agent.state != AgentState::kIdle) continue;
    arrived.push_back(&agent);
    positions.push_back(agent.walker.position());
  }
  if (held_up.empty() || arrived.empty()) return;
  PointGrid grid;
  grid.Build(positions, kNeighbourInRadii * arrived.front()->radius());
  for (Agent* agent : held_up) {
    Agent* partner = nullptr;
    double best = agent->radius() * agent->radius() / 4;
    grid.ForRunsNear(agent->walker.position(), kNeighbourInRadii * agent->radius(),
                     [&](uint32_t i, uint32_t end) {
                       for (; i < end; ++i) {
                         Agent* other = arrived[grid.order()[i]];
                         const double gain = GainOfTrade(*agent, *other, bookings);
                         if (gain <= best) continue;
                         best = gain;
                         partner = other;
                       }
                     });
    if (partner == nullptr) continue;
    const Bookings::Pointer given = bookings.Of(agent->id);
    TakeOver(*agent, *bookings.Of(partner->id), bookings);
    TakeOver(*partner, *given, bookings);
  }
}

}  // namespace wend
