// A sum is cut into pieces with the inputs as further variables, so that one list of pieces serves
// every input. The program walks the digits of each, as count/digit_walk.cpp does, but with digits
// for the quotients too, which keeps it short. Tested in tests/emit/counted_sums_test.cpp.
#include "emit/counted_sums.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "core/error.hpp"
#include "count/polytope.hpp"
#include "count/result_sum.hpp"

namespace whowins::emit {
namespace {

constexpr std::string_view counting_runtime = R"(namespace counting {
__extension__ using Wide = __int128;
__extension__ using Sum = unsigned __int128;  // It may wrap on the way to a result that fits.
using Form = std::vector<Wide>;  // A factor for each track and each input, and then a constant.

// The natural numbers, one on each track, that make no wall negative and that an automaton accepts.
struct Piece {
  int tracks, length;
  int digits, a, b;  // The place values are 1, digits, and then a times the last + b times the one before.
  std::vector<Form> walls;
  Form weight;
  std::vector<int> spelling;  // By state and digit. State 2 is for what is no number.
  int letters;                // Of the automaton, which reads the first tracks. State -1 rejects.
  std::vector<int> next, accepts;
};

inline Sum add_up(const Piece& piece, const Form& inputs, Sum modulus) {
  const auto reduced = [&](Sum value) { return modulus != 0 ? value % modulus : value; };
  const auto as_sum = [&](Wide value) { return reduced(Sum(modulus != 0 ? value % Wide(modulus) + Wide(modulus) : value)); };
  const auto constant = [&](const Form& form) {
    Wide sum = form.back();
    for (std::size_t i = 0; i < inputs.size(); ++i) sum += form[piece.tracks + i] * inputs[i];
    return sum;
  };
  // Each wall, and then the weight: its value on each letter, and its negative and positive factors.
  std::vector<Form> gains;
  Form falls, rises;
  for (std::size_t i = 0; i <= piece.walls.size(); ++i) {
    Form gain{0};
    Wide fall = 0, rise = 0;
    for (int track = 0; track < piece.tracks; ++track) {
      const Wide factor = (i < piece.walls.size() ? piece.walls[i] : piece.weight)[track];
      (factor < 0 ? fall : rise) += factor;
      for (std::size_t k = 0, more = gain.size() * (piece.digits - 1); k < more; ++k) gain.push_back(gain[k] + factor);
    }
    gains.push_back(gain), falls.push_back(fall), rises.push_back(rise);
  }
  // The key holds the automaton's state, the spellings, and each wall's value so far.
  struct Paths {
    Form key;
    Sum number, weight;
  };
  const Wide settled = Wide(1) << 126;
  std::vector<Paths> layer{{{0, 0}, 1, as_sum(constant(piece.weight))}};
  for (const Form& wall : piece.walls) layer[0].key.push_back(constant(wall));
  Form places{1, piece.digits}, key = layer[0].key;
  while (int(places.size()) < piece.length) places.push_back(piece.a * places.back() + piece.b * places.end()[-2]);
  for (int left = piece.length; left-- > 0;) {
    const Wide place = places[left];
    std::vector<Paths> next;
    for (const Paths& from : layer) {
      for (std::size_t letter = 0; letter < gains[0].size(); ++letter) {
        key[0] = piece.next[int(from.key[0]) * piece.letters + int(letter) % piece.letters];
        bool lives = key[0] >= 0;
        for (std::size_t i = 0; lives && i < piece.walls.size(); ++i) {
          Wide& value = key[i + 2] = from.key[i + 2];
          if (value == settled) continue;
          value += gains[i][letter] * place;
          lives = value + rises[i] * (place - 1) >= 0;
          if (value + falls[i] * (place - 1) >= 0) value = settled;
        }
        key[1] = 0;
        for (int track = 0, rest = int(letter); lives && track < piece.tracks; ++track, rest /= piece.digits) {
          const int state = piece.spelling[int(from.key[1] >> track & 1) * piece.digits + rest % piece.digits];
          key[1] += state << track;
          lives = state != 2;
        }
        if (lives) next.push_back({key, from.number, reduced(from.weight + from.number * as_sum(gains.back()[letter] * place))});
      }
    }
    std::sort(next.begin(), next.end(), [](const Paths& x, const Paths& y) { return x.key < y.key; });
    layer.clear();
    for (const Paths& paths : next) {
      if (layer.empty() || layer.back().key != paths.key) layer.push_back({paths.key, 0, 0});
      layer.back().number = reduced(layer.back().number + paths.number);
      layer.back().weight = reduced(layer.back().weight + paths.weight);
    }
  }
  Sum sum = 0;
  for (const Paths& paths : layer) sum += piece.accepts[int(paths.key[0])] != 0 ? paths.weight : 0;
  return reduced(sum);
}

inline Wide add_up(const std::vector<Piece>& pieces, const Form& inputs, Sum modulus) {
  Sum sum = 0;
  for (const Piece& piece : pieces) sum += add_up(piece, inputs, modulus);
  return Wide(modulus != 0 ? sum % modulus : sum);
}
)";

constexpr int widest_wall = 124;  // In bits.
constexpr std::int64_t most_listed_states = 10'000;

std::string wide_literal(const Integer& value) {
  if (Range{value, value}.fits(64)) return value.to_string();
  const Integer unit = std::int64_t{1'000'000'000'000'000'000};
  return fmt::format("Wide({}) * {} + {}", wide_literal(value / unit), unit.to_string(),
                     (value % unit).to_string());
}

Range range_over(const Affine& form, const count::Tracks& tracks) {
  Range range{form.constant, form.constant};
  for (const int i : form.variables()) {
    const bool rises = form.at(i) > 0;
    range.low += form.at(i) * (rises ? tracks.lowest : tracks.highest)[i];
    range.high += form.at(i) * (rises ? tracks.highest : tracks.lowest)[i];
  }
  return range;
}

/// Writes the pieces of one sum, whose first variables are the inputs.
class PieceWriter {
 public:
  PieceWriter(std::size_t inputs, Budget& budget) : inputs_(inputs), budget_(budget) {}

