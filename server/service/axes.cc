#include "service/axes.h"

namespace wend {

void Axes::Read(const google::protobuf::RepeatedPtrField<v1::Point>& messages,
                std::vector<Point>& points) const {
  points.clear();
  for (const v1::Point& message : messages) points.push_back(Read(message));
}

void Axes::Write(Point point, v1::Point& message) const {
  const Point turned = Turn(point);
  message.set_x(static_cast<float>(turned.x));
  message.set_y(static_cast<float>(turned.y));
  message.set_z(static_cast<float>(turned.z));
}

void Axes::Write(const Box& box, v1::Box& message) const {
  Write(box.min, *message.mutable_min());
  Write(box.max, *message.mutable_max());
}

bool Axes::ReadFlat(const Numbers& numbers, std::vector<Point>& points) const {
  points.clear();
  if (numbers.size() % dimensions_ != 0) return false;
  for (int i = 0; i < numbers.size(); i += dimensions_) {
    points.push_back(Read(std::span(&numbers[i], dimensions_)));
  }
  return true;
}

void Axes::AppendFlat(std::span<const Point> points, Numbers& numbers) const {
  if (points.empty()) return;
  const int count = static_cast<int>(points.size()) * dimensions_;
  numbers.Reserve(numbers.size() + count);
  WriteFlat(points, std::span(numbers.AddNAlreadyReserved(count), count));
}

void Axes::WriteFlat(std::span<const Point> points, std::span<float> numbers) const {
  auto next = numbers.begin();
  for (const Point point : points) {
    const Point turned = Turn(point);
    *next++ = static_cast<float>(turned.x);
    *next++ = static_cast<float>(turned.y);
    if (dimensions_ == 3) *next++ = static_cast<float>(turned.z);
  }
}

}  // namespace wend
