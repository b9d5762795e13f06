#pragma once

#include <string>

#include "pegwise/puzzles/hanoi/block/meeting.hpp"

namespace pegwise::hanoi::block {

/// The discs of the largest table that a heuristic's name asks for: 0 for "zero", and empty if it leaves that open.
std::optional<int> largest_group(const std::string& heuristic);

/// Additive pattern databases on the discs that number the blocks, toward each end of the instance.
/// `heuristic` is "zero", "pdb" or a split of which the first group counts, or "" for whichever is faster.
/// The result is empty where nothing is to be pruned.
BlockEstimate make_estimate(const Instance& instance, const std::string& heuristic, Budget& budget,
                            const Tuning& tuning = {});

}  // namespace pegwise::hanoi::block
