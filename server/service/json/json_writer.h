#pragma once

#include <string>

#include "google/protobuf/message.h"

namespace wend {

// The message in protobuf's JSON mapping, as MessageToJsonString gives it but many times as
// quickly. It knows no well-known type, and no map whose keys are not strings: the API has neither.
std::string WriteJson(const google::protobuf::Message& message);

}  // namespace wend
