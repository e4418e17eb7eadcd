// The conditions of a proof, for the Walnut prover (Mousavi, 2016).
//
// Walnut has only natural numbers. So a variable stands for its distance above its lowest value,
// or where it has none, is the difference of two. Tested in tests/present/walnut_test.cpp.

#include "present/walnut.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <limits>
#include <span>

#include "automata/linear.hpp"
#include "present/conditions.hpp"

namespace whowins::present {
namespace {

/// In a numeration that Walnut lacks, the adder is ours. With Walnut's own order, these show by
/// induction that it adds.
constexpr std::string_view adder_conditions =
    R"walnut(def whowins_next "?{0} x<y & ~(Ez x<z & z<y)";
eval whowins_adding_zero_changes_nothing "?{0} Ax,y,z y=0 => (x+y=z <=> x=z)";
def whowins_sum_with_next "?{0} Eu $whowins_next(y,u) & x+u=z";
def whowins_next_after_sum "?{0} Eu x+y=u & $whowins_next(u,z)";
eval whowins_adding_one_more_gives_the_next_number "?{0} Ax,y,z $whowins_sum_with_next(x,y,z) <=> $whowins_next_after_sum(x,y,z)";
)walnut";

std::string walnut_table(const automata::Automaton& automaton, const std::string& track,
                         Budget& budget) {
  const std::vector<automata::Variable>& variables = automaton.variables();
  std::string out = fmt::format("{}\n", fmt::join(std::vector(variables.size(), track), " "));
  Reservation memory(budget, "an automaton for Walnut");
  for (automata::State state = 0; state < automaton.states(); ++state) {
    out += fmt::format("\n{} {:d}\n", state, automaton.accepts(state));
    for (automata::Letter letter = 0; letter < automaton.alphabet().size(); ++letter) {
      const automata::State next = automaton.next(state, letter);
      if (next == automaton.dead() && next > 0) continue;
      for (const auto one : variables)
        out += fmt::format("{} ", automaton.alphabet().digit(letter, one));
      out += fmt::format("-> {}\n", next);
    }
    budget.tick(std::ssize(variables) * static_cast<std::int64_t>(automaton.alphabet().size()));
    memory.resize(static_cast<double>(out.capacity()));
  }
  return out;
}

class WalnutWriter {
 public:
  WalnutWriter(const Conditions& all, Budget& budget)
      : all_(all), budget_(budget), memory_(budget, "the commands for Walnut") {}

  std::string commands(const std::string& system) {
    std::string out;
    for (const Conditions::Predicate& predicate : all_.predicates) {
      if (!predicate.body) continue;
      const std::string body = over(predicate.parameters, *predicate.body);
      out += fmt::format("def whowins_{} \"?{} {}\";\n", predicate.name, system, body);
    }
    for (const Conditions::Condition& condition : all_.conditions) {
      // Older releases have no comments, so the name says it all.
      std::string name;
      for (const char c : condition.meaning) {
        if (c == ' ' || std::isalnum(c) != 0)
          name += c == ' ' ? '_' : static_cast<char>(std::tolower(c));
      }
      const std::string fault = over(all_.state, condition.fault);
      out += fmt::format("eval whowins_{} \"?{} ~(E{} {})\";\n", name, system,
                         fmt::join(tracks_, ","), fault);
    }
    return out + "exit;\n";
  }

 private:
  /// Walnut takes a predicate's parameters in alphabetical order.
  Affine add_track(const Binder& binder) {
    tracks_.push_back(fmt::format("v{:02}_{}", tracks_.size(), binder.name));
    return term(tracks_.size() - 1);
  }

  std::string over(const std::vector<Binder>& parameters, const Formula& formula) {
    tracks_.clear();
    meanings_.clear();
    for (const Binder& one : parameters)
      meanings_.push_back(add_track(one) + one.lowest.value_or(0));
    return mentioning(0, text(formula));
  }

  /// Walnut knows a variable only if it occurs.
  [[nodiscard]] std::string mentioning(std::size_t first, std::string body) const {
    for (std::size_t i = first; i < tracks_.size(); ++i) {
      if (body.find(tracks_[i]) == std::string::npos) body += fmt::format(" & {0}={0}", tracks_[i]);
    }
    return body;
  }

