#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string_view>

// Each function writes a number as protobuf's JSON mapping has it, with the fewest digits that read
// back as the same number. It needs room for kLongestNumber letters, and returns their end.
namespace wend {

inline constexpr int kLongestNumber = 32;

template <typename Number>
char* Spell(Number number, char* letters) {
  const auto copy = [letters](std::string_view text) {
    return std::ranges::copy(text, letters).out;
  };
  if (std::isnan(number)) return copy(R"("NaN")");
  if (std::isinf(number)) return copy(number > 0 ? R"("Infinity")" : R"("-Infinity")");
  if (number == 0 && std::signbit(number)) return copy("-0.0");  // Parsers take -0 for 0.
  return std::to_chars(letters, letters + kLongestNumber, number).ptr;
}

// On a grid most coordinates are whole numbers and halves, which are looked up.
inline char* SpellFloat(float number, char* letters) {
  struct Spelling {
    std::array<char, 7> letters;
    uint8_t size;
  };
  constexpr uint32_t kHalves = 2 * 4096;
  static const auto spellings = [] {
    std::array<Spelling, kHalves> all{};
    for (uint32_t i = 0; i < kHalves; ++i) {
      auto& [text, size] = all[i];
      size = std::to_chars(text.begin(), text.end(), i / 2.0).ptr - text.begin();
    }
    return all;
  }();
  const float twice = 2 * number;
  const auto halves = static_cast<uint32_t>(twice > 0 && twice < kHalves ? twice : 1);
  if (static_cast<float>(halves) != twice) return Spell(number, letters);
  std::ranges::copy(spellings[halves].letters, letters);
  return letters + spellings[halves].size;
}

}  // namespace wend
