#include "present/list_statement.hpp"

#include <fmt/format.h>

#include "present/statement.hpp"
#include "rules/print.hpp"

namespace whowins::present {
namespace {

std::string heap_name(const check::Reduced& reduced) { return reduced.plain()->names().back(); }

/// `value` is an operand, over the heap's name.
std::string over_heaps(const check::Reduced& reduced, const std::string& value,
                       const std::string& is_small, check::Value wanted) {
  const std::string& list = reduced.local().list().name;
  const std::string loop = fmt::format("for {} in {}", heap_name(reduced), list);
  std::string sum =
      value == heap_name(reduced) ? "xor(" + list + ")" : fmt::format("xor({} {})", value, loop);
  if (reduced.heaps()->is_misere) return fmt::format("{} == all({} {})", sum, is_small, loop);
  return wanted == check::Value::grundy ? sum : sum + " == 0";
}

std::string of_heaps(const proof::ListProof& proof, Budget& budget) {
  const check::Reduced& reduced = proof.reduced();
  const auto formula = [&](check::Value value) {
    const std::string named = "G(" + heap_name(reduced) + ")";
    return formula_over_heaps(proof, value, budget)
        .value_or(over_heaps(reduced, named, named + " <= 1", value));
  };
  std::string text =
      fmt::format("The player to move loses exactly where {}.", formula(check::Value::outcome));
  if (!formula_over_heaps(proof, check::Value::outcome, budget)) {
    const std::string values = statement_of(proof.plain()->checked(), budget);
    // Where one heap is lost would read as a second answer.
    return text + "\nG is the Grundy value of one heap, played alone:\n" +
           values.substr(0, values.find("\nThe player to move"));
  }
  if (proof.checked().value() != check::Value::grundy) return text;
  return fmt::format("{}\nThe Grundy value is {}.", text, formula(check::Value::grundy));
}

/// A line for each name that the list does not have, and the statement uses.
std::string definitions(const check::Reduced& reduced, const check::Classes& classes,
                        const std::string& statement) {
  const check::ListSummary& summary = *reduced.summary();
  const std::string& list = reduced.local().list().name;
  rules::Rules rules = summary.subject()->rules();
  rules.variable_names[reduced.local().names.each] = classes.item;
  const auto list_level = [&](std::size_t i) {
    if (classes.counts.size() == 1) return "len(" + list + ")";
    return fmt::format("sum({} for {} in {})", to_text(summary.conditions()[i], rules),
                       classes.item, list);
  };
  const auto define = [&](const rules::Expr& name, const std::string& meaning) {
    rules.variable_names[name->slot] = meaning;
  };
  for (std::size_t i = 0; i < classes.counts.size(); ++i)
    define(summary.counts()[i], list_level(i));
  if (summary.sum()) define(summary.sum(), "sum(" + list + ")");
  const std::vector<std::string> names = reduced.plain()->names();
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string meaning = to_text(reduced.state()[i], rules);
    if (meaning == names[i] || statement.find(names[i]) == std::string::npos) continue;
    text += fmt::format("Let {} stand for {}.\n", names[i], meaning);
  }
  return text;
}

}  // namespace

std::optional<std::string> formula_over_heaps(const proof::ListProof& proof, check::Value value,
                                              Budget& budget) {
  const check::Reduced& reduced = proof.reduced();
  const auto* linear = std::get_if<check::LinearSolution>(&proof.checked().plain().solution);
  if (!reduced.heaps() || linear == nullptr) return std::nullopt;
  const rules::Expr grundy = check::Formulas(*reduced.plain(), *linear, budget).grundy;
  const rules::Rules& rules = reduced.plain()->rules();
  return over_heaps(reduced, to_text(grundy, rules),
                    to_text(make(rules::Op::less_equal, {grundy, rules::number(1)}), rules), value);
}

std::string statement_of(const proof::ListProof& proof, Budget& budget) {
  const check::Reduced& reduced = proof.reduced();
  if (reduced.heaps()) return of_heaps(proof, budget);
  if (const auto* counts = std::get_if<check::CountGame>(&reduced.reduction())) {
    const std::string text = statement_of(proof.plain()->checked(), budget);
    return definitions(reduced, counts->classes, text) + text;
  }
  const std::string text =
      statement_of(std::get<check::LinearSolution>(proof.checked().plain().solution));
  return definitions(reduced, std::get<check::Fold>(reduced.reduction()).classes, text) + text;
}

}  // namespace whowins::present
