// The conditions of a proof, in SMT-LIB. Tested with z3 in tests/present/smt_test.cpp.

#include "present/smt.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "present/conditions.hpp"

namespace whowins::present {
namespace {

class SmtWriter {
 public:
  explicit SmtWriter(Budget& budget) : budget_(budget) {}

  std::string script(const Conditions& all) {
    std::string out =
        "; The conditions of a whowins certificate. It is true if every check answers unsat.\n"
        "; A state is the symbolic parameters and then a position.\n"
        "(set-info :smt-lib-version 2.6)\n(set-option :global-declarations true)\n";
    if (all.cells.empty()) {
      out += "(set-logic LIA)\n";
    } else {
      out +=
          "(set-logic UFLIA)\n\n(declare-fun cell (Int) Int)\n(define-fun table () Bool (and true";
      for (std::size_t i = 0; i < all.cells.size(); ++i) {
        out += fmt::format("\n  (= (cell {}) {})", i, numeral(all.cells[i]));
      }
      out += "))\n";
    }
    for (const Conditions::Predicate& predicate : all.predicates) {
      std::string parameters;
      for (const Binder& one : predicate.parameters) parameters += "(" + name(one) + " Int)";
      out += fmt::format("\n; {}\n(define-fun is.{} ({}) Bool\n  {})\n", predicate.meaning,
                         predicate.name, parameters, text(predicate.body.value_or(Formula())));
    }
    out += "\n";
    for (const Binder& one : all.state) out += "(declare-const " + name(one) + " Int)\n";
    for (const Conditions::Condition& condition : all.conditions) {
      out += fmt::format("\n(reset-assertions)\n{}(assert {})\n; {}\n(check-sat)\n",
                         condition.reads_cells ? "(assert table)\n" : "", text(condition.fault),
                         condition.meaning);
    }
    return out;
  }

 private:
  /// The number sets it apart from every word of SMT-LIB.
  const std::string& name(const Binder& binder) {
    names_.resize(std::max(names_.size(), binder.variable + 1));
    return names_[binder.variable] = fmt::format("{}.{}", binder.name, binder.variable);
  }

  static std::string numeral(const Integer& number) {
    return number < 0 ? "(- " + (-number).to_string() + ")" : number.to_string();
  }
  static std::string applied(const char* function, const std::vector<std::string>& operands,
                             const char* nothing) {
    if (operands.size() < 2) return operands.empty() ? nothing : operands[0];
    return fmt::format("({} {})", function, fmt::join(operands, " "));
  }

  [[nodiscard]] std::string text(const Affine& sum) const {
    std::vector<std::string> terms;
    for (std::size_t i = 0; i < sum.coefficients.size(); ++i) {
      const Integer& factor = sum.coefficients[i];
      if (factor == 0) continue;
      terms.push_back(factor == 1    ? names_[i]
                      : factor == -1 ? "(- " + names_[i] + ")"
                                     : fmt::format("(* {} {})", numeral(factor), names_[i]));
    }
    if (sum.constant != 0) terms.push_back(numeral(sum.constant));
    return applied("+", terms, "0");
  }

  /// It leaves one bracket open.
  std::string opening(const Binder& binder) {
    if (binder.kind == Binder::Kind::some) return "(exists ((" + name(binder) + " Int)) ";
    if (binder.kind == Binder::Kind::condition) return "(and " + text(binder.tests[0]) + " ";
    std::string value;
    for (std::size_t i = 0; i < binder.tests.size(); ++i) {
      value += fmt::format("(ite {} {} ", text(binder.tests[i]), text(binder.sums[i]));
    }
    value += text(binder.sums.back()) + std::string(binder.tests.size(), ')');
    if (binder.kind == Binder::Kind::cell) {
      value = "(cell " + value + ")";
    } else if (binder.kind != Binder::Kind::cases) {
      value = fmt::format("({} {} {})", binder.kind == Binder::Kind::quotient ? "div" : "mod",
                          value, numeral(binder.divisor));
    }
    return fmt::format("(let (({} {})) ", name(binder), value);
  }

  std::string text(const Formula& formula) {
    budget_.tick(std::ssize(names_));
    std::vector<std::string> operands;
    switch (formula.kind) {
      case Formula::Kind::zero:
      case Formula::Kind::non_negative: {
        const auto [more, less] = sides_of(formula.sums[0]);
        const char* const relation = formula.kind == Formula::Kind::zero ? "=" : "<=";
        return fmt::format("({} {} {})", relation, text(less), text(more));
      }
      case Formula::Kind::negation: return "(not " + text(formula.parts[0]) + ")";
      case Formula::Kind::call:
        for (const Affine& sum : formula.sums) operands.push_back(text(sum));
        return fmt::format("(is.{} {})", formula.name, fmt::join(operands, " "));
      case Formula::Kind::scope: {
        const std::vector<std::string> outer = names_;
        std::string out;
        for (const Binder& binder : formula.binders) out += opening(binder);
        out += text(formula.parts[0]) + std::string(formula.binders.size(), ')');
        names_ = outer;
        return out;
      }
      default:
        for (const Formula& part : formula.parts) operands.push_back(text(part));
        return formula.kind == Formula::Kind::all ? applied("and", operands, "true")
                                                  : applied("or", operands, "false");
    }
  }

  Budget& budget_;
  std::vector<std::string> names_;  // By variable.
};

}  // namespace

std::string to_smt2(check::Subject& subject, const check::Certificate& certificate,
                    Budget& budget) {
  if (std::holds_alternative<check::AutomaticSolution>(certificate.solution)) {
    throw Unwritable("SMT-LIB cannot state an automaton; use --walnut");
  }
  if (subject.rules().has_splits()) throw Unwritable("the script cannot follow a split");
  return SmtWriter(budget).script(conditions_of(subject, certificate, budget));
}

}  // namespace whowins::present
