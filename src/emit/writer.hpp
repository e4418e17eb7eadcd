#pragma once

#include <functional>

#include "emit/model.hpp"

namespace whowins::emit {

/// What some code takes on an ordinary processor, and how often it comes to what matters.
struct Work {
  double nanoseconds = 0;
  double moves = 0;
  double queries = 0;
};

/// Writes expressions and clauses as C++. On the way it finds how wide the integers must be, what
/// can fail, and what the code costs, so that an estimate is always of the code that is written.
class Writer {
 public:
  /// Where the next code stands. Save it, and put it back, around what opens a scope.
  struct Scope {
    Facts facts;
    double runs = 1;       // How often it is run.
    bool repeats = false;  // Whether it may run many times in one case.
    std::map<Slot, std::string> names{};
  };
  /// A value that is worked out from the input once, when it is first needed.
  struct Derived {
    std::string name;
    std::string type;
    std::string value;
    bool is_per_case;
    bool is_constant;
    double nanoseconds;
  };
  /// Writes a result, given the code of its operands.
  using Asker = std::function<std::string(const rules::Node&, const std::vector<std::string>&)>;

  Writer(const Model& model, Facts facts);

  std::string value(const Expr& expr) { return code(expr).text; }
  /// Fit to stand beside `+` or `-`.
  std::string operand(const Expr& expr) { return within(code(expr), Level::sum); }
  /// A number that stops the program if it is negative.
  std::string count(const Expr& expr) { return within(at_least(expr, 0), Level::product); }
  std::string number(const Integer& value) { return literal(value, false).text; }
  std::string condition(const Expr& expr) { return test(expr).text; }
  /// The values, with commas between.
  std::string values(std::span<const Expr> exprs);
  /// Statements that run `body` for each choice of the clauses.
  std::string clauses(std::span<const Clause> list, FunctionRef<std::string()> body);

  /// Brings the coordinates into scope, for code that runs at each position.
  void stand_at_position(Facts facts);
  /// The coordinates, as the arguments of a function or the parameters of one with this body.
  [[nodiscard]] std::string arguments() const { return position(false, ""); }
  [[nodiscard]] std::string parameters(const std::string& body) const {
    return position(true, body);
  }

  /// Brings a name into scope, and returns its C++ form.
  std::string open(Slot slot);
  [[nodiscard]] std::string name(Slot slot) const;
  /// A name for the whole program that is none of the rules'.
  std::string global_name(const std::string& stem);
  [[nodiscard]] std::string type_of(const Expr& value) const;
  /// For a parameter or a variable: it is marked as unused if `body` does not use it.
  [[nodiscard]] std::string declaration(const Expr& name, const std::string& body) const;

  /// Makes `Int` wide enough.
  void hold(const Range& range) { widest_ = std::max(widest_, range.magnitude()); }
  /// Notes that a value may not fit in 128 bits.
  void overflow(const Expr& value) { too_wide_ = too_wide_ ? too_wide_ : value; }
  void spend(double nanoseconds) { work.nanoseconds += scope.runs * nanoseconds; }
  [[nodiscard]] bool can_fail(const Expr& expr) const;
  /// Those of the innermost lists of a parameter, if they are held in place; else 0.
  [[nodiscard]] int fixed_columns(Slot slot) const;

  [[nodiscard]] int bits() const;
  /// Where a value is not known to fit in 128 bits, and so is checked.
  [[nodiscard]] const Expr& too_wide() const { return too_wide_; }
  [[nodiscard]] const std::vector<Derived>& derived() const { return derived_; }

  Scope scope;
  Work work;
  int failures = 0;  // How many places so far can fail.
  Asker ask;

 private:
  enum class Level : std::uint8_t { choice, either, both, comparison, bits, sum, product, atom };
  struct Code {
    std::string text;
    Level level = Level::atom;
    bool is_narrow = false;  // Its C++ type may be `int`, whatever `Int` is.
    bool is_stored = false;  // It is no temporary.
  };

  [[nodiscard]] std::string position(bool with_types, const std::string& body) const;
  static std::string within(const Code& code, Level level);
  Code code(const Expr& expr);
  Code uncached(const Expr& expr);
  Code test(const Expr& expr);
  Code call(std::string_view function, std::span<const Expr> operands);
  /// Runs `write` on the second operand, knowing that the first holds, or does not.
  Code guarded(const Expr& guard, bool holds, FunctionRef<Code()> write);
  Code literal(const Integer& value, bool is_text);
  Code comparison(const Expr& expr);
  Code arithmetic(const Expr& expr);
  Code infix(const Expr& expr, std::string_view sign, Level level);
  Code division(const Expr& expr);
  Code power(const Expr& expr, bool is_too_wide);
  /// The operand, which stops the program if it is below `lowest`.
  Code at_least(const Expr& expr, int lowest);

  Code list_operation(const Expr& expr);
  Code data(const Datum& value, rules::Type type);
  Code item(const Expr& expr);
  Code member(const Expr& expr);
  Code tuple_or_list(const Expr& expr);
  Code aggregate(const Expr& expr);
  std::optional<Code> by_index(const Expr& list, const std::string& type, const std::string& stem,
                               const std::string& function, const Expr& sought = nullptr);
  void require_slice(const Expr& slice);
  Code derive(const Expr& from, const std::string& stem, const std::string& type,
              FunctionRef<std::string()> write);
  void spend_on_making(const Expr& list);

  std::string unbraced(std::span<const Clause> list, FunctionRef<std::string()> body);
  std::string loop(std::span<const Clause> list, FunctionRef<std::string()> body);
  std::string counting_loop(std::span<const Clause> list, FunctionRef<std::string()> body);
  std::optional<std::string> joined_loop(std::span<const Clause> list,
                                         FunctionRef<std::string()> body);
  double rounds_of(const Expr& source);

  const Model& model_;
  std::set<std::string> globals_;
  std::vector<Derived> derived_;
  Integer widest_;
  Expr too_wide_;
};

/// The type of any value of this depth.
std::string cpp_type(int depth);

}  // namespace whowins::emit
