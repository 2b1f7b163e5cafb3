// Plays the game's part for 300 villagers on a copy of maps/village.tmx, until it is stopped. Each
// goes round the places of a trade, and stays a while at each. The server does all of the walking.
// Usage: demo_village ADDRESS
#include <array>
#include <chrono>
#include <cstdlib>
#include <map>
#include <random>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "wend/client.h"

namespace wend::demo {
namespace {

constexpr const char* kWorld = "village/live";
constexpr int kVillagers = 300;
constexpr std::chrono::duration<float> kFrame(0.05F);

// The tags of the places that each trade goes round. A trade is a team, so it has its own colour.
using Round = std::array<const char*, 4>;
constexpr std::array<Round, 5> kTrades = {{{"field", "store", "field", "home"},
                                           {"pier", "market", "tavern", "home"},
                                           {"market", "store", "market", "home"},
                                           {"wood", "forge", "wood", "home"},
                                           {"field", "home", "tavern", "home"}}};

template <typename Value>
Value OrExit(absl::StatusOr<Value> result) {
  if (result.ok()) return *std::move(result);
  absl::FPrintF(stderr, "The village has stopped: %s\n", result.status().ToString());
  std::exit(1);
}

class Village {
 public:
  explicit Village(client::Client client) : client_(std::move(client)) {
    v1::CreateWorldRequest copy;
    copy.set_world(kWorld);
    copy.set_copy_of("village");
    copy.set_lease_seconds(60);
    OrExit(client_.CreateWorld(copy));
    Furnish();
    Populate();
  }

  void PlayFrame() {
    client::Tick tick(kWorld);
    tick.request().set_step_seconds(kFrame.count());
    tick.request().set_report_agents(v1::AGENT_REPORT_NONE);
    ++frame_;
    for (int id = 1; id <= kVillagers; ++id) {
      if (villagers_[id].leaves_at <= frame_) SendOn(id, *tick.request().add_commands());
    }
    const client::TickResult result = OrExit(client_.Send(std::move(tick)));
    for (const v1::AgentEvent& event : result.response().events()) {
      if (event.kind() == v1::AGENT_EVENT_KIND_ARRIVED) Rest(event.agent(), 6, 24);
    }
  }

 private:
  struct Villager {
    size_t errand = 0;  // Counts round its trade's places.
    int64_t leaves_at = 0;
  };

  void Furnish() {
    client::Tick tick(kWorld);
    tick.AddObstacle("stall", {29, 29}, {31, 30});
    tick.AddObstacle("cart", {63, 32}, {66, 33});
    tick.AddLink("ferry", {71.5, 62.5}, {88.5, 61.5});
    tick.request().add_places();
    const client::TickResult result = OrExit(client_.Send(std::move(tick)));
    for (const v1::PlaceReport& place : result.response().places(0).places()) {
      places_[place.tags(0)].push_back(place);
    }
  }

  void Populate() {
    client::Tick tick(kWorld);
    tick.mover().set_radius(0.3F);
    std::uniform_real_distribution<float> offset(-1.4F, 1.4F);
    for (int id = 1; id <= kVillagers; ++id) {
      villagers_[id].errand = random_() % Round().size();
      const v1::Point& near = NextPlace(id).position();
      v1::AgentCommand& command = *tick.request().add_commands();
      command.set_agent(id);
      v1::Spawn& spawn = *command.mutable_spawn();
      client::SetPoint({near.x() + offset(random_), near.y() + offset(random_)},
                       spawn.mutable_position());
      spawn.set_speed(3 + offset(random_) / 2);
      spawn.set_team(id % kTrades.size());
      Rest(id, 0, 12);
    }
    OrExit(client_.Send(std::move(tick)));
  }

  const v1::PlaceReport& NextPlace(int id) {
    const Round& round = kTrades[id % kTrades.size()];
    const auto& choices = places_.at(round[villagers_[id].errand++ % round.size()]);
    return choices[random_() % choices.size()];
  }

  void Rest(size_t id, float least_seconds, float most_seconds) {
    villagers_[id].leaves_at =
        FrameIn(std::uniform_real_distribution(least_seconds, most_seconds)(random_));
  }

  // One that finds the place full, or never gets there, moves on in the end all the same.
  void SendOn(int id, v1::AgentCommand& command) {
    command.set_agent(id);
    command.mutable_move_to()->set_place(NextPlace(id).name());
    villagers_[id].leaves_at = FrameIn(50);
  }

  int64_t FrameIn(float seconds) const {
    return frame_ + static_cast<int64_t>(seconds / kFrame.count());
  }

  client::Client client_;
  std::map<std::string, std::vector<v1::PlaceReport>> places_;  // By tag.
  std::array<Villager, kVillagers + 1> villagers_;              // By id.
  std::mt19937 random_{1};
  int64_t frame_ = 0;
};

}  // namespace
}  // namespace wend::demo

int main(int argc, char** argv) {
  using wend::demo::OrExit;
  wend::client::Options options;
  if (argc > 1) options.address = argv[1];
  wend::demo::Village village(OrExit(wend::client::Client::Connect(options)));
  for (;;) {
    const auto began = std::chrono::steady_clock::now();
    village.PlayFrame();
    std::this_thread::sleep_for(wend::demo::kFrame - (std::chrono::steady_clock::now() - began));
  }
}
