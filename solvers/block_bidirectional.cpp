#include "pegwise/solvers/block_bidirectional.hpp"

#include "pegwise/puzzles/hanoi/block/corridor.hpp"
#include "pegwise/puzzles/hanoi/block/estimate.hpp"
#include "pegwise/search/requirements.hpp"

namespace pegwise {

Outcome BlockBidirectional::solve(const hanoi::Instance& instance, const Request& request, Budget& budget) {
  require_unit_costs(instance.graph().has_unit_costs());
  const hanoi::Instance moving = instance.without_settled_discs();
  const double began = budget.elapsed_seconds();
  const hanoi::block::BlockEstimate estimate = hanoi::block::make_estimate(moving, request.heuristic, budget);
  const double table_seconds = budget.elapsed_seconds() - began;

  const hanoi::block::Meeting meeting(moving, budget, {}, estimate);
  Statistics statistics = meeting.statistics();
  statistics.table_seconds = table_seconds;
  if (!meeting.length()) return Outcome::exhausted(statistics);
  Outcome outcome =
      Outcome::found(request.plan ? hanoi::block::recover_plan(meeting, budget) : std::vector<Move>{},
                     static_cast<Cost>(*meeting.length()), Proof::search, statistics);
  outcome.length = outcome.cost;
  return outcome;
}

}  // namespace pegwise