  /// A formula with no free variable would make Walnut forget those of its neighbours.
  [[nodiscard]] std::string anchored(const std::string& body) const {
    const auto occurs = [&](const std::string& track) {
      return body.find(track) != std::string::npos;
    };
    if (std::ranges::any_of(tracks_, occurs)) return body;
    return fmt::format("(({} & {}) | {})", body, constant(true), constant(false));
  }

  static std::string numeral(const Integer& number) {
    if (number <= std::numeric_limits<std::int32_t>::max()) return number.to_string();
    throw Unwritable("Walnut reads only numbers below 2**31");
  }

  /// Of tracks, with nothing negative.
  [[nodiscard]] std::string side(const Affine& sum) const {
    std::vector<std::string> terms;
    for (std::size_t i = 0; i < sum.coefficients.size(); ++i) {
      const Integer& factor = sum.coefficients[i];
      if (factor != 0) terms.push_back((factor == 1 ? "" : numeral(factor) + "*") + tracks_[i]);
    }
    if (sum.constant != 0 || terms.empty()) terms.push_back(numeral(sum.constant));
    return fmt::format("{}", fmt::join(terms, "+"));
  }
  [[nodiscard]] std::string constant(bool truth) const {
    return fmt::format("{0}{1}{0}", tracks_[0], truth ? "=" : "<");
  }
  [[nodiscard]] std::string compared(const Affine& sum, bool may_exceed) const {
    if (sum.is_constant()) return constant(sum.constant == 0 || (may_exceed && sum.constant > 0));
    const auto [more, less] = sides_of(sum);
    return side(less) + (may_exceed ? "<=" : "=") + side(more);
  }

  /// It is false if an argument lies below its lowest value.
  std::string call(const Formula& formula) {
    std::vector<std::string> arguments;
    for (std::size_t i = 0; i < formula.sums.size(); ++i) {
      const bool is_state = i < all_.state.size() && formula.name != "xor";
      const Affine sum =
          formula.sums[i].of(meanings_) - (is_state ? all_.state[i].lowest.value_or(0) : 0);
      if (sum.is_constant() && sum.constant < 0) return constant(false);
      const auto [more, less] = sides_of(sum);
      arguments.push_back(less == Affine() ? side(more) : side(more) + "-(" + side(less) + ")");
    }
    return fmt::format("$whowins_{}({})", formula.name, fmt::join(arguments, ","));
  }

  /// What ties the binder's variable, which is `own` in tracks, to the earlier ones.
  std::string tie(const Binder& binder, const Affine& own) {
    if (binder.kind == Binder::Kind::cases) {
      std::string out;
      for (std::size_t i = 0; i < binder.tests.size(); ++i) {
        out += fmt::format("(({0} & {1}) | (~({0}) & ", text(binder.tests[i]),
                           compared(binder.sums[i].of(meanings_) - own, false));
        memory_.resize(2 * static_cast<double>(out.size()));
      }
      return out + compared(binder.sums.back().of(meanings_) - own, false) +
             std::string(2 * binder.tests.size(), ')');
    }
    const Affine dividend = binder.sums[0].of(meanings_);
    const Affine rest =
        binder.kind == Binder::Kind::remainder ? own : dividend - binder.divisor * own;
    std::string out = compared(rest, true) + " & " + compared(-1 * rest + binder.divisor - 1, true);
    if (binder.kind == Binder::Kind::quotient) return out;
    const Affine multiple = binder.divisor * add_track({.name = "times"});
    out +=
        fmt::format(" & (E{} {} | {})", tracks_.back(), compared(dividend - own - multiple, false),
                    compared(dividend - own + multiple, false));
    tracks_.pop_back();
    return out;
  }

  std::string scope(const Formula& formula) {
    const auto outer = std::pair(tracks_, meanings_);
    std::string out;
    for (const Binder& binder : formula.binders) {
      if (binder.kind == Binder::Kind::condition) {
        out += text(binder.tests[0]) + " & ";
        continue;
      }
      Affine own = add_track(binder) + binder.lowest.value_or(0);
      if (!binder.lowest) {
        own = own - add_track(binder);
        out += fmt::format("({}=0 | {}=0) & ", tracks_.end()[-2], tracks_.back());
      }
      if (binder.kind != Binder::Kind::some) out += tie(binder, own) + " & ";
      meanings_.resize(std::max(meanings_.size(), binder.variable + 1));
      meanings_[binder.variable] = own;
    }
    const std::size_t first = outer.first.size();
    out = mentioning(first, out + text(formula.parts[0]));
    if (first < tracks_.size()) {
      out = fmt::format("E{} {}", fmt::join(std::span(tracks_).subspan(first), ","), out);
    }
    std::tie(tracks_, meanings_) = outer;
    return "(" + out + ")";
  }

