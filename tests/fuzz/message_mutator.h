#pragma once

#include <random>

#include "google/protobuf/message.h"

namespace wend {

// Makes one random change somewhere in `message`, by reflection, so that a new field is fuzzed
// without being named. Values mostly suit a map of about 12 by 12, and are sometimes absurd.
void MutateMessage(google::protobuf::Message& message, std::mt19937& random);

}  // namespace wend
