#pragma once

#include <CLI/App.hpp>
#include <functional>
#include <optional>
#include <string>

#include "absl/strings/numbers.h"
#include "cli/text.h"

// Options that fill a message through its setters, so that a field stays unset unless it is given.
namespace wend::cli {

// Adds an option that calls `set` with each of its values.
template <typename Value>
CLI::Option* AddSetter(CLI::App& command, const std::string& name, const std::string& help,
                       const std::function<void(const Value&)>& set) {
  return command.add_option_function<Value>(name, set, help);
}

inline CLI::Option* AddEach(CLI::App& command, const std::string& name, const std::string& help,
                            const std::function<void(const std::string&)>& take) {
  return command.add_option(name, help)->each(take)->take_all();
}

inline CLI::Option* AddPoint(CLI::App& command, const std::string& name, const std::string& help,
                             const std::function<v1::Point*()>& point) {
  const auto take = [point](const std::string& text) {
    const std::optional<Position> position = ParsePosition(text);
    if (!position) throw CLI::ValidationError("\"" + text + "\" is not X,Y or X,Y,Z");
    client::SetPoint(*position, point());
  };
  return command.add_option(name, help)->each(take)->type_name("X,Y[,Z]");
}

inline CLI::Option* AddNamedNumbers(CLI::App& command, const std::string& name,
                                    const std::string& help,
                                    const std::function<void(const std::string&, float)>& set) {
  return AddEach(command, name, help,
                 [set](const std::string& text) {
                   const size_t equals = text.rfind('=');
                   float number = 0;
                   if (equals == std::string::npos ||
                       !absl::SimpleAtof(text.substr(equals + 1), &number)) {
                     throw CLI::ValidationError("\"" + text + "\" is not NAME=NUMBER");
                   }
                   set(text.substr(0, equals), number);
                 })
      ->type_name("NAME=NUMBER");
}

inline void AddSwitch(CLI::App& command, const std::string& name, const std::string& help,
                      const std::function<void()>& set) {
  command.add_flag_callback(name, set, help);
}

}  // namespace wend::cli
