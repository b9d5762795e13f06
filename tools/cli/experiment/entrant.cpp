#include "pegwise/cli/experiment/entrant.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "pegwise/cli/common_options.hpp"
#include "pegwise/cli/experiment/external.hpp"
#include "pegwise/core/error.hpp"
#include "pegwise/core/text.hpp"

namespace pegwise::cli {
namespace {

constexpr std::size_t most_entrants = 64;

/// Splits at the commas and spaces that are outside brackets.
std::vector<std::string_view> split_solver_list(std::string_view text) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    std::size_t end = text.find_first_of(", [");
    if (end != std::string_view::npos && text[end] == '[') {
      end = text.find(']', end);
      if (end++ == std::string_view::npos) throw InputError("--solvers has a bracket left open");
    }
    if (end != 0) pieces.push_back(text.substr(0, end));
    text.remove_prefix(std::clamp<std::size_t>(end, 1, text.size()));
  }
  return pieces;
}

/// Reads `key=value,switch,...`. A comma before a digit belongs to the value, as in a list of splits.
void read_brackets(std::string_view text, const std::vector<Option>& allowed, Arguments& options) {
  std::vector<std::string> names(allowed.size());
  std::ranges::transform(allowed, names.begin(), &Option::name);
  std::string* value = nullptr;
  for (const std::string_view piece : split(text, ",")) {
    if (value != nullptr && std::isdigit(static_cast<unsigned char>(piece.front())) != 0) {
      value->append(",").append(piece);
      continue;
    }
    const std::size_t equals = std::min(piece.find('='), piece.size());
    const std::string key = lower_case(trim(piece.substr(0, equals)));
    const auto option = std::ranges::find(allowed, key, &Option::name);
    if (option == allowed.end()) throw unknown_name("solver option", key, names);
    const std::string_view given = trim(piece.substr(std::min(equals + 1, piece.size())));
    if (given.empty() != option->value.empty()) {
      throw InputError(fmt::format("the solver option '{}' takes {} value", key, given.empty() ? "a" : "no"));
    }
    value = &(options.options[key] = {std::string(given)}).back();
  }
}

std::vector<Option> options_allowed(bool external, const std::vector<Option>& more) {
  std::vector<Option> allowed =
      external ? std::vector<Option>{{"optimal"}, {"unsolvable", "CODE"}} : search_options().options;
  allowed.push_back({"name", "LABEL"});
  std::ranges::copy_if(more, std::back_inserter(allowed),
                       [&](const Option& option) { return !external || option.name.ends_with("-limit"); });
  return allowed;
}

}  // namespace

OptionGroup entrant_options(const std::string& default_solvers) {
  return {"Solvers",
          {
              {"solvers", "A,B,...",
               fmt::format("Each may take options: 'astar[heuristic=zero]' (default: {})", default_solvers)},
              {.name = "external",
               .value = "NAME=COMMAND",
               .help = "Add a program; it may use {instance}, {domain}, {problem}, {plan} and {folder}",
               .repeats = true},
          }};
}

std::vector<Entrant> read_entrants(const Arguments& arguments, const Catalogue& catalogue,
                                   const std::string& default_solvers,
                                   const std::vector<Option>& more_options) {
  const std::vector<Entrant> externals = read_externals(arguments, catalogue);
  std::vector<Entrant> entrants;
  const auto add = [&](std::string_view text) {
    const std::size_t bracket = std::min(text.find('['), text.size());
    const std::string_view name = text.substr(0, bracket);
    const auto external = std::ranges::find(externals, name, &Entrant::solver);
    Entrant entrant =
        external != externals.end() ? *external : Entrant{.solver = catalogue.solver(name).name};
    const std::vector<Option> allowed = options_allowed(!entrant.command.empty(), more_options);
    for (const Option& option : allowed) {
      if (const auto value = arguments.value(option.name)) entrant.options.options[option.name] = {*value};
    }
    const std::string brackets(text.substr(bracket));
    if (!brackets.empty()) read_brackets(brackets.substr(1, brackets.size() - 2), allowed, entrant.options);
    entrant.label = entrant.options.value("name").value_or(entrant.solver + brackets);
    entrant.options.options.erase("name");
    if (std::ranges::count(entrants, entrant.label, &Entrant::label) != 0) {
      throw InputError(fmt::format("two solvers are called {}; tell them apart with [name=...]",
                                   in_quotes(entrant.label)));
    }
    if (entrants.size() == most_entrants)
      throw InputError(fmt::format("there are more solvers than the limit of {}", most_entrants));

    // A bad value is reported now, before any run.
    read_request(entrant.options);
    read_limits(entrant.options);
    unsolvable_code(entrant);
    entrants.push_back(std::move(entrant));
  };

  const std::string list = arguments.value("solvers").value_or(default_solvers);
  std::ranges::for_each(split_solver_list(list), add);
  for (const Entrant& external : externals) {
    if (std::ranges::count(entrants, external.solver, &Entrant::solver) == 0) add(external.solver);
  }
  if (entrants.empty()) throw InputError("--solvers names no solver");
  return entrants;
}

SolverEntry entry_of(const Entrant& entrant, const Catalogue& catalogue,
                     std::optional<CheckedRun>& external_run) {
  const auto run = [&](const Instance& instance, const Request& shared, Budget& budget) {
    if (!entrant.command.empty()) {
      Supervisor supervisor;
      external_run =
          run_external(entrant, instance, catalogue, supervisor, {.bytes = budget.free_bytes()}, budget);
      return external_run->outcome;
    }
    Request request = read_request(entrant.options);
    request.plan = shared.plan;
    return catalogue.solver(entrant.solver).solve(instance, request, budget);
  };
  return {.name = entrant.label, .solve = run};
}

}  // namespace pegwise::cli