  std::string text(const Formula& formula) {
    budget_.tick(std::ssize(meanings_) * std::ssize(tracks_));
    switch (formula.kind) {
      case Formula::Kind::zero: return compared(formula.sums[0].of(meanings_), false);
      case Formula::Kind::non_negative: return compared(formula.sums[0].of(meanings_), true);
      case Formula::Kind::negation: return "(~(" + text(formula.parts[0]) + "))";
      case Formula::Kind::call: return anchored(call(formula));
      case Formula::Kind::scope: return anchored(scope(formula));
      default: break;
    }
    const bool is_all = formula.kind == Formula::Kind::all;
    std::vector<std::string> parts;
    parts.reserve(formula.parts.size());
    for (const Formula& part : formula.parts) parts.push_back(text(part));
    return parts.empty() ? constant(is_all)
                         : fmt::format("({})", fmt::join(parts, is_all ? " & " : " | "));
  }

  const Conditions& all_;
  Budget& budget_;
  Reservation memory_;
  std::vector<std::string> tracks_;  // The names of Walnut's variables.
  std::vector<Affine> meanings_;     // Of each variable of a formula, as a sum of those.
};

}  // namespace

std::map<std::string, std::string> to_walnut(check::Subject& subject,
                                             const check::Certificate& certificate,
                                             Budget& budget) {
  const auto* solution = std::get_if<check::AutomaticSolution>(&certificate.solution);
  if (solution == nullptr) throw Unwritable("there is no automaton in this proof");
  const std::size_t width = subject.names().size();
  if (solution->origin.size() != width || !(solution->grundy || solution->lost)) {
    throw Unwritable("the automata have no origin");
  }
  const automata::Numeration numeration = solution->main().numeration();
  std::string system = fmt::format("msd_{}", numeration.a());
  std::map<std::string, std::string> files;
  std::string& commands = files[walnut_commands];
  if (numeration == automata::Numeration::fibonacci()) {
    system = "msd_fib";
  } else if (numeration == automata::Numeration::tribonacci()) {
    system = "msd_trib";
  } else if (!numeration.is_base()) {
    system = fmt::format("msd_whowins{}{}{}", numeration.a(), numeration.b() < 0 ? "m" : "p",
                         std::abs(numeration.b()));
    if (numeration.order() > 2) system += fmt::format("p{}", numeration.c());
    std::string digits = "{0";
    for (int digit = 1; digit < numeration.digits(); ++digit) digits += fmt::format(",{}", digit);
    const auto add = [&](const char* suffix, const automata::Automaton& automaton) {
      files["Custom Bases/" + system + suffix] = walnut_table(automaton, digits + "}", budget);
    };
    add(".txt", is_at_least_zero(term(0), numeration, budget));
    add("_addition.txt", is_zero(term(0) + term(1) - term(2), numeration, budget));
    commands = fmt::format(adder_conditions, system);
  }
  const auto add = [&](const char* name, const std::optional<automata::Automaton>& automaton) {
    if (!automaton) return;
    if (automaton->numeration() != numeration ||
        automaton->variables().size() != width + (solution->grundy ? 1 : 0)) {
      throw Unwritable("the automata do not read these states");
    }
    files[fmt::format("Automata Library/whowins_{}.txt", name)] =
        walnut_table(*automaton, system, budget);
  };
  add("grundy", solution->grundy);
  add("lose", solution->lost);
  add("draw", solution->drawn);
  if (subject.rules().has_splits()) {
    if (numeration != automata::Numeration::base(2))
      throw Unwritable("only base 2 can follow a split");
    commands += "reg whowins_xor msd_2 msd_2 msd_2 \"([0,0,0]|[0,1,1]|[1,0,1]|[1,1,0])*\";\n";
  }
  commands += WalnutWriter(conditions_of(subject, certificate, budget), budget).commands(system);
  return files;
}

}  // namespace whowins::present
