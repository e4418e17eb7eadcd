// A finder gives only a solution, and so does a certificate of version 1. Both get their witnesses
// here. Tested in tests/proof/certificate_test.cpp.

#include "discover/witnesses.hpp"

#include "check/linear_check.hpp"
#include "check/symbolic_period.hpp"
#include "rules/print.hpp"

namespace whowins::discover {
namespace {

void add_witnesses(check::LinearSolution& solution, Study& study, Budget& budget) {
  const check::LinearGame& game = study.linear(budget);
  if (game.parameters == 0 || solution.has_layers() || !solution.rank.empty()) return;
  check::Formulas formulas(study, solution, budget);
  const auto sets_modulus = [&](const rules::Node& node) {
    if (node.op != rules::Op::remainder) return false;
    const std::optional<Affine> sum = study.as_sum(node.operands[1]);
    if (!sum || sum->is_constant() || sum->variables().back() >= int(game.parameters)) return false;
    formulas.modulus = node.operands[1];
    return true;
  };
  const auto has_modulus = [&](const rules::Expr& one) { return any_node(one, sets_modulus); };
  if (std::ranges::none_of(formulas.labelling(), has_modulus)) return;
  try {
    read_sets(solution, formulas, game, game.domain);
    return;  // The quotient is small, so the remainder is linear after all.
  } catch (const check::NotLinear&) {
    for (std::size_t i = 0; i < study.rules().named_coordinates(); ++i) {
      const std::size_t variable = game.parameters + i;
      const Affine fall = term(variable) - term(variable + game.coordinates);
      const int direction = game.moves.where({.non_negative = {fall - 1}}).is_empty() ? 1 : -1;
      if (!can_fold(study, game, formulas, i, direction)) continue;
      solution.modulus = rules::to_text(formulas.modulus, study.rules());
      solution.directions[study.rules().coordinates[i].name] = direction;
    }
  }
}

void add_witnesses(check::PeriodicTable& table, Study& study, Budget& budget) {
  if (table.checked_rows > 0) return;
  const check::LinearGame& game = study.linear(budget);
  const auto strip = find_strip(game, table.strip.heap, table.strip.direction);
  if (!strip) throw check::Rejected("a period needs values for all parameters, and one long range");
  table.strip = *strip;
  table.checked_rows = first_repeating_row(game, moves_by_parts(game), table).value_or(0).word();
}

}  // namespace

check::Certificate with_witnesses(check::Solution solution, Study& study, Budget& budget,
                                  check::Precision precision) {
  const check::SetContext::Watch watch(study.linear(budget, precision).context(), budget);
  if (auto* automatic = std::get_if<check::AutomaticSolution>(&solution)) {
    const std::optional<check::State> least = study.least_values(budget, precision);
    if (!least) throw check::Rejected("an automaton needs a least value for each name");
    automatic->origin = *least;
  } else if (auto* table = std::get_if<check::PeriodicTable>(&solution)) {
    add_witnesses(*table, study, budget);
  } else if (!precision.is_on()) {
    add_witnesses(std::get<check::LinearSolution>(solution), study, budget);
  }
  check::Certificate certificate{.solution = std::move(solution), .precision = precision};
  if (certificate.needs_ranking()) certificate.ranking = study.ranking(budget, precision);
  return certificate;
}

std::optional<check::Strip> find_strip(const check::LinearGame& game, std::size_t heap,
                                       int direction) {
  if (game.parameters > 0) return std::nullopt;
  check::Strip strip{heap, direction};
  Integer phases = 1;
  for (std::size_t i = 0; i < game.coordinates; ++i) {
    const std::optional<Integer> first =
        i == heap && direction < 0 ? game.domain.highest(i) : game.domain.lowest(i);
    const std::optional<Integer> last = i == heap ? first : game.domain.highest(i);
    if (!first || !last) return std::nullopt;
    const Integer size = *last - *first + 1;
    phases *= size;
    if (phases > check::Strip::most_phases) return std::nullopt;
    strip.corner.push_back(*first);
    strip.sizes.push_back(size.word());
  }
  return strip;
}

std::optional<Integer> first_repeating_row(const check::LinearGame& game,
                                           const check::MovesByParts& moves,
                                           const check::PeriodicTable& table) {
  const check::Strip& strip = table.strip;
  const check::IntegerSet faults = unrepeated_states(game, moves, table);
  if (faults.is_empty()) return table.rows();
  const auto last = strip.direction > 0 ? faults.highest(strip.heap) : faults.lowest(strip.heap);
  return last ? std::optional(strip.row_of(*last) + 1) : std::nullopt;
}

}  // namespace whowins::discover
