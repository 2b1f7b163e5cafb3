#pragma once

#include "absl/status/status.h"
#include "engine/engine.h"
#include "service/templates.h"
#include "store/store.h"

namespace wend {

// Puts every world of `store` back into an empty engine, where they share what they shared before.
//
// Templates are stored too, so that their copies outlive their files. One whose file is unchanged
// is restored and taken out of `templates`; the others are deleted from the store.
absl::Status RestoreWorlds(Store& store, Engine& engine, Templates& templates);

}  // namespace wend
