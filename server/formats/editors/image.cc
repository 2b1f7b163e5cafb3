#include "formats/editors/image.h"

#include <png.h>

#include <array>

#include "absl/cleanup/cleanup.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/numbers.h"
#include "formats/blank_grid.h"
#include "formats/editors/walls.h"

namespace wend {
namespace {

struct Pixel {
  uint8_t red, green, blue, alpha;

  bool transparent() const { return alpha < 128; }
  uint32_t colour() const { return red << 16 | green << 8 | blue; }
  int brightness() const { return (299 * red + 587 * green + 114 * blue) / 1000; }  // Rec. 601.
};

struct Bitmap {
  int64_t width;
  int64_t height;
  std::vector<Pixel> pixels;
};

absl::StatusOr<Bitmap> DecodePng(const File& file, const LoadOptions& options) {
  png_image image{.version = PNG_IMAGE_VERSION};
  const absl::Cleanup release = [&] { png_image_free(&image); };
  const auto failure = [&] { return FileError(file, "bad PNG: " + QuotedExcerpt(image.message)); };
  if (png_image_begin_read_from_memory(&image, file.content.data(), file.content.size()) == 0) {
    return failure();
  }
  if (absl::Status status = CheckGridSize(image.width, image.height, options); !status.ok()) {
    return InFile(file, status);
  }
  // Deflate packs 1,032 bytes into one at best, and a pixel takes a bit at least.
  const size_t count = size_t{image.width} * image.height;
  if (count > file.content.size() * 1032 * 8) return FileError(file, "bad PNG: it is cut short");
  if (count * sizeof(Pixel) > options.max_unpacked_bytes) {
    return InFile(file, absl::ResourceExhaustedError(
                            "its pixels unpack to more than the limit allows (--max_unpacked_mb)"));
  }
  Bitmap bitmap{image.width, image.height, std::vector<Pixel>(count)};
  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // So that 16 bits give the shades that 8 do.
  if (png_image_finish_read(&image, nullptr, bitmap.pixels.data(), 0, nullptr) == 0) {
    return failure();
  }
  return bitmap;
}

// The colour that a name such as "#00ff7f" stands for.
std::optional<uint32_t> ColourNamed(const std::string& name) {
  uint32_t colour = 0;
  if (name.size() == 7 && name[0] == '#' && absl::SimpleHexAtoi(name.substr(1), &colour)) {
    return colour;
  }
  return std::nullopt;
}

enum Shade { kDark, kLight, kTransparent };

Shade ShadeOf(Pixel pixel) {
  return pixel.transparent() ? kTransparent : pixel.brightness() < 128 ? kDark : kLight;
}

}  // namespace

absl::StatusOr<GridMap> ReadPngMask(const File& file, const LoadOptions& options) {
  const absl::StatusOr<Bitmap> bitmap = DecodePng(file, options);
  if (!bitmap.ok()) return bitmap.status();
  absl::StatusOr<GridMap> grid = BlankGrid(bitmap->width, bitmap->height, options);
  if (!grid.ok()) return InFile(file, grid.status());

  absl::flat_hash_map<uint32_t, AreaId> named_colours;
  for (const Area& area : options.areas) {
    if (const auto colour = ColourNamed(area.name)) {
      named_colours[*colour] = *grid->areas.Find(area.name);
    }
  }
  // Light shapes on nothing may be the walls or the ground, so they alone mark neither.
  std::array<bool, 3> seen{};
  for (const Pixel pixel : bitmap->pixels) seen[ShadeOf(pixel)] = true;
  const bool unclear = !seen[kDark] && seen[kLight] && seen[kTransparent];
  const std::array<Mark, 3> shades = {
      Mark{"shade", "dark", unclear ? Mark::Custom::kNone : Mark::Custom::kUsual},
      Mark{"shade", "light"}, Mark{"shade", "transparent"}};
  std::set<Mark> marks(shades.begin(), shades.end());
  for (const std::string& name : options.walls) {
    if (const auto colour = ColourNamed(name)) {
      named_colours[*colour] = kWall;
      marks.insert({"colour", name});
    }
  }
  const absl::StatusOr<Walls> walls = Walls::Choose(marks, options);
  if (!walls.ok()) return InFile(file, walls.status());

  std::array<AreaId, 3> by_shade{};
  for (int i = 0; i < 3; ++i) by_shade[i] = walls->AnyOf({shades[i]}) ? kWall : kGround;
  for (size_t i = 0; i < bitmap->pixels.size(); ++i) {
    const Pixel pixel = bitmap->pixels[i];
    const auto named =
        pixel.transparent() ? named_colours.end() : named_colours.find(pixel.colour());
    grid->cells[i] = named == named_colours.end() ? by_shade[ShadeOf(pixel)] : named->second;
  }
  return grid;
}

}  // namespace wend
