#include "search/hub_sets.h"

#include <bit>

// Highway compiles this file once for each instruction set. Most count bits in one step.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/hub_sets.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wend::HWY_NAMESPACE {

size_t ListMatches(const HubWord* table, std::span<const HubWord* const> words, HubMatch* matches) {
  HubMatch* next = matches;
  for (const HubWord* word : words) {
    const HubWord one = table[word->number];
    const HubWord other = *word;
    for (uint64_t both = one.bits & other.bits; both != 0; both &= both - 1) {
      const uint64_t below = (both - 1) & ~both;
      *next++ = {one.first_place + std::popcount(one.bits & below),
                 other.first_place + std::popcount(other.bits & below)};
    }
  }
  return next - matches;
}

}  // namespace wend::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wend {

HWY_EXPORT(ListMatches);

size_t HubMatcher::Match(std::span<const HubWord> one, std::span<const HubWord> other,
                         HubMatch* matches) {
  HubWord* const table = table_.data();
  const HubWord** const shared = shared_.data();
  for (const HubWord& word : one) table[word.number] = word;
  size_t words = 0;
  for (const HubWord& word : other) {
    shared[words] = &word;
    words += static_cast<size_t>((table[word.number].bits & word.bits) != 0);
  }
  const size_t count = HWY_DYNAMIC_DISPATCH(ListMatches)(table, {shared, words}, matches);
  for (const HubWord& word : one) table[word.number].bits = 0;
  return count;
}

}  // namespace wend
#endif
