#include "pegwise/io/plans/drafts.hpp"

#include <utility>

namespace pegwise::io::plans {
namespace {

/// Moves that only explain or quote a part of the plan do not outweigh it.
bool outweighs(const Draft::Progress& draft, std::uint64_t other_length) {
  return draft.reaches_goal || 2 * draft.length >= other_length;
}

/// Lines after a list mostly explain it, and the items of a damaged list look like lines.
bool replaces_list(const Draft::Progress& lines, Draft& list) {
  return !list.is_damaged() && lines.length > 1 &&
         (lines.reaches_goal || lines.length > list.progress().length);
}

}  // namespace

void Drafts::resume(std::uint64_t line) {
  if (!lines_) {
    lines_ = make_draft(line);
  } else {
    if (interrupted_) {
      settle_run();
      run_ = make_draft(line);
    }
    if (in_prose_) lines_->note_prose_before(line);
    if (!doubt_.empty()) lines_->damage(doubt_);
  }
  if (!wreck_.empty()) damage_lines(wreck_);
  doubt_.clear();
  wreck_.clear();
  in_run_ = true;
  interrupted_ = in_prose_ = false;
}

void Drafts::damage_lines(const std::string& fault) {
  lines_->damage(fault);
  if (run_) run_->damage(fault);
}

/// The last run goes on from the moves before it, unless it is clearly a fresh attempt.
void Drafts::settle_run() {
  if (!run_) return;
  const Draft::Progress joined = lines_->progress();
  const Draft::Progress alone = run_->progress();
  const std::uint64_t before = joined.length - alone.length;
  const bool gets_further = alone.legal_moves > 0 && before + alone.legal_moves > joined.legal_moves;
  // A damaged move would explain why the run does not go on.
  const bool explained = lines_->is_damaged() && joined.legal_moves > 0;
  const bool fresh = alone.reaches_goal || (gets_further && !explained && outweighs(alone, before));
  if (joined.legal_moves < joined.length && fresh) lines_ = std::move(run_);
  run_.reset();
}

void Drafts::add_line(const Statement& statement, const std::string& fault, std::uint64_t line) {
  using Kind = Statement::Kind;
  if (statement.kind == Kind::blank) return;
  if (statement.kind == Kind::steps) {
    for (const Step& step : statement.steps) add_step(step, line);
    return;
  }
  if (statement.kind == Kind::impossible) {
    if (!in_run_) resume(line);
    lines_->refuse(statement.reason, line);
    if (run_) run_->refuse(statement.reason, line);
    return;
  }
  in_run_ = false;
  has_text_ |= statement.kind != Kind::comment;
  if (statement.kind == Kind::comment || statement.kind == Kind::prose) {
    interrupted_ = true;
    in_prose_ |= statement.kind == Kind::prose;
    if (statement.kind == Kind::prose) wreck_.clear();
    return;
  }
  if (doubt_.empty()) doubt_ = fault;
  if (statement.kind != Kind::damaged) return;
  if (wreck_.empty()) wreck_ = fault;
  if (lines_ && !in_prose_) damage_lines(fault);
}

Draft& Drafts::begin_list(std::uint64_t line) {
  lines_.reset();
  run_.reset();
  wreck_.clear();
  in_run_ = false;
  return *(list_ = make_draft(line));
}

Draft& Drafts::begin_trace(std::uint64_t line) { return *(trace_ = make_draft(line)); }

Judgement Drafts::finish() {
  settle_run();
  Draft* plan = list_.get();
  if (lines_ && (!list_ || replaces_list(lines_->progress(), *list_))) plan = lines_.get();
  // States beside moves only illustrate them.
  if (trace_ && trace_->progress().length > 0) {
    if (plan == nullptr || !outweighs(plan->progress(), trace_->progress().length)) plan = trace_.get();
  }
  if (plan != nullptr) return plan->judgement();
  if (trace_ && trace_->is_damaged()) return trace_->judgement();
  if (!wreck_.empty()) return {.verdict = {.reason = wreck_}};

  const std::unique_ptr<Draft> empty = make_draft(empty_plan_line_);
  const bool none_needed = empty->progress().reaches_goal && (!has_text_ || trace_);
  if (none_needed || (empty_plan_line_ != 0 && doubt_.empty())) return empty->judgement();
  return {.verdict = {.reason = "there are no moves in it" + (doubt_.empty() ? "" : "; " + doubt_)}};
}

}  // namespace pegwise::io::plans
