// Refusals that several solvers share.
#pragma once

namespace pegwise {

/// Throws Unsupported unless every move costs 1.
void require_unit_costs(bool unit_costs);

}  // namespace pegwise
