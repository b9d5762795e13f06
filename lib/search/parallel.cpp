#include "pegwise/search/parallel.hpp"

#include <algorithm>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace pegwise {

void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count <= thread_slots()) {
    tbb::parallel_for(std::size_t{0}, count, work, tbb::static_partitioner());
  } else {
    tbb::parallel_for(std::size_t{0}, count, work);
  }
}

std::size_t thread_slot() { return std::max(tbb::this_task_arena::current_thread_index(), 0); }

std::size_t thread_slots() { return tbb::this_task_arena::max_concurrency(); }

}  // namespace pegwise
