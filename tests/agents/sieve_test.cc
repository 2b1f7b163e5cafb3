#include "agents/sieve.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <random>
#include <vector>

namespace wend {
namespace {

Sieve::Catch SiftPlainly(const Sieve& sieve, const Motions& motions,
                         const std::vector<Sieve::Block>& blocks) {
  Sieve::Catch caught;
  for (size_t block = 0; block < blocks.size(); ++block) {
    for (size_t place = 0; place < blocks[block].count; ++place) {
      const size_t i = blocks[block].first + place;
      const Point offset = Point{motions.x[i], motions.y[i]} - sieve.centre;
      const Point gain = sieve.wish - Point{motions.wish_x[i], motions.wish_y[i]};
      const uint64_t bit = uint64_t{1} << (block * Sieve::kBlock + place);
      if (Length(offset) < sieve.close) {
        caught.close |= bit;
      } else if (Length(offset) < sieve.range && Dot(gain, offset) > sieve.creeping) {
        caught.closing |= bit;
      }
    }
  }
  return caught;
}

TEST(Sieve, EveryInstructionSetPicksWhatAPlainLoopDoes) {
  constexpr uint32_t kDiscs = 100;
  std::mt19937 random(1);
  const auto any = [&] { return std::uniform_real_distribution(-2., 2.)(random); };
  Motions motions;
  for (auto* column : {&motions.x, &motions.y, &motions.wish_x, &motions.wish_y}) {
    for (uint32_t i = 0; i < kDiscs + Sieve::kBlock; ++i) column->push_back(any());
  }
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (uint32_t round = 0; round < 100; ++round) {
      const Sieve sieve = {{any(), any()}, {any(), any()}, 1, 2, .2};
      std::vector<Sieve::Block> blocks(round % (Sieve::kMostBlocks + 1));
      for (auto& [first, count] : blocks) {
        first = random() % kDiscs;
        count = random() % (Sieve::kBlock + 1);
      }
      const Sieve::Catch caught = sieve.Sift(motions, blocks);
      const Sieve::Catch wanted = SiftPlainly(sieve, motions, blocks);
      EXPECT_EQ(caught.close, wanted.close) << hwy::TargetName(target);
      EXPECT_EQ(caught.closing, wanted.closing) << hwy::TargetName(target);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace wend
