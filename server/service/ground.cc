#include "service/ground.h"

#include "service/cancelled.h"
#include "service/sighting.h"
#include "worlds/picture.h"

namespace wend {
namespace {

constexpr uint32_t kLongestPictureSide = 2048;

int PictureSide(uint32_t asked) { return asked == 0 ? 512 : static_cast<int>(asked); }

}  // namespace

absl::Status HandleGetGround(Backend& backend, const v1::GetGroundRequest& request,
                             v1::GetGroundResponse& response, Job& job) {
  if (std::max(request.max_columns(), request.max_rows()) > kLongestPictureSide) {
    return absl::InvalidArgumentError("max_columns and max_rows are 2048 at most");
  }
  const absl::StatusOr<Sighting> sighting = Sighting::Of(backend, request, job);
  if (!sighting.ok()) return sighting.status();
  const auto& [snapshot, axes, window] = *sighting;
  const World& world = snapshot->world();

  const Picture picture = TakePicture(world, window, PictureSide(request.max_columns()),
                                      PictureSide(request.max_rows()), job);
  if (!job.Continue()) return CancelledStatus();
  response.set_version(snapshot->version);
  response.set_columns(picture.columns);
  response.set_rows(picture.rows);
  axes.Write(picture.origin, *response.mutable_origin());
  axes.Write(Point{picture.step, 0}, *response.mutable_column_step());
  axes.Write(Point{0, picture.step}, *response.mutable_row_step());
  response.mutable_pixels()->assign(picture.pixels.begin(), picture.pixels.end());
  for (size_t id = 0; id < world.areas().size(); ++id) {
    response.add_areas(world.areas()[static_cast<AreaId>(id)].name);
  }
  return absl::OkStatus();
}

}  // namespace wend
