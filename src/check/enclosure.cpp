// Each loop, and each `let`, becomes a free variable with a condition on it. The true values of the
// atoms meet the facts. So a true move is possible for some values that do, and a move that is
// made for all such values is a true one. Tested in tests/proof/beyond_linear_test.cpp.

#include "check/enclosure.hpp"

#include "check/linear_reader.hpp"

namespace whowins::check {
namespace {

/// Whether some fact is about both an atom of a loop and one of the state's, from `first` on.
bool are_tied(const Atoms& atoms, std::size_t first) {
  const std::vector<rules::Slot> slots = atoms.slots(Atoms::Level::state);
  return std::ranges::any_of(atoms.facts(), [&](const Fact& fact) {
    const auto is_mentioned = [&](rules::Slot slot) { return mentions(fact.holds.expr, slot); };
    return fact.kind == Fact::Kind::size &&
           atoms.level_of(fact.holds.expr) != Atoms::Level::state &&
           std::ranges::any_of(std::span(slots).subspan(first), is_mentioned);
  });
}

}  // namespace

Enclosure::Enclosure(const rules::MoveRule& its_move, Atoms its_atoms, const IntegerSet& start,
                     const IntegerSet& domain)
    : move(its_move), atoms(std::move(its_atoms)), width(domain.variables()) {
  using Level = Atoms::Level;
  rules::Substitution renamed;
  std::vector<rules::Expr> conditions;
  for (const auto& [kind, slot, written] : move.clauses) {
    Term test = substitute(written, renamed);
    if (kind != rules::Clause::Kind::condition) {
      const Term own = renamed[slot] = atoms.add_free(Level::loop);
      test = kind == rules::Clause::Kind::loop ? own.with(rules::Op::member, test) : own.is(test);
    }
    conditions.push_back(atoms.linear(test.expr).expr);
  }
  std::vector<rules::Expr> values;
  for (const rules::Expr& coordinate : move.parts.at(0)) {
    values.push_back(atoms.linear(substitute(coordinate, renamed)).expr);
    target.push_back(atoms.add_free(Level::target));
  }

  const std::vector<rules::Slot> state = atoms.slots(Level::state);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const rules::Expr own = rules::variable(state[width - values.size() + i]);
    if (!same_tree(own, move.parts[0][i])) atoms.add_quotients_of(own);
  }
  if (atoms.precision().bits) atoms.add_odd_parts();

  const std::vector<rules::Slot> slots = atoms.slots(Level::loop_atom);
  const std::size_t parameters = width - values.size();
  const IntegerSet in_range = domain.with_free(parameters, slots.size() - parameters);
  const std::size_t first = end_of(Level::loop);
  const std::size_t count = slots.size() - first;
  given = atoms.known(start, Level::state);
  const std::size_t own = given.variables();
  if (are_tied(atoms, start.variables())) {
    // Values for the state's atoms are not the true ones if they leave none for those of some pass.
    const IntegerSet passes = given.with_free(own, first - own);
    const IntegerSet met = atoms.meeting(Fact::Kind::size, passes.with_free(first, count), first);
    given = given - (passes - met.without(first, count).simplified()).without(own, first - own);
    given = given.simplified();
  }
  const auto moves_of = [&](IntegerSet allowed) {
    for (const rules::Expr& test : conditions) allowed = read_condition(test, slots, allowed);
    return (read_values(values, {}, slots, allowed) & in_range).simplified();
  };
  // What the statement says, whatever the atoms are. Facts come in only to show that nothing fails.
  IntegerSet written;
  try {
    written = moves_of(start.without(width, start.variables() - width)
                           .simplified()
                           .with_free(width, slots.size() - width));
  } catch (const NotLinear&) {
    written =
        moves_of(atoms.meeting(Fact::Kind::size, given.with_free(own, slots.size() - own), own));
  }
  roughly_possible = atoms.meeting(Fact::Kind::size,
                                   written & given.with_free(own, written.variables() - own), own);
  possible = atoms.meeting(Fact::Kind::remainder, roughly_possible, own);
  certain = roughly_possible;
  if (count == 0) return;
  certain = certain.none().without(first, count);
  for (const IntegerSet& piece : convex_pieces(roughly_possible.without(first, count))) {
    const IntegerSet others = atoms.meeting(Fact::Kind::size, piece.with_free(first, count), first);
    certain = certain | (piece - (others - written).without(first, count));
  }
  certain = certain.simplified();
}

IntegerSet Enclosure::outer_moves() const {
  return possible.without(width, end_of(Atoms::Level::loop_atom) - width).simplified();
}

IntegerSet Enclosure::inner_moves() const {
  const std::size_t first = end_of(Atoms::Level::state);
  return certain.without(first, end_of(Atoms::Level::loop) - first).simplified();
}

IntegerSet Enclosure::surely_in(const IntegerSet& sources, std::size_t variables) const {
  const std::size_t others = given.variables() - variables;
  if (others == 0) return sources;
  const IntegerSet some = sources.without(variables, others).simplified();
  return some - ((given & some.with_free(variables, others)) - sources).without(variables, others);
}

}  // namespace whowins::check