  void add(const count::Portion& portion) {
    const count::Tracks tracks =
        portion.tracks ? *portion.tracks : tracks_of(portion.region, binary_);
    Integer most = range_over(portion.weight, tracks).magnitude();
    for (std::size_t i = inputs_; i < portion.region.slots().size(); ++i)
      most *= tracks.highest[i] - tracks.lowest[i] + 1;
    range = {range.low - most, range.high + most};
    portion.table != nullptr ? add_periodic(portion)
                             : add_pieces(portion.region, portion.weight, tracks);
  }

  std::string text;
  Range range;  // Of the sum.
  double nanoseconds = 0;

 private:
  /// In base 2, an automaton's state can be the row that stands for the digits so far.
  void add_periodic(const count::Portion& portion) {
    const check::PeriodicTable& table = *portion.table;
    if (table.rows() > most_listed_states) throw over_limit("the period is too long");
    const std::size_t first = portion.region.slots().size();
    const std::size_t row = portion.region.points().variables();
    const std::int64_t phases = table.strip.phases();
    for (std::int64_t phase = 0; phase < phases; ++phase) {
      using Key = automata::Automaton::Key;
      const auto step = [&](Key before, automata::Letter digit) {
        const auto twice = static_cast<std::int64_t>(2 * before + digit);
        return Key(twice < table.rows() ? twice
                                        : (twice - table.start) % table.period + table.start);
      };
      const auto accepts = [&](Key last) {
        return table.outcome_of(table.labels[last * phases + phase]) == portion.outcome;
      };
      const auto rows = automata::Automaton::explore({binary_, {0}}, 0, step, accepts, budget_);
      check::Conjunction cells{.zero = {table.strip.row_form(first) - term(row)}};
      const Position position = table.strip.position_at(phase);
      for (std::size_t i = 0; i < position.size(); ++i) {
        if (i != table.strip.heap) cells.zero.push_back(term(first + i, -1, position[i]));
      }
      const count::Region region =
          portion.region.at(portion.region.points().with_free(row, 1).where(cells));
      if (rows.is_empty() || region.points().is_empty()) continue;
      count::Tracks tracks = tracks_of(region, binary_);
      tracks.lowest[row] = 0;
      tracks.kept = {row};
      tracks.automaton = &rows;
      add_pieces(region, portion.weight, tracks);
    }
  }

  void add_pieces(const count::Region& region, const Affine& weight, const count::Tracks& tracks) {
    for (const check::Conjunction& piece : region.pieces()) {
      count::Tracks wider = tracks;
      for (const auto& [dividend, divisor] : piece.quotients) {
        const Range ends = range_over(dividend, wider);
        wider.lowest.push_back(ends.low / divisor);
        wider.highest.push_back(ends.high / divisor);
      }
      const check::Conjunction shown = count::with_quotients_shown(piece, tracks.lowest.size());
      nanoseconds += std::max(cost_of(shown, wider, true), cost_of(shown, wider, false));
      write(shown, weight, wider);
    }
  }

