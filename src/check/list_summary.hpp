#pragma once

#include "check/linear_game.hpp"
#include "check/local_rules.hpp"

namespace whowins::check {

/// How a list is summed up in a few numbers.
struct Classes {
  struct Count {
    std::string name;
    /// On `item` alone. Each item that the list may hold meets just one.
    std::string condition;
  };

  std::string item{};
  std::vector<Count> counts{};
  /// The name of the sum of the items, or empty.
  std::string sum{};
  /// All the items of a class have one remainder by this, which gives that of the sum.
  Integer modulus = 1;
};

/// A list game as far as a *summary* tells it: a state whose list is replaced by its counts, and
/// perhaps its sum. One summary stands for many lists, so it has moves that *may* be there, and
/// targets that are *sure* to be reached. Hold a watch on `game().context()` while using it.
class ListSummary {
 public:
  static constexpr std::size_t most_classes = 8;

  /// Some moves, for which the player chooses the classes of the picks and how many of each class
  /// are in the subset. Then the list decides all that is hidden, and the player takes any move.
  struct Option {
    std::vector<std::size_t> classes{};
    std::vector<Slot> chosen{};
    /// The picks, how many items go from one class to another, and the new sum.
    std::vector<Slot> hidden{};
    /// What is known of those.
    Expr setting{};
    std::vector<rules::MoveRule> moves{};
  };

  /// Throws `Rejected` if the classes are wrong, and `NotLinear` if the rules see through them.
  /// `local` must outlive it.
  ListSummary(const LocalRules& local, const Classes& classes, Budget& budget);

  /// It names the variables of a summary, and has no moves.
  [[nodiscard]] const SharedSubject& subject() const { return subject_; }
  /// Its `moves` are those that may be there.
  [[nodiscard]] const LinearGame& game() const { return game_; }
  /// The part of `wanted` that is not sure to have a move to `targets`. Both may have the same
  /// further variables after a summary.
  [[nodiscard]] IntegerSet not_sure_to_reach(const IntegerSet& targets, IntegerSet wanted) const;

  [[nodiscard]] const std::vector<Option>& options() const { return options_; }
  /// Over `ListNames::each`.
  [[nodiscard]] const std::vector<Expr>& conditions() const { return conditions_; }
  /// An item of each class.
  [[nodiscard]] const std::vector<Integer>& examples() const { return examples_; }
  [[nodiscard]] const std::vector<Expr>& counts() const { return whole_.counts; }
  /// Null if there is none.
  [[nodiscard]] const Expr& sum() const { return whole_.sum; }
  /// An expression from `LocalRules::read`, over a summary.
  [[nodiscard]] Expr counted(const Expr& expr) const { return counted(expr, whole_); }

 private:
  /// Some items. `chosen` is how many of each class are in the subset, or empty.
  struct Tally {
    std::vector<Expr> counts{};
    Expr sum{};
    std::vector<Expr> chosen{};
  };

  void read_classes(const Classes& classes, Budget& budget);
  void add_options(std::size_t picks, std::vector<std::size_t> classes);
  [[nodiscard]] Expr is_of_class(std::size_t index, const Expr& item) const;
  [[nodiscard]] Expr is_possible(const Tally& tally) const;
  [[nodiscard]] Expr counted(const Expr& expr, const Tally& rest) const;
  void for_each_group(const Tally& rest, const Expr& expr,
                      FunctionRef<void(std::size_t, const Expr&, const Expr&)> visit) const;
  Tally after_change(const LocalMove& move, const Tally& rest, Option& option, Expr& fits);
  void add_move(const LocalMove& move, Tally rest, Option& option);
  void read_game(Budget& budget);

  const LocalRules& local_;
  rules::Rules rules_;
  Integer modulus_;
  std::vector<Expr> conditions_;
  std::vector<IntegerSet> items_;
  std::vector<Integer> examples_;
  Tally whole_;
  std::vector<Option> options_;
  SharedSubject subject_;
  LinearGame game_;
  /// For each option: a summary, what is chosen and hidden; and the same with a target.
  std::vector<std::pair<IntegerSet, IntegerSet>> relations_;
};

}  // namespace whowins::check
