#include "tests/routing/site.h"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <sstream>
#include <thread>
#include <utility>

#include "routing/path_batch.h"

namespace wend {
namespace {

struct ListBatch final : PathBatch {
  size_t size() const override { return queries.size(); }
  absl::Status Read(size_t item, PathQuery& query) const override {
    query = queries[item];
    return absl::OkStatus();
  }
  void Write(size_t item, const PathQuery& /*query*/, const Path& path) override {
    paths[item] = path;
  }

  std::span<const PathQuery> queries;
  std::vector<Path> paths;
};

}  // namespace

Site::Site(std::shared_ptr<const World> world, const Routing::Options& options,
           const Navigator::Options& navigation)
    : routing_(std::make_shared<Routing>(options)),
      navigator_(Navigator::Create(std::move(world), navigation, *routing_).value()) {}

Site Site::Copy(const Navigator::Options& navigation) const {
  Site copy = *this;
  copy.navigator_ = navigator_->Copy(navigation).value();
  return copy;
}

void Site::Apply(std::vector<Edit> edits) {
  navigator_ = navigator_->Next(navigator_->world().Edited(edits).value());
}

Path Site::Find(PathKind kind, const PathQuery& query, const Mover& mover) const {
  return FindAll(kind, {&query, 1}, mover).front();
}

std::vector<Path> Site::FindAll(PathKind kind, std::span<const PathQuery> queries,
                                const Mover& mover) const {
  ListBatch batch;
  batch.queries = queries;
  batch.paths.resize(queries.size());
  Job job;
  FindPaths(*navigator_, kind, mover, batch, job);
  return std::move(batch.paths);
}

void Site::Settle(PathKind kind, const Mover& mover) const {
  Find(kind, {}, mover);
  while (!navigator_->settled()) std::this_thread::sleep_for(std::chrono::microseconds(200));
}

Sketch::Sketch(const std::string& rows) {
  std::istringstream stream(rows);
  for (std::string row; stream >> row; ++board.height) {
    board.width = static_cast<int>(row.size());
    for (int x = 0; x < board.width; ++x) {
      if (std::isalpha(row[x]) != 0) marks[row[x]] = {x + .5, board.height + .5};
      board.costs.push_back(row[x] == '#' ? 0 : std::isdigit(row[x]) != 0 ? row[x] - '0' : 1);
    }
  }
}

Zone Sketch::CellOf(char mark) const {
  return Zone::Around(Box{marks.at(mark), marks.at(mark)}.Grown(.5));
}

void PrintTo(const Point& point, std::ostream* out) {
  *out << "(" << point.x << ", " << point.y << ")";
}

void PrintTo(const Path& path, std::ostream* out) {
  *out << "outcome " << static_cast<int>(path.outcome) << " from source "
       << static_cast<int>(path.source) << " costing " << path.cost << " "
       << testing::PrintToString(path.line.points) << " " << path.error;
}

testing::AssertionResult IsSound(const Path& path, const oracle::Board& board, Point start,
                                 Point goal, double radius) {
  const auto fault = [&] {
    return testing::AssertionFailure() << testing::PrintToString(path) << " ";
  };
  const std::vector<Point>& points = path.line.points;
  if (points.empty() || Distance(points.front(), start) > 1e-3 ||
      Distance(points.back(), goal) > 1e-3) {
    return fault() << "has the wrong ends";
  }
  const auto link_from = [&](size_t i) {
    return std::ranges::find(path.links, i, &LinkTaken::point_index);
  };
  double cost = 0;
  for (size_t i = 0; i + 1 < points.size(); ++i) {
    if (link_from(i) != path.links.end()) {
      cost += std::ranges::find(board.links, link_from(i)->id, &Link::id)->cost.value_or(0);
      continue;
    }
    if (!board.IsClear(points[i], points[i + 1], radius, 3e-4))
      return fault() << "hits a wall after point " << i;
    cost += board.LineCost(points[i], points[i + 1]);
    if (std::abs(cost - path.line.costs[i + 1]) > 1e-2)
      return fault() << "walks " << cost << " by point " << i + 1;
    if (i > 0 && link_from(i - 1) == path.links.end() &&
        Distance(NearestOnSegment(points[i], points[i - 1], points[i + 1]), points[i]) < 1e-9) {
      return fault() << "has no need of point " << i;
    }
  }
  return std::abs(cost - path.cost) <= 1e-2 ? testing::AssertionSuccess()
                                            : fault() << "walks " << cost;
}

}  // namespace wend
