#pragma once

#include <optional>

#include "service/server_options.h"

namespace wend {

// Sets `options` from the command line and, for each --flag not given there, from WEND_FLAG in the
// environment. If it has printed help, the version or an error, it returns the code to exit with.
std::optional<int> ParseFlags(int argc, const char* const* argv, ServerOptions& options);

}  // namespace wend
