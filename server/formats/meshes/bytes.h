#pragma once

#include <bit>
#include <cstring>
#include <string_view>

namespace wend {

static_assert(std::endian::native == std::endian::little, "binary formats are read in place");

// The record at `offset`, which the caller has checked is within `bytes`.
template <typename Record>
Record RecordAt(std::string_view bytes, size_t offset) {
  Record record;
  std::memcpy(&record, bytes.data() + offset, sizeof record);
  return record;
}

}  // namespace wend
