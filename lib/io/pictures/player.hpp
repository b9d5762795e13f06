#pragma once

#include <span>
#include <string>

#include "pegwise/core/instance.hpp"
#include "pegwise/io/pictures/shown_plan.hpp"

namespace pegwise::io {

/// A self-contained page that plays the plans side by side. Throws an InputError if it would be too large.
std::string player_html(const Instance& instance, const std::string& title, std::span<const ShownPlan> plans);

}  // namespace pegwise::io