  /// By a trial in which the inputs are large, and either rise or fall.
  double cost_of(check::Conjunction piece, const count::Tracks& tracks, bool rising) {
    for (std::size_t i = 0; i < inputs_; ++i) {
      const auto lower = static_cast<std::int64_t>(rising ? inputs_ - 1 - i : i);
      const Integer span = tracks.highest[i] - tracks.lowest[i];
      const Integer value = tracks.highest[i] - span * lower / (lower + 1) - span / 101;
      piece.zero.insert(piece.zero.begin(), term(i, -1, value));
    }
    constexpr double for_a_letter = 15;
    constexpr double for_an_edge = 500;
    double cost = 0;
    for (count::DigitWalk walk(piece, tracks, {}, budget_); !walk.is_done();) {
      cost += for_a_letter * static_cast<double>(walk.nodes() * walk.letters());
      walk.advance([&](const count::DigitWalk::Edge&) { cost += for_an_edge; });
    }
    return cost;
  }

  void write(check::Conjunction piece, Affine weight, count::Tracks tracks) {
    std::vector<std::size_t> order = tracks.kept;
    for (std::size_t i = 0; i < inputs_; ++i) tracks.kept.push_back(i);
    for (const std::size_t variable : drop_given(piece, weight, tracks)) {
      if (std::ranges::count(tracks.kept, variable) == 0) order.push_back(variable);
    }
    const automata::Numeration& numeration = tracks.numeration;
    Integer widest = 1;
    for (const std::size_t i : order)
      widest = std::max(widest, tracks.highest[i] - tracks.lowest[i]);
    const auto written = [&](Affine form) {
      std::vector<std::string> factors;
      Integer size;
      for (const std::size_t i : order) {
        factors.push_back(wide_literal(form.at(i)));
        form.constant += form.at(i) * tracks.lowest[i];
        size += abs(form.at(i)) * widest * 2 * numeration.digits();
      }
      for (std::size_t i = 0; i < inputs_; ++i) {
        factors.push_back(wide_literal(form.at(i)));
        size += abs(form.at(i)) * Range{tracks.lowest[i], tracks.highest[i]}.magnitude();
      }
      if ((size + abs(form.constant) + widest).bit_length() > widest_wall)
        throw over_limit("a constraint may not fit in 128 bits");
      factors.push_back(wide_literal(form.constant));
      return fmt::format("{{{}}}", fmt::join(factors, ", "));
    };
    for (const Affine& form : piece.zero)
      piece.non_negative.insert(piece.non_negative.end(), {form, -1 * form});
    std::set<std::string> walls;
    for (const Affine& form : piece.non_negative) {
      if (form != Affine()) walls.insert(written(form));
    }
    if (numeration.order() > 2) throw over_limit("a program cannot count in {}", numeration.name());
    std::vector<int> spelling;
    using Spelling = automata::Numeration::Spelling;
    for (const Spelling state : {Spelling::free, Spelling::limited}) {
      for (int digit = 0; digit < numeration.digits(); ++digit)
        spelling.push_back(static_cast<int>(numeration.after(state, digit)));
    }
    text += fmt::format(
        "      {{{}, {}, {}, {}, {},\n       {{{}}},\n       {}, {{{}}},\n       {}}},\n",
        order.size(), numeration.write(widest).size(), numeration.digits(), numeration.a(),
        numeration.b(), fmt::join(walls, ", "), written(weight), fmt::join(spelling, ", "),
        tables_of(tracks.automaton));
  }

  static std::string tables_of(const automata::Automaton* automaton) {
    if (automaton == nullptr) return "1, {0}, {1}";
    std::vector<int> next;
    std::vector<int> accepts;
    for (automata::State state = 0; state < automaton->states(); ++state) {
      accepts.push_back(automaton->accepts(state) ? 1 : 0);
      for (automata::Letter letter = 0; letter < automaton->alphabet().size(); ++letter) {
        const automata::State target = automaton->next(state, letter);
        next.push_back(target == automaton->dead() ? -1 : static_cast<int>(target));
      }
    }
    return fmt::format("{}, {{{}}}, {{{}}}", automaton->alphabet().size(), fmt::join(next, ","),
                       fmt::join(accepts, ","));
  }

