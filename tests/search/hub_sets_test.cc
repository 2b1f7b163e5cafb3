#include "search/hub_sets.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <iterator>
#include <random>
#include <vector>

namespace wend {
namespace {

constexpr uint32_t kHubsInAll = 1000;

struct RandomHubs {
  RandomHubs(std::mt19937& random, uint32_t one_in) {
    for (uint32_t hub = 0; hub < kHubsInAll; ++hub) {
      if (random() % one_in != 0) continue;
      if (words.empty() || words.back().number != hub / HubWord::kBits) {
        words.push_back({0, hub / HubWord::kBits, static_cast<uint32_t>(members.size())});
      }
      words.back().bits |= uint64_t{1} << hub % HubWord::kBits;
      members.push_back(hub);
    }
  }

  std::vector<uint32_t> members;
  std::vector<HubWord> words;
};

TEST(HubMatcher, GivesThePlacesOfJustTheSharedHubs) {
  std::mt19937 random(1);
  HubMatcher matcher(kHubsInAll);
  for (uint32_t round = 0; round < 100; ++round) {
    const RandomHubs one(random, 1 + round % 3);
    const RandomHubs other(random, 1 + round * round);
    std::vector<HubMatch> matches(one.words.size() * HubWord::kBits);
    matches.resize(matcher.Match(one.words, other.words, matches.data()));
    std::vector<uint32_t> found;
    for (const HubMatch match : matches) {
      ASSERT_EQ(one.members[match.one], other.members[match.other]);
      found.push_back(one.members[match.one]);
    }
    std::vector<uint32_t> wanted;
    std::ranges::set_intersection(one.members, other.members, std::back_inserter(wanted));
    ASSERT_EQ(found, wanted);
  }
}

}  // namespace
}  // namespace wend
