// A proof by a period: its stored form, its check (see period_conditions.cpp), and its answers,
// which take one remainder at any size. Tested in tests/proof/period_test.cpp.

#include "proof/period_proof.hpp"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "core/error.hpp"
#include "core/text.hpp"
#include "proof/cpp_expression.hpp"
#include "proof/period_conditions.hpp"

namespace whowins::proof {
namespace {

/// How a certificate writes the labels that are not Grundy values.
constexpr std::array<std::pair<std::string_view, PeriodicTable::Label>, 4> label_letters{
    {{"-", PeriodicTable::outside},
     {"W", static_cast<PeriodicTable::Label>(Outcome::win)},
     {"L", static_cast<PeriodicTable::Label>(Outcome::lose)},
     {"D", static_cast<PeriodicTable::Label>(Outcome::draw)}}};

std::string label_word(PeriodicTable::Label label, Value value) {
  for (const auto& [letter, meaning] : label_letters) {
    if (label == meaning && (value == Value::outcome || label < 0)) return std::string(letter);
  }
  return std::to_string(label);
}

PeriodicTable::Label read_label(const std::string& word, Value value) {
  constexpr PeriodicTable::Label most_grundy = 1 << 22;
  for (const auto& [letter, meaning] : label_letters) {
    if (word == letter && (value == Value::outcome || meaning < 0)) return meaning;
  }
  PeriodicTable::Label number = -1;
  const char* const end = word.data() + word.size();
  if (value == Value::outcome || std::from_chars(word.data(), end, number).ptr != end ||
      number < 0 || number > most_grundy) {
    throw Rejected(quote(word) + " is not a value that this table can hold");
  }
  return number;
}

class PeriodProof final : public Proof {
 public:
  PeriodProof(const SharedSubject& subject, PeriodicTable table)
      : Proof(subject), table_(std::move(table)), strip_(table_.strip) {}

  [[nodiscard]] std::string_view method() const override { return "period"; }
  [[nodiscard]] Value value() const override { return table_.value; }
  [[nodiscard]] std::string statement() const override {
    return statement_of(table_, subject().names());
  }

  [[nodiscard]] Json to_json() const override {
    std::string values;
    for (const PeriodicTable::Label label : table_.labels) {
      values += (values.empty() ? "" : " ") + label_word(label, value());
    }
    return {{"heap", subject().names()[strip_.heap]},
            {"from", strip_.direction > 0 ? "least" : "greatest"},
            {"start", table_.start},
            {"period", table_.period},
            {"values", values}};
  }

  void check(Budget& budget) override {
    const rules::Rules& rules = subject().rules();
    if (const auto why = rules.why_no_grundy(); why && value() == Value::grundy) {
      throw Rejected("there are no Grundy values: " + *why);
    }
    if (rules.has_splits() && (value() != Value::grundy || rules.why_no_sums())) {
      throw Rejected("only Grundy values can follow a split");
    }
    if (!subject().always_ends(budget)) throw Rejected("it is not shown that play always ends");
    game_ = &subject().linear(budget);
    const shape::SetContext::Watch watch(game_->context(), budget);
    moves_ = moves_by_parts(*game_);
    const std::optional<Integer> rows = first_repeating_row(*game_, moves_, table_);
    if (!rows || *rows * strip_.phases() > 4 * PeriodicTable::most_cells) {
      throw Rejected("it is not shown that the rules repeat with this period");
    }
    checked_rows_ = rows->word();
    if (const auto where = first_wrong_label(*game_, rules, table_, checked_rows_, budget)) {
      throw Rejected("the value does not follow from the moves at " + subject().describe(*where),
                     where);
    }
  }

  Verdict verdict(const State& state, Budget& /*budget*/) override {
    const PeriodicTable::Label label = table_.at(state);
    return {.outcome = table_.outcome_of(label),
            .grundy = value() == Value::grundy ? Measure::of(label) : Measure{}};
  }