  std::size_t inputs_;
  Budget& budget_;
  automata::Numeration binary_ = automata::Numeration::base(2);
};

class SumCounter {
 public:
  SumCounter(Model& model, const proof::Proof& proof, Budget& budget)
      : model_(model), proof_(proof), budget_(budget) {}

  Expr in(const Expr& expr) {
    if (!count::asks(expr)) return expr;
    const bool is_reduced = expr->op == Op::remainder && rules::is_number(expr->operands[1]) &&
                            expr->operands[1]->value > 0 && expr->operands[1]->value.is_word();
    if (const Expr& sum = is_reduced ? expr->operands[0] : expr; sum->op == Op::sum_over) {
      try {
        return counted(sum, is_reduced ? expr->operands[1]->value : 0);
      } catch (const Error&) {
        budget_.check();
        if (is_reduced) return expr;
      }
    }
    return map_children(expr, [&](const Expr& child) { return in(child); });
  }

  double nanoseconds = 0;

 private:
  /// A loop for each input that the sum, the game or the limits of those use.
  std::vector<Clause> loops_over_inputs(const Expr& sum, Facts& facts) const {
    std::set<Slot> used = free_names(sum);
    for (const Declaration& name : proof_.subject().rules().parameters) used.insert(name.slot);
    const auto use_limits = [&](const Declaration& name) {
      for (const Expr& limit : name.limits()) used.merge(free_names(limit));
    };
    std::ranges::for_each(model_.rules.coordinates, use_limits);
    std::vector<Clause> clauses;
    for (const Declaration& name : model_.rules.parameters | std::views::reverse) {
      if (!used.contains(name.slot) || name.is_list()) continue;
      use_limits(name);
      const Range range = facts.range(name_of(name));
      clauses.insert(clauses.begin(), {count::loop_over(name.slot, rules::number(range.low),
                                                        rules::number(range.high)),
                                       only_if(count::lies_in(name, name_of(name)))});
    }
    return clauses;
  }

  /// The `modulus` is 0 for none.
  Expr counted(const Expr& sum, const Integer& modulus) {
    Budget brief = budget_.open_ended(Budget::steps_in_a_second);
    Facts facts = model_.about_input(budget_);
    const std::vector<Clause> loops = loops_over_inputs(sum, facts);
    std::vector<Slot> inputs;
    for (const Clause& clause : loops) {
      if (is_loop(clause)) inputs.push_back(clause.slot);
    }
    PieceWriter pieces(inputs.size(), brief);
    const auto proof = [&]() -> const proof::Proof& { return proof_; };
    count::for_each_portion(loops, sum, {model_.rules, proof}, brief,
                            [&](const count::Portion& portion) { pieces.add(portion); });
    const Range range = modulus != 0 ? Range{0, modulus - 1} : pieces.range;
    if (!range.fits(128)) throw over_limit("the sum may not fit in 128 bits");

    nanoseconds += pieces.nanoseconds;
    const std::string function = fmt::format("sum_{}", model_.counted.size() + 1);
    model_.counting_code += fmt::format(
        "\ninline Wide {}(const Form& inputs) {{\n  static const std::vector<Piece> pieces{{\n{}  "
        "}};\n"
        "  return add_up(pieces, inputs, {});\n}}\n",
        function, pieces.text, modulus.to_string());
    const Slot slot = model_.new_name("counted_" + function);
    model_.counted.push_back({slot, "counting::" + function, inputs});
    model_.per_case.insert(slot);
    model_.rules.parameters.push_back({.name = model_.rules.variable_names[slot],
                                       .slot = slot,
                                       .lowest = rules::number(range.low),
                                       .highest = rules::number(range.high)});
    return rules::variable(slot);
  }

  Model& model_;
  const proof::Proof& proof_;
  Budget& budget_;
};

}  // namespace

double count_sums(Model& model, const proof::Proof& proof, Budget& budget) {
  SumCounter counter(model, proof, budget);
  for (rules::Output& output : model.problem.outputs) {
    for (Clause& clause : output.clauses) clause.expr = counter.in(clause.expr);
    for (Expr& value : output.values) value = counter.in(value);
  }
  if (!model.counted.empty()) {
    model.counting_code =
        fmt::format("{}{}}}  // namespace counting\n\n", counting_runtime, model.counting_code);
  }
  return counter.nanoseconds;
}

}  // namespace whowins::emit
