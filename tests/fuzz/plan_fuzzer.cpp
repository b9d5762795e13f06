// Every form of plan. The first byte chooses the instance.
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "pegwise/core/state_graph.hpp"
#include "pegwise/io/plans/plan_reader.hpp"
#include "pegwise/puzzles/hanoi/instance.hpp"
#include "pegwise/puzzles/pancake/instance.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace pegwise;
  static const hanoi::Instance classic(Description{{"discs", "3"}});
  static const hanoi::Instance general(
      Description{{"from", "BC"}, {"to", "DA"}, {"graph", "A-B,B>C:2,C-D,D>A"}});
  static const pancake::Instance stack(Description{{"from", "3 1 4 2"}});
  static const Catalogue puzzles{{{.name = "pancake", .state_graph = make_state_graph<pancake::Instance>}}};
  if (size == 0) return 0;
  const Instance* chosen = &classic;
  if (data[0] % 4 == 1) chosen = &general;
  if (data[0] % 4 == 2) chosen = &stack;

  Budget budget({.bytes = 1 << 28, .threads = 1});
  io::TextStream text(std::string_view(reinterpret_cast<const char*>(data) + 1, size - 1));
  const io::Judgement judgement = io::judge_plan(text, {*chosen, {}, puzzles, budget});
  const PlanVerdict& verdict = judgement.verdict;
  if (verdict.kind == PlanVerdict::Kind::unreadable) {
    if (verdict.reason.empty()) std::abort();
    return 0;
  }
  // The moves handed back must bear the verdict out.
  const std::unique_ptr<Replay> replay = chosen->replay();
  const std::size_t legal = verdict.first_illegal_step.value_or(*verdict.length + 1) - 1;
  if (judgement.moves.size() != legal || replay->play(judgement.moves).moves != legal) std::abort();
  if (!verdict.first_illegal_step && replay->at_goal() != verdict.reaches_goal()) std::abort();
  return 0;
}
