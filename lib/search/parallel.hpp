// Threads for searches, most of which divide their states into shares, one for each thread.
#pragma once

#include <cstddef>
#include <functional>

#include "pegwise/core/budget.hpp"

namespace pegwise {

/// Each share has an outbox for every other, so their number is bounded.
std::size_t share_count(const Budget& budget);

/// Calls `work(share)` for each share, on the threads of the current arena. Successive calls tend to give a
/// share to the same thread.
void for_each_in_parallel(std::size_t shares, const std::function<void(std::size_t)>& work);

/// The calling thread's number in the current arena, below `thread_slots()`.
std::size_t thread_slot();
std::size_t thread_slots();

}  // namespace pegwise
