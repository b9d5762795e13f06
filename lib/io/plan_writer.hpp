#pragma once

#include <string_view>

#include "pegwise/core/instance.hpp"
#include "pegwise/io/output.hpp"

namespace pegwise::io {

enum class PlanFormat { text, json, states, lisp, csv, pddl };

/// Throws an InputError if the name is unknown, or the format does not suit the puzzle.
PlanFormat parse_plan_format(std::string_view name, const Instance& instance);

/// Streams a plan in constant memory. As JSON it is one array of moves, with no line break.
/// `given` is what the instance was parsed from: it may hold a PDDL problem's own object names.
void write_plan(const Instance& instance, const Plan& plan, PlanFormat format, const Output& output,
                const Description& given = {});

}  // namespace pegwise::io
