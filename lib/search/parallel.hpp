#pragma once

#include <cstddef>
#include <functional>

namespace pegwise {

/// Calls `work(index)` for each index below `count`, on the threads of the current arena. Successive calls
/// with the same count tend to give an index to the same thread. It keeps TBB's templates out of solvers'.
void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

/// The calling thread's number in the current arena, below `thread_slots()`.
std::size_t thread_slot();
std::size_t thread_slots();

}  // namespace pegwise
