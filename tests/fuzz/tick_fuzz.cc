// A libFuzzer target for Tick. An input is a TickScript, which runs through the server's handlers.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>

#include "tests/fuzz/message_mutator.h"
#include "tests/fuzz/tick_script.h"

namespace wend {
namespace {

void MutateScript(TickScript& script, std::mt19937& random) {
  constexpr size_t kMostTicks = 8;
  std::vector<v1::TickRequest>& ticks = script.ticks;
  if (ticks.empty()) ticks.emplace_back();
  const auto any_tick = [&] { return ticks.begin() + static_cast<int>(random() % ticks.size()); };
  switch (random() % 16) {
    case 0:
      return MutateMessage(script.world, random);
    case 1:
      ticks.erase(any_tick());
      return;
    case 2:
      if (ticks.size() < kMostTicks) ticks.insert(any_tick(), v1::TickRequest(*any_tick()));
      return;
    default:
      return MutateMessage(*any_tick(), random);
  }
}

}  // namespace
}  // namespace wend

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
  std::mt19937 random(seed);
  wend::TickScript script =
      wend::TickScript::Parse(std::string(data, data + size)).value_or(wend::TickScript());
  // A run costs far more than a change, and a script has many parts that do not affect each other.
  for (auto changes = 1 + random() % 8; changes > 0; --changes) wend::MutateScript(script, random);
  const std::string text = script.Text();
  return text.size() > most ? size : std::ranges::copy(text, data).out - data;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto script = wend::TickScript::Parse(std::string(data, data + size));
  if (!script) return -1;
  const absl::Status status = script->Run();
  if (!absl::IsInternal(status)) return 0;
  std::cerr << status << "\n";
  std::abort();
}
