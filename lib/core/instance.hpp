// What commands need of any puzzle, without knowing which it is.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "pegwise/core/move.hpp"

namespace pegwise {

/// An instance as users give it: the text of each instance option, by its long name.
using Description = std::map<std::string, std::string, std::less<>>;

std::optional<std::string_view> option_in(const Description& description, std::string_view name);

/// Plays moves by the plain rules. It is the judge of solvers, so it shares no move generator with them.
class Replay {
 public:
  struct Played {
    std::size_t moves;
    Cost cost;
  };

  virtual ~Replay() = default;

  /// Plays up to the first illegal move.
  virtual Played play(std::span<const Move> moves) = 0;

  /// Why `play` stopped at this move.
  virtual std::string why_illegal(Move move) const = 0;

  virtual bool at_goal() const = 0;

  /// The current state, as `--from` reads it.
  virtual std::string state() const = 0;
};

/// One part of a move, for JSON and CSV.
using MoveField = std::variant<std::int64_t, std::string>;

/// A puzzle with its start and goal. To join the catalogue, a subclass also has:
///   static constexpr std::string_view name, summary;
///   a constructor from a Description, which throws InputError;
///   `with_puzzle(use)`, which returns `use(puzzle)` for a model of the Puzzle concept;
///   `state_text(state)` on that model, if `explore` is to name the farthest states.
class Instance {
 public:
  virtual ~Instance() = default;

  /// Options that give this instance again, `puzzle` among them.
  virtual Description describe() const = 0;

  /// A replay at the start state. It refers to this instance.
  virtual std::unique_ptr<Replay> replay() const = 0;

  /// A move as one line of a plan.
  virtual std::string move_text(Move move) const = 0;

  /// The reverse of `move_text`; empty if the line is no move.
  virtual std::optional<Move> parse_move(std::string_view line) const = 0;

  virtual std::vector<std::string> move_field_names() const { return {"move"}; }
  virtual std::vector<MoveField> move_fields(Move move) const { return {move_text(move)}; }

  /// Why the goal is out of reach, where a theorem says so at once.
  virtual std::optional<std::string> obstruction() const { return std::nullopt; }
};

}  // namespace pegwise
