#pragma once

#include <span>
#include <vector>

#include "geometry/box.h"
#include "geometry/point.h"
#include "wend/v1/geometry.pb.h"
#include "worlds/world.h"

namespace wend {

// Turns one world's points from the caller's axes into the engine's, and back. Every point that
// crosses the API goes through here.
class Axes {
 public:
  using Numbers = google::protobuf::RepeatedField<float>;

  explicit Axes(const World& world)
      : dimensions_(world.kind() == WorldKind::kGrid ? 2 : 3),
        up_(world.up_axis()),
        has_floors_(world.kind() == WorldKind::kMesh) {}

  bool has_floors() const { return has_floors_; }  // Whether a shape's heights matter.
  int dimensions() const { return dimensions_; }

  Point Read(const v1::Point& point) const { return Turn({point.x(), point.y(), point.z()}); }
  Point Read(std::span<const float> numbers) const {  // Two or three of them.
    return Turn({numbers[0], numbers[1], numbers.size() == 2 ? 0 : numbers[2]});
  }
  Box Read(const v1::Box& box) const { return {Read(box.min()), Read(box.max())}; }
  void Read(const google::protobuf::RepeatedPtrField<v1::Point>& messages,
            std::vector<Point>& points) const;

  void Write(Point point, v1::Point& message) const;
  void Write(const Box& box, v1::Box& message) const;

  // Flat lists have `dimensions` numbers a point. ReadFlat returns false if some are left over.
  bool ReadFlat(const Numbers& numbers, std::vector<Point>& points) const;
  void AppendFlat(std::span<const Point> points, Numbers& numbers) const;
  void WriteFlat(std::span<const Point> points, std::span<float> numbers) const;

 private:
  // Its own inverse, on the coordinates that the world has.
  Point Turn(Point point) const {
    return dimensions_ == 2 ? Point{point.x, point.y} : Upright(point, up_);
  }

  int dimensions_;
  UpAxis up_;
  bool has_floors_;
};

}  // namespace wend
