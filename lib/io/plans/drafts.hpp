#pragma once

#include <memory>
#include <string>

#include "pegwise/io/plans/draft.hpp"

namespace pegwise::io::plans {

/// Decides which of the lists, runs of lines and traces in a text is the plan. docs/verifying.md has the
/// rules.
class Drafts {
 public:
  explicit Drafts(const PlanContext& context) : context_(context), effort_{context.effort_seconds} {}

  /// The short way for a line of one step.
  void add_step(const Step& step, std::uint64_t line) {
    if (!in_run_) [[unlikely]]
      resume(line);
    lines_->add(step, line);
    if (run_) run_->add(step, line);
  }

  /// `fault` says what is wrong, if the statement is suspect or damaged.
  void add_line(const Statement& statement, const std::string& fault, std::uint64_t line);

  /// A header, or an empty list: with nothing else, the plan is empty.
  void note_empty_plan(std::uint64_t line) { empty_plan_line_ = line; }

  Draft& begin_list(std::uint64_t line);
  Draft& begin_trace(std::uint64_t line);
  Draft* trace() { return trace_.get(); }

  /// Whether the line before was a move.
  bool in_run() const { return in_run_; }

  Judgement finish();

 private:
  std::unique_ptr<Draft> make_draft(std::uint64_t line) {
    return std::make_unique<Draft>(context_, effort_, line);
  }
  void resume(std::uint64_t line);
  void settle_run();
  void damage_lines(const std::string& fault);

  const PlanContext& context_;
  Effort effort_;
  std::unique_ptr<Draft> list_;
  std::unique_ptr<Draft> trace_;
  std::unique_ptr<Draft> lines_;  // the moves on lines after the last list
  std::unique_ptr<Draft> run_;    // those of them since prose last came between; null if none did
  bool in_run_ = false;
  bool interrupted_ = false;  // by prose or a comment, since the last move
  bool in_prose_ = false;     // the same, but a comment does not count
  bool has_text_ = false;
  std::string doubt_;  // spoils `lines_` if it goes on
  std::string wreck_;  // spoils a run that follows at once
  std::uint64_t empty_plan_line_ = 0;
};

}  // namespace pegwise::io::plans
