#pragma once

#include <google/protobuf/message.h>

#include <chrono>
#include <optional>
#include <string>

#include "wend/position.h"
#include "wend/v1/path.pb.h"
#include "wend/v1/world.pb.h"

// Reading what people type, and writing for them to read.
namespace wend::cli {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// "x,y" or "x,y,z".
std::optional<client::Position> ParsePosition(const std::string& text);
std::string PositionText(client::Position position, uint32_t dimensions);

// With commas between thousands.
std::string CountText(double count);
// In the unit that suits it.
std::string TimeText(Seconds time);

// Such as "no path".
std::string OutcomeText(v1::Outcome outcome);
// Such as "grid" and "64 x 48".
std::string KindText(const v1::World& world);
std::string SizeText(const v1::World& world);

// Prints one line of JSON, with the API's field names and with defaults written out.
void PrintJson(const google::protobuf::Message& message);

// Rewrites one line of standard error, if that is a terminal. Empty text clears it.
void ShowProgress(const std::string& text);

}  // namespace wend::cli
