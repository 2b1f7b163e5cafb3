#include <gmock/gmock.h>
#include <png.h>

#include "formats/editors/image.h"
#include "formats/editors/matrix.h"
#include "tests/formats/rows.h"

namespace wend {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// An image of one row.
File PngOf(uint32_t format, const std::vector<uint8_t>& samples) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<uint32_t>(samples.size()) / PNG_IMAGE_PIXEL_SIZE(format),
                  .height = 1,
                  .format = format};
  File file = {"a.png", std::string(1000, 0)};
  size_t size = file.content.size();
  png_image_write_to_memory(&image, file.content.data(), &size, 0, samples.data(), 0, nullptr);
  file.content.resize(size);
  return file;
}

std::vector<std::string> CsvRows(const std::string& text, const LoadOptions& options = {}) {
  return RowsOf(ReadCsvMatrix({"a.csv", text}, options));
}

TEST(PngMask, DarkIsWallUnlessToldOtherwise) {
  const File grey = PngOf(PNG_FORMAT_GRAY, {0, 127, 128, 255});
  EXPECT_THAT(RowsOf(ReadPngMask(grey, {})), ElementsAre("##.."));
  EXPECT_THAT(RowsOf(ReadPngMask(grey, {.walls = {"light"}})), ElementsAre("..##"));
}

TEST(PngMask, TransparentIsGroundButLightOnNothingIsUnclear) {
  EXPECT_THAT(RowsOf(ReadPngMask(PngOf(PNG_FORMAT_GA, {0, 255, 0, 0}), {})), ElementsAre("#."));
  const File light = PngOf(PNG_FORMAT_GA, {255, 255, 0, 0});
  EXPECT_THAT(RowsOf(ReadPngMask(light, {}))[0], HasSubstr("--walls"));
  EXPECT_THAT(RowsOf(ReadPngMask(light, {.walls = {"transparent"}})), ElementsAre(".#"));
}

TEST(PngMask, ColoursCanBeWallsAndAreas) {
  const auto map = ReadPngMask(PngOf(PNG_FORMAT_RGB, {255, 0, 0, 0, 0, 255, 0, 0, 0}),
                               {.areas = {{"#0000FF", 4}}, .walls = {"#ff0000"}});
  ASSERT_TRUE(map.ok());
  EXPECT_THAT(map->cells, ElementsAre(kWall, map->areas.Find("#0000FF"), kGround));
}

TEST(PngMask, RefusesWhatIsCutShortOrTooLarge) {
  File file = PngOf(PNG_FORMAT_GRAY, {0, 255});
  EXPECT_THAT(RowsOf(ReadPngMask(file, {.max_cells = 1}))[0], HasSubstr("--max_cells"));
  file.content.resize(file.content.size() - 20);
  EXPECT_THAT(RowsOf(ReadPngMask(file, {}))[0], HasSubstr("a.png: bad PNG"));
  EXPECT_THAT(RowsOf(ReadPngMask({"a.png", ""}, {}))[0], HasSubstr("a.png: bad PNG"));
}

TEST(CsvMatrix, ReadsTheSameHoweverItWasSaved) {
  for (const char* text : {"0,1,0\n1,0,0\n", "\xEF\xBB\xBFsep=;\r\n0;1;0\r\n1;0;0\r\n;;\r\n",
                           "0\t1\t0\r1\t0\t0", " 0  1  0\n 1  0  0", "0, 1, 0,\n1, 0, 0",
                           "\"0\",\"1\",\"0\"\n\"1\",\"0\",\"0\"", "0.0,1.0e+00,-0\n1,0,0"}) {
    EXPECT_THAT(CsvRows(text), ElementsAre(".#.", "#..")) << text;
  }
}

TEST(CsvMatrix, OtherNumbersNeedTheirWallsNamed) {
  EXPECT_THAT(CsvRows("-1,5,2")[0], HasSubstr(R"("-1", "2", "5")"));
  EXPECT_THAT(CsvRows("-1,5,2", {.areas = {{"2", 2}}, .walls = {"5"}}), ElementsAre(".#2"));
}

TEST(CsvMatrix, RefusalsNameTheLine) {
  EXPECT_THAT(CsvRows("x,y\n0,1")[0], HasSubstr(R"(a.csv:1: column 1 is "x")"));
  EXPECT_THAT(CsvRows("0,1,0\n0,,1")[0], HasSubstr("a.csv:2: column 2"));
  EXPECT_THAT(CsvRows("0,1\n0")[0], HasSubstr("a.csv:2: this row has 1 cells, not 2"));
  EXPECT_THAT(CsvRows("")[0], HasSubstr("is empty"));
}

}  // namespace
}  // namespace wend
