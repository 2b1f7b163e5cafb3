#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <string>

#include "engine/engine.h"
#include "formats/load.h"

namespace wend {

MATCHER_P2(IsRefusal, code, words, "") {
  return arg.code() == code && std::string{arg.message()}.contains(words);
}

// A journal that answers every change with whatever `answer` returns.
class ScriptedJournal final : public Journal {
 public:
  absl::Status Created(const WorldPlan&, const Snapshot&) override { return answer(); }
  absl::Status Edited(const std::string&, const Step&) override { return answer(); }
  absl::Status Deleted(const std::string&) override { return answer(); }

  std::function<absl::Status()> answer = absl::OkStatus;
};

class EngineFixture : public testing::Test {
 protected:
  static std::shared_ptr<const World> Drawn(const std::string& rows) {
    const File file = {"drawing.txt", rows};
    return LoadWorld({&file, 1}, {}).value();
  }

  // An obstacle on one cell of row 0.
  static Edit Rock(const std::string& id, double x) {
    return Obstacle{id, Zone::Around({{x, 0}, {x + 1, 1}})};
  }

  absl::Status Make(const WorldPlan& plan) { return engine_.Create(plan).status(); }
  std::shared_ptr<const Snapshot> Now(const std::string& name) {
    return engine_.Find(name).value()->Now();
  }

  absl::StatusOr<TickResult> Run(const std::string& name, const Tick& tick) {
    const absl::StatusOr<std::shared_ptr<LiveWorld>> world = engine_.Find(name);
    Job job;
    return world.ok() ? (*world)->Run(tick, job) : world.status();
  }

  const std::shared_ptr<const World> corridor_ = Drawn(".....");
  Routing routing_{{}};
  ScriptedJournal journal_;
  Engine engine_{routing_, journal_, {.max_worlds = 5, .max_named_movers = 2}};
};

}  // namespace wend
