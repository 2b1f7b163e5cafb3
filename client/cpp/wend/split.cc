#include "wend/split.h"

#include <google/protobuf/descriptor.h>

#include <array>

namespace wend::client {
namespace {

// The lists of a tick that change nothing, and so can be answered by separate calls.
constexpr std::array kQueryLists = {
    v1::TickRequest::kPathsFieldNumber,         v1::TickRequest::kSmoothPathsFieldNumber,
    v1::TickRequest::kFormationsFieldNumber,    v1::TickRequest::kSightsFieldNumber,
    v1::TickRequest::kFarthestFieldNumber,      v1::TickRequest::kWatchesFieldNumber,
    v1::TickRequest::kNoisesFieldNumber,        v1::TickRequest::kMoveRangesFieldNumber,
    v1::TickRequest::kFlowFieldsFieldNumber,    v1::TickRequest::kFleeFieldNumber,
    v1::TickRequest::kCostMatricesFieldNumber,  v1::TickRequest::kPlacesFieldNumber,
    v1::TickRequest::kNearestPlacesFieldNumber, v1::TickRequest::kStoreRoutesFieldNumber,
    v1::TickRequest::kNearestFieldNumber,       v1::TickRequest::kHeightsFieldNumber,
    v1::TickRequest::kWalksFieldNumber,         v1::TickRequest::kRandomPointsFieldNumber,
    v1::TickRequest::kPathColumnsFieldNumber,
};

// The most that an item's tag and length, or a part's `least_version`, add to a message.
constexpr size_t kFramingBytes = 12;

}  // namespace

std::vector<ArenaMessage<v1::TickRequest>> SplitOffQueries(v1::TickRequest& tick,
                                                           size_t max_bytes) {
  std::vector<ArenaMessage<v1::TickRequest>> parts;
  if (tick.ByteSizeLong() <= max_bytes) return parts;

  std::vector<const google::protobuf::FieldDescriptor*> lists(kQueryLists.size());
  for (size_t i = 0; i < lists.size(); ++i) {
    lists[i] = v1::TickRequest::descriptor()->FindFieldByNumber(kQueryLists[i]);
  }
  const google::protobuf::Reflection& reflection = *v1::TickRequest::GetReflection();
  ArenaMessage<v1::TickRequest> queries;
  reflection.SwapFields(&tick, &*queries, lists);

  v1::TickRequest* part = &tick;
  size_t bytes = tick.ByteSizeLong();
  for (const auto* list : lists) {
    for (int i = 0; i < reflection.FieldSize(*queries, list); ++i) {
      const auto& query = reflection.GetRepeatedMessage(*queries, list, i);
      const size_t query_bytes = query.ByteSizeLong() + kFramingBytes;
      if (bytes + query_bytes > max_bytes) {
        part = &*parts.emplace_back();
        part->set_world(tick.world());
        if (tick.has_mover()) *part->mutable_mover() = tick.mover();
        bytes = part->ByteSizeLong() + kFramingBytes;
      }
      reflection.AddMessage(part, list)->CopyFrom(query);
      bytes += query_bytes;
    }
  }
  return parts;
}

}  // namespace wend::client
