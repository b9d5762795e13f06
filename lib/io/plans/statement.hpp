// What one line, table row or list item of a plan says.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "pegwise/core/move.hpp"

namespace pegwise::io::plans {

/// Marks a Hanoi peg that was written as a number, which may count from 0 or from 1.
constexpr std::uint8_t numbered_peg = 0x80;

/// Stands for the pegs of a PDDL action that names none.
constexpr std::uint8_t unnamed_peg = 0x7F;

/// Steps of different shapes in one plan betray a lost number.
enum class Shape : std::uint8_t { worded, pair, triple, action };

struct Step {
  Move move;
  std::uint16_t from_object = 0;  ///< These two are for PDDL actions.
  std::uint16_t to_object = 0;
  Shape shape = Shape::worded;
};

struct Statement {
  enum class Kind {
    blank,
    comment,
    prose,
    suspect,     ///< Prose around a plan, but inside one perhaps a damaged move.
    damaged,     ///< Surely meant as a move.
    impossible,  ///< A step that is illegal and that no Move can express.
    repeat,      ///< The state before, again.
    steps,
  };

  Statement(Kind its_kind, std::string its_reason = "") : kind(its_kind), reason(std::move(its_reason)) {}
  Statement(Step step) : kind(Kind::steps), steps{step} {}

  bool is_one_step() const { return kind == Kind::impossible || (kind == Kind::steps && steps.size() == 1); }

  Kind kind;
  std::vector<Step> steps;
  std::string reason;  ///< May be empty for damage that speaks for itself.
};

}  // namespace pegwise::io::plans
