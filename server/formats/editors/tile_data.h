#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "formats/document.h"

namespace wend {

// The top four bits of a Tiled tile number say how it is flipped or turned.
inline constexpr uint32_t kTileNumberBits = 0x0FFF'FFFF;

// The tile numbers in the `data` of a Tiled layer or of one of its chunks, without their flags, in
// whichever encoding and compression `layer` names. INVALID_ARGUMENT unless there are `count`;
// no more than that is ever unpacked.
absl::StatusOr<std::vector<uint32_t>> DecodeTiles(const Json& layer, const Json& data,
                                                  size_t count);

}  // namespace wend
