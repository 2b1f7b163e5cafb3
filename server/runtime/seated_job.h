#pragma once

#include <functional>
#include <stop_token>

#include "runtime/job.h"
#include "runtime/seats.h"

namespace wend {

// Runs `task` on the calling thread, which holds one of `seats`, with a job that shares them out.
//
// The job passes its seat on in Continue once it has had it for half a millisecond and others
// wait. It does so sooner for the express queue, unless it is `brief` and this is its first turn.
// Its loops begin on one thread, and take spare seats only when they have proved long enough to pay
// for waking a thread.
void RunSeated(Seats& seats, Lane lane, bool brief, std::stop_token cancelled,
               const std::function<void(Job&)>& task);

}  // namespace wend
