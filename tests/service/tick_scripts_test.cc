#include <filesystem>

#include "tests/fuzz/tick_script.h"
#include "tests/service/calls.h"

namespace wend::e2e {
namespace {

TEST(TickScripts, TheFuzzersSeedsAndFindingsGetSoundReplies) {
  for (const auto& file :
       std::filesystem::directory_iterator(SourcePath("tests/fuzz/seeds/tick"))) {
    const std::optional<TickScript> script = TickScript::Parse(ReadFile(file.path()));
    ASSERT_TRUE(script) << file.path();
    EXPECT_EQ(script->Run(), absl::OkStatus()) << file.path();
  }
}

}  // namespace
}  // namespace wend::e2e
