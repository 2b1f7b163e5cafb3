// Two armies march in formation through a pass until they engage. The game deals the damage.
#include <array>
#include <map>
#include <set>

#include "absl/strings/str_format.h"
#include "game.h"

namespace wend::example {
namespace {

constexpr int kSoldiers = 12;  // Of each army.
constexpr float kStepSeconds = 0.1F;
constexpr int kLongestBattle = 3000;  // In ticks.

struct Army {
  const char* name;
  char camp;
  char objective;
  float speed;
  int damage;  // Each tick, by each soldier that attacks.
};

// Red is quicker, and so is through the pass before they meet.
constexpr std::array<Army, 2> kArmies = {{{"Red", 'R', 'B', 3, 2}, {"Blue", 'B', 'R', 0.5F, 1}}};

int TeamOf(uint64_t soldier) { return soldier > kSoldiers ? 1 : 0; }

void Muster(const Game& game, int team, client::Tick& tick) {
  const Army& army = kArmies[team];
  v1::MoveGroup group;
  for (int i = 0; i < kSoldiers; ++i) {
    v1::AgentCommand& command = *tick.request().add_commands();
    command.set_agent(team * kSoldiers + i + 1);
    v1::Spawn& spawn = *command.mutable_spawn();
    const int rank = i / 4;
    SetPoint({game[army.camp].x + rank - 1, game[army.camp].y + i % 4 - 1.5F},
             spawn.mutable_position());
    spawn.mutable_mover()->set_radius(0.4F);
    spawn.set_speed(army.speed);
    spawn.set_team(team);
    spawn.set_sight_range(6);
    spawn.set_attack_range(0.5F);
    group.add_agents(command.agent());
  }
  SetPoint(game[army.objective], group.mutable_formation()->mutable_goal());
  group.mutable_formation()->set_spacing(1.5F);
  group.set_attack(true);
  *tick.request().add_commands()->mutable_move_group() = group;
}

class Battle {
 public:
  explicit Battle(const Game& game) : game_(game) {}

  bool over() const { return over_; }

  // Sends `tick` with a step, and returns the next, which removes the fallen.
  client::Tick Step(client::Tick tick) {
    tick.request().set_step_seconds(kStepSeconds);
    const client::TickResult result = game_.Send(std::move(tick));
    for (const v1::AgentEvent& event : result.response().events()) {
      if (event.kind() == v1::AGENT_EVENT_KIND_SPOTTED) Tell("The armies sight each other.");
      if (event.kind() == v1::AGENT_EVENT_KIND_IN_ATTACK_RANGE) Tell("They engage.");
    }
    Watch(result.response().agents());
    return Wound(result.response().agents());
  }

 private:
  void Tell(const std::string& news) {
    if (told_.insert(news).second) absl::PrintF("%s\n", news);
  }

  void Watch(const v1::Agents& agents) {
    std::array<int, 2> alive = {};
    int through = 0;
    int resting = 0;
    for (int i = 0; i < agents.ids_size(); ++i) {
      const int team = TeamOf(agents.ids(i));
      ++alive[team];
      if (team == 0 && agents.positions(2 * i) > game_['P'].x) ++through;
      if (agents.states(i) == v1::AGENT_STATE_IDLE) ++resting;
    }
    if (through == kSoldiers) Tell("Red is through the pass.");
    if (alive[0] > 0 && alive[1] > 0) return;
    const char* victor = kArmies[alive[0] > 0 ? 0 : 1].name;
    Tell(absl::StrFormat("%s wins, and marches on.", victor));
    over_ = resting == agents.ids_size();
    if (over_) Tell(absl::StrFormat("%s stands in the enemy's camp.", victor));
  }

  client::Tick Wound(const v1::Agents& agents) {
    constexpr int kHealth = 60;
    client::Tick tick = game_.NewTick();
    for (int i = 0; i < agents.ids_size(); ++i) {
      int& wounds = wounds_[agents.targets(i)];
      if (agents.states(i) != v1::AGENT_STATE_ATTACK || wounds >= kHealth) continue;
      wounds += kArmies[TeamOf(agents.ids(i))].damage;
      if (wounds < kHealth) continue;
      v1::AgentCommand& command = *tick.request().add_commands();
      command.set_agent(agents.targets(i));
      command.mutable_remove();
    }
    return tick;
  }

  const Game& game_;
  std::map<uint64_t, int> wounds_;
  std::set<std::string> told_;
  bool over_ = false;
};

void Play(Game game) {
  game.Draw({
      "..........####..................................",
      "..........####..................................",
      "..........####..................................",
      "..........####..................................",
      "...R.........P..............................B...",
      "................................................",
      "..........####..................................",
      "..........####..................................",
      "..........####..................................",
  });
  client::Tick tick = game.NewTick();
  Muster(game, 0, tick);
  Muster(game, 1, tick);
  absl::PrintF("Two armies of %d set out.\n", kSoldiers);
  Battle battle(game);
  for (int i = 0; i < kLongestBattle && !battle.over(); ++i) tick = battle.Step(std::move(tick));
}

}  // namespace
}  // namespace wend::example

int main(int argc, char** argv) {
  wend::example::Play(wend::example::Game(argc, argv, "skirmish"));
}