  bool for_each_move_to(const State& from, const Goal& goal, rules::MoveVisitor visit,
                        Budget& budget) override {
    if (goal.grundy && value() != Value::grundy) return false;
    // A position among the checked rows has moves to the same cells as `from` has.
    State twin = from;
    const Integer excess = strip_.row_of(from[strip_.heap]) - checked_rows_;
    if (excess >= 0) {
      twin[strip_.heap] = strip_.heap_at(excess % table_.period + checked_rows_ - table_.period);
    }
    std::set<std::vector<std::int64_t>> tried;
    rules::Evaluator(subject().rules(), budget).for_each_move(twin, [&](const Parts& parts) {
      std::vector<std::int64_t> cells;
      PeriodicTable::Label label = 0;
      for (const Position& part : parts) {
        label ^= table_.labels[cells.emplace_back(table_.cell_of(part))];
      }
      if (goal.grundy ? *goal.grundy != label : goal.outcome != table_.outcome_of(label)) {
        return Next::proceed;
      }
      if (excess < 0) return visit(parts);
      if (!tried.insert(cells).second) return Next::proceed;
      return for_each_move_into(from, cells, budget, visit);
    });
    return true;
  }

  std::optional<Integer> count(const State& lowest, const State& highest, Outcome outcome,
                               Budget& /*budget*/) override {
    Integer first = strip_.row_of(lowest[strip_.heap]);
    Integer last = strip_.row_of(highest[strip_.heap]);
    if (last < first) std::swap(first, last);
    Integer total;
    const std::int64_t phases = strip_.phases();
    for (std::int64_t phase = 0; phase < phases; ++phase) {
      const Position position = strip_.position_at(phase);
      bool is_wanted = true;
      for (std::size_t i = 0; i < position.size(); ++i) {
        is_wanted &= i == strip_.heap || (lowest[i] <= position[i] && position[i] <= highest[i]);
      }
      for (std::int64_t row = 0; is_wanted && row < table_.rows(); ++row) {
        if (table_.outcome_of(table_.labels[row * phases + phase]) != outcome) continue;
        const auto copies_up_to = [&](const Integer& end) -> Integer {
          return end < row ? 0 : row < table_.start ? 1 : (end - row) / table_.period + 1;
        };
        total += copies_up_to(last) - copies_up_to(first - 1);
      }
    }
    return total;
  }

  Anatomy anatomy(Budget& budget) override {
    constexpr std::size_t most_regions = 24;
    const shape::SetContext::Watch watch(game_->context(), budget);
    Anatomy parts;
    // From the end, so that the period and its last exceptions come first.
    for (auto cell = std::ssize(table_.labels);
         cell-- > 0 && parts.regions.size() < most_regions;) {
      const Outcome outcome = table_.outcome_of(table_.labels[cell]);
      if (outcome != Outcome::lose && outcome != Outcome::draw) continue;
      parts.regions.push_back(game_->domain.where(copies_of({cell})));
    }
    return parts;
  }

  [[nodiscard]] std::string to_cpp() const override {
    const bool is_grundy = value() == Value::grundy;
    const CppExpressions cpp(subject().rules());
    const auto distance = [&](std::size_t i, int direction) {
      rules::Expr own = rules::variable(subject().rules().coordinates[i].slot);
      rules::Expr end = rules::number(strip_.corner[i]);
      if (direction < 0) std::swap(own, end);
      const bool is_plain = direction > 0 && strip_.corner[i] == 0;
      return fmt::format("Exact({}).value",
                         cpp.text(is_plain ? own : rules::make(rules::Op::subtract, {own, end})));
    };
    std::string text = fmt::format(
        "{}(const State& s) {{\n{}"
        "  // After `start` rows, the next `period` repeat for ever.{}\n"
        "  constexpr Int start = {}, period = {};\n  static const int values[] = {{{}}};\n"
        "  Int cell = {};\n  if (cell >= start) cell = start + (cell - start) % period;\n",
        is_grundy ? "Int grundy_of" : "Outcome outcome_of", cpp.declarations(),
        is_grundy ? "" : " 0 is a win, 1 a loss and 2 a draw.", table_.start, table_.period,
        values_in_cpp(), distance(strip_.heap, strip_.direction));
    for (std::size_t i = 0; i < strip_.sizes.size(); ++i) {
      if (strip_.sizes[i] == 1) continue;
      text += fmt::format("  cell = cell * {} + {};\n", strip_.sizes[i], distance(i, 1));
    }
    return text + (is_grundy ? "  return values[cell];\n}\n"
                             : "  return static_cast<Outcome>(values[cell]);\n}\n");
  }

