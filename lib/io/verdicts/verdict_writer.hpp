#pragma once

#include <string>

#include "pegwise/io/json.hpp"
#include "pegwise/io/plans/plan_reader.hpp"

namespace pegwise::io {

/// Adds the verdict's fields to `json`. All are present, as null if unknown.
Json verdict_json(const Judgement& judgement, Json json = Json::object());

/// The verdict in one line, without a line break.
std::string verdict_headline(const PlanVerdict& verdict);

/// The whole verdict for a person, with the state drawn if the plan falls short.
std::string verdict_text(const Judgement& judgement, const Instance& instance);

}  // namespace pegwise::io
