#include "pegwise/search/parallel.hpp"

#include <algorithm>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace pegwise {

std::size_t share_count(const Budget& budget) { return std::min(budget.threads(), 64); }

void for_each_in_parallel(std::size_t shares, const std::function<void(std::size_t)>& work) {
  tbb::parallel_for(std::size_t{0}, shares, work, tbb::static_partitioner());
}

std::size_t thread_slot() { return std::max(tbb::this_task_arena::current_thread_index(), 0); }

std::size_t thread_slots() { return tbb::this_task_arena::max_concurrency(); }

}  // namespace pegwise
