#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

namespace wend {

enum class AgentState : uint8_t { kIdle, kMove, kPatrol, kInvestigate, kChase, kAttack };

// What can change an agent's state.
enum class Stimulus : uint8_t {
  kStopOrder,
  kMoveOrder,
  kPatrolOrder,  // An attack-move is a patrol of one point.
  kAttackOrder,
  kOrderEnded,  // It reached its goal or its route's last point, or found no way there.
  kEnemySeen,
  kNoiseHeard,
  kSearchEnded,  // It has waited its time at the noise, or found no way there.
  kInRange,
  kOutOfRange,
  kTargetRemoved,
  kTrailEnded,  // It can get no nearer to the target, or to where that was last seen.
};

// The state that an agent in `state` enters on `stimulus`, or none if it takes no notice. `order`
// is the state that its standing order calls for: kIdle, kMove or kPatrol.
constexpr std::optional<AgentState> NextState(AgentState state, Stimulus stimulus,
                                              AgentState order) {
  using enum AgentState;
  constexpr std::nullopt_t kNo = std::nullopt;
  // clang-format off
  const std::array<std::array<std::optional<AgentState>, 6>, 12> table = {{
      //                   Idle     Move     Patrol        Investigate   Chase    Attack
      /* kStopOrder     */ {kIdle,   kIdle,   kIdle,        kIdle,        kIdle,   kIdle},
      /* kMoveOrder     */ {kMove,   kMove,   kMove,        kMove,        kMove,   kMove},
      /* kPatrolOrder   */ {kPatrol, kPatrol, kPatrol,      kPatrol,      kPatrol, kPatrol},
      /* kAttackOrder   */ {kChase,  kChase,  kChase,       kChase,       kChase,  kChase},
      /* kOrderEnded    */ {kNo,     kIdle,   kIdle,        kNo,          kNo,     kNo},
      /* kEnemySeen     */ {kChase,  kNo,     kChase,       kChase,       kNo,     kNo},
      /* kNoiseHeard    */ {kNo,     kNo,     kInvestigate, kInvestigate, kNo,     kNo},
      /* kSearchEnded   */ {kNo,     kNo,     kNo,          order,        kNo,     kNo},
      /* kInRange       */ {kNo,     kNo,     kNo,          kNo,          kAttack, kNo},
      /* kOutOfRange    */ {kNo,     kNo,     kNo,          kNo,          kNo,     kChase},
      /* kTargetRemoved */ {kNo,     kNo,     kNo,          kNo,          order,   order},
      /* kTrailEnded    */ {kNo,     kNo,     kNo,          kNo,          order,   kNo},
  }};
  // clang-format on
  return table[std::to_underlying(stimulus)][std::to_underlying(state)];
}

}  // namespace wend