 private:
  /// The lists of parts that `cells` stand for.
  [[nodiscard]] shape::Conjunction copies_of(const std::vector<std::int64_t>& cells) const {
    const std::size_t size = strip_.sizes.size();
    shape::Conjunction wanted;
    for (std::size_t part = 0; part < cells.size(); ++part) {
      const Position position = strip_.position_at(cells[part]);
      for (std::size_t i = 0; i < size; ++i) {
        shape::Affine& gap =
            wanted.zero.emplace_back(shape::term(part * size + i, -1, position[i]));
        if (i != strip_.heap || strip_.row_of(position[i]) < table_.start) continue;
        const shape::Affine periods = shape::term(cells.size() * size + wanted.hidden++);
        gap = gap + Integer(table_.period * strip_.direction) * periods;
        wanted.non_negative.push_back(periods);
      }
    }
    return wanted;
  }

  /// Visits the moves whose parts are those that `cells` stand for.
  Next for_each_move_into(const State& from, const std::vector<std::int64_t>& cells, Budget& budget,
                          rules::MoveVisitor visit) const {
    const shape::SetContext::Watch watch(game_->context(), budget);
    const std::size_t size = from.size();
    const shape::IntegerSet targets = moves_.at(cells.size()).after(from).where(copies_of(cells));
    return targets.for_each_point([&](const shape::Point& point) {
      Parts parts(cells.size());
      for (std::size_t i = 0; i < point.size(); ++i) parts[i / size].push_back(point[i]);
      std::sort(parts.begin(), parts.end());
      return visit(parts);
    });
  }

  [[nodiscard]] std::string values_in_cpp() const {
    constexpr std::size_t in_a_line = 24;
    std::string text;
    for (std::size_t cell = 0; cell < table_.labels.size(); ++cell) {
      const Outcome outcome = table_.outcome_of(table_.labels[cell]);
      const int coded = outcome == Outcome::lose ? 1 : outcome == Outcome::draw ? 2 : 0;
      text += fmt::format("{}{},", cell % in_a_line == 0 ? "\n      " : " ",
                          value() == Value::grundy ? table_.labels[cell] : coded);
    }
    return text + "\n  ";
  }

  PeriodicTable table_;
  const Strip& strip_;
  // Set by `check`.
  const shape::LinearGame* game_ = nullptr;
  MovesByParts moves_;
  std::int64_t checked_rows_ = 0;
};

std::int64_t read_rows(const Json& body, const char* name, std::uint64_t least) {
  const Json& rows = body.at(name);
  if (!rows.is_number_unsigned() || rows.get<std::uint64_t>() < least ||
      rows.get<std::uint64_t>() > PeriodicTable::most_cells) {
    throw Rejected(fmt::format("the {} must be a whole number from {} to {}", name, least,
                               PeriodicTable::most_cells));
  }
  return rows.get<std::int64_t>();
}

}  // namespace

std::unique_ptr<Proof> make_period_proof(const SharedSubject& subject, PeriodicTable table) {
  return std::make_unique<PeriodProof>(subject, std::move(table));
}

std::unique_ptr<Proof> read_period_proof(const SharedSubject& subject, Value value,
                                         const Json& body, Budget& budget) {
  const std::vector<std::string> names = subject->names();
  const auto name = body.at("heap").get<std::string>();
  const auto heap = std::find(names.begin(), names.end(), name);
  if (heap == names.end()) throw Rejected(quote(name) + " is not a coordinate");
  const auto from = body.at("from").get<std::string>();
  if (from != "least" && from != "greatest") throw Rejected(quote(from) + " is not an end");

  const shape::LinearGame& game = subject->linear(budget);
  const shape::SetContext::Watch watch(game.context(), budget);
  const std::optional<Strip> strip =
      Strip::of(game, heap - names.begin(), from == "least" ? 1 : -1);
  if (!strip) throw Rejected("a period needs values for all parameters, and only one long range");
  PeriodicTable table{value, *strip, read_rows(body, "start", 0), read_rows(body, "period", 1)};
  std::istringstream words(body.at("values").get<std::string>());
  for (std::string word; words >> word;) table.labels.push_back(read_label(word, value));
  if (std::ssize(table.labels) != table.rows() * strip->phases()) {
    throw Rejected("the values do not fill the start and one period");
  }
  return make_period_proof(subject, std::move(table));
}

}  // namespace whowins::proof
