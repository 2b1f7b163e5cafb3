#include "formats/editors/tile_data.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <bit>
#include <cstring>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace wend {
namespace {

using TileNumbers = absl::StatusOr<std::vector<uint32_t>>;

// Takes both the zlib and the gzip wrapper.
bool Inflate(const std::string& packed, std::span<std::byte> bytes) {
  constexpr int kEitherHeader = MAX_WBITS + 32;
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_out = static_cast<uInt>(bytes.size())};
  if (inflateInit2(&stream, kEitherHeader) != Z_OK) return false;
  const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.total_out == bytes.size();
  inflateEnd(&stream);
  return whole;
}

TileNumbers TilesFromBase64(const std::string& text, const std::string& compression, size_t count) {
  static_assert(std::endian::native == std::endian::little, "as Tiled's tile numbers are");
  std::string packed;
  if (!absl::Base64Unescape(text, &packed)) return absl::InvalidArgumentError("it is not base64");
  std::vector<uint32_t> tiles(count);
  const std::span<std::byte> bytes = std::as_writable_bytes(std::span(tiles));
  bool whole = false;
  if (compression.empty()) {
    whole = packed.size() == bytes.size();
    if (whole) std::memcpy(bytes.data(), packed.data(), bytes.size());
  } else if (compression == "zlib" || compression == "gzip") {
    whole = Inflate(packed, bytes);
  } else if (compression == "zstd") {
    whole =
        ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) == bytes.size();
  } else {
    return absl::InvalidArgumentError("its compression is unknown: " + QuotedExcerpt(compression));
  }
  if (whole) return tiles;
  return absl::InvalidArgumentError(absl::StrCat("its data does not unpack to ", count, " tiles"));
}

TileNumbers TilesFromCsv(const std::string& text) {
  std::vector<uint32_t> tiles;
  for (const absl::string_view word : absl::StrSplit(text, ',', absl::SkipWhitespace())) {
    if (!absl::SimpleAtoi(word, &tiles.emplace_back())) {
      return absl::InvalidArgumentError(QuotedExcerpt({word.data(), word.size()}) +
                                        " is not a tile number");
    }
  }
  return tiles;
}

TileNumbers TilesFromList(const Json& list) {
  std::vector<uint32_t> tiles;
  for (const Json& tile : list) {
    const double number = tile.is_number() ? tile.get<double>() : -1;
    if (number < 0 || number > UINT32_MAX) {
      return absl::InvalidArgumentError("its data holds something that is not a tile number");
    }
    tiles.push_back(static_cast<uint32_t>(number));
  }
  return tiles;
}

}  // namespace

TileNumbers DecodeTiles(const Json& layer, const Json& data, size_t count) {
  const auto* text = data.get_ptr<const std::string*>();
  TileNumbers tiles = text == nullptr ? TilesFromList(data)
                      : TextIn(layer, "encoding") == "base64"
                          ? TilesFromBase64(*text, TextIn(layer, "compression"), count)
                          : TilesFromCsv(*text);
  if (!tiles.ok()) return tiles;
  if (tiles->size() != count) {
    return absl::InvalidArgumentError(
        absl::StrCat("it has ", tiles->size(), " tiles, not ", count));
  }
  for (uint32_t& tile : *tiles) tile &= kTileNumberBits;
  return tiles;
}

}  // namespace wend
