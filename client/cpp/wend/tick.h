#pragma once

#include <span>
#include <string>

#include "wend/arena_message.h"
#include "wend/position.h"
#include "wend/v1/tick.pb.h"

namespace wend::client {

// Makes `request` safe to repeat: it gets a random id unless it has one.
void GiveRequestId(v1::TickRequest& request);

// Gathers what a game has to say and ask in one frame. Each call returns the message that it added,
// for setting options; the reference lasts until the tick is sent. Answers come back in the order
// of their queries, a list for each kind.
class Tick {
 public:
  explicit Tick(const std::string& world) { request_->set_world(world); }

  v1::PathQuery& AddPath(Position start, Position goal);
  v1::PathQuery& AddSmoothPath(Position start, Position goal);
  // A smooth path a row or, with `steps`, a path. The lists are flat, with the world's dimensions.
  v1::PathColumnsQuery& AddPathColumns(std::span<const float> starts, std::span<const float> goals);
  v1::FormationQuery& AddFormation(std::span<const Position> units, Position goal);

  // Edits apply in order, all or none, before any query is answered.
  v1::Paint& Paint(const std::string& area, Position min, Position max);
  v1::Obstacle& AddObstacle(const std::string& id, Position min, Position max);
  void RemoveObstacle(const std::string& id);
  v1::Link& AddLink(const std::string& id, Position start, Position end);
  void RemoveLink(const std::string& id);

  // The mover of every query that names none.
  v1::Mover& mover() { return *request_->mutable_mover(); }

  // For all else that tick.proto offers.
  v1::TickRequest& request() { return *request_; }

 private:
  ArenaMessage<v1::TickRequest> request_;
};

}  // namespace wend::client
