#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "agents/agent.h"
#include "routing/path.h"

namespace wend {

// A group on its way to its slots. It follows one guide path in stages. At each, a member heads for
// its own place in the formation there, drawn in towards the guide as far as walls require. So the
// group narrows at a gap and spreads out again beyond it. Speeds are matched to arrive together.
class March {
 public:
  struct Recruit {
    AgentId agent;
    Point slot;
    double distance;  // That it would walk to its slot alone.
  };

  // `guide` leads from the middle of the group to `goal`. If it is empty, all go straight to their
  // slots. The recruits' orders must name `id` as their march.
  March(uint64_t id, const Polyline& guide, Point goal, std::span<const Recruit> recruits,
        double stage_length);

  // Sets the members' pace, and their next stage when it is due. Returns false once none is left.
  bool Lead(AgentTable& table);

  // Shows `visit` those that still march.
  template <typename Visit>
  void ForEachRecruit(const AgentTable& table, const Visit& visit) const {
    for (const Member& member : members_) {
      if (!HasLeft(member, table)) visit(member.recruit);
    }
  }

 private:
  struct Member {
    Recruit recruit;
    Point offset;  // Of its slot: along the guide and across it.
  };

  bool HasLeft(const Member& member, const AgentTable& table) const;
  Point GuideAt(double along) const;
  std::optional<Point> StagePoint(const Agent& agent, const Member& member) const;
  void NextStage(AgentTable& table);

  uint64_t id_;
  std::vector<Point> guide_;
  std::vector<double> along_;  // The guide's length up to each point.
  std::vector<Member> members_;
  double stage_length_;
  double stage_ = 0;  // How far along the guide the formation's centre is heading.
};

}  // namespace wend
