// Reads the digits of all a piece's variables side by side. A node remembers the automaton's state,
// each remainder so far, and each constraint's sum so far unless the digits to come cannot change
// its sign. Few such sums are left open, for the reason that automata can add
// (automata/linear.cpp). A quotient needs no digits: it is its dividend less a remainder, which is
// known at the end. The cost is the places times the nodes, which multiply with the moduli and the
// coefficients. Tested in tests/count/polytope_test.cpp.
#include "count/digit_walk.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <span>
#include <unordered_set>

namespace whowins::count {
namespace {

using automata::Letter;

constexpr std::int64_t steps_for_an_edge = 60;

}  // namespace

std::vector<automata::Variable> drop_given(check::Conjunction& piece, Affine& weight,
                                           const Tracks& tracks) {
  const auto own = static_cast<automata::Variable>(tracks.lowest.size());
  std::vector<automata::Variable> left;
  for (automata::Variable variable = own; variable-- > 0;) {
    const bool is_divided = std::ranges::any_of(
        piece.quotients, [&](const auto& quotient) { return quotient.dividend.at(variable) != 0; });
    const auto found = std::ranges::find_if(piece.zero, [&](const Affine& form) {
      return abs(form.at(variable)) == 1 && (!is_divided || form.variables().back() < own);
    });
    if (found == piece.zero.end() ||
        std::ranges::count(tracks.kept, static_cast<std::size_t>(variable)) > 0) {
      left.push_back(variable);
      continue;
    }
    const Affine equation = found->at(variable) * *found;
    const auto put_in = [&](Affine& form) { form = form - form.at(variable) * equation; };
    std::ranges::for_each(piece.zero, put_in);
    std::ranges::for_each(piece.non_negative, put_in);
    for (auto& quotient : piece.quotients) put_in(quotient.dividend);
    put_in(weight);
  }
  return left;
}

/// A gauge's work at one place.
struct DigitWalk::Turn {
  static constexpr Mark untried = ~Mark{0};
  static constexpr Mark dead = untried - 1;
  static constexpr Mark settled = 0;
  struct Hash {
    std::size_t operator()(const Integer& value) const { return value.hash(); }
  };

  /// What the later digits and the remainders can add to the form.
  Integer least{};
  Integer most{};
  std::vector<Mark> next{};  // By mark and input.
  std::vector<std::optional<Integer>> readings{std::nullopt};
  std::unordered_map<Integer, Mark, Hash> marks{};

  Mark mark_of(const Integer& reading) {
    const auto [entry, is_new] = marks.try_emplace(reading, static_cast<Mark>(readings.size()));
    if (is_new) readings.emplace_back(reading);
    return entry->second;
  }
};

DigitWalk::DigitWalk(check::Conjunction piece, const Tracks& tracks, Affine weight, Budget& budget)
    : tracks_(tracks),
      budget_(budget),
      memory_(budget, "counting by digits"),
      alphabet_(tracks.numeration, drop_given(piece, weight, tracks)) {
  std::vector<Affine> meanings;  // Of the variables and the quotients, times `scale_`.
  for (std::size_t i = 0; i < tracks.lowest.size(); ++i) {
    meanings.push_back(term(i, 1, tracks.lowest[i]));
    spans_.push_back(tracks.highest[i] - tracks.lowest[i]);
  }
  const automata::Numeration& numeration = tracks.numeration;
  const Integer widest = std::ranges::max(spans_);
  budget.tick(widest.bit_length() * widest.bit_length() / 8);
  const Reservation must_fit(budget, "counting by digits",
                             static_cast<double>(widest.bit_length() * widest.bit_length()) / 8);
  while (places_.size() < 2 || places_.back() <= widest) numeration.add_place(places_);
  places_.pop_back();

  Affine letter;
  for (std::size_t i = 0; tracks.automaton != nullptr && i < tracks.automaton->variables().size();
       ++i) {
    const Letter unit = tracks.automaton->alphabet().weight(tracks.automaton->variables()[i]);
    letter = letter + term(tracks.kept[i], static_cast<std::int64_t>(unit));
  }
  add_gauge(Gauge::Kind::automaton, letter);
  for (const automata::Variable variable : alphabet_.variables()) {
    if (!numeration.is_base() && letter.at(variable) == 0)
      add_gauge(Gauge::Kind::spelling, term(variable));
  }
  const auto scaled = [&](const Affine& form) {
    return form.of(meanings) + form.constant * (scale_ - 1);
  };
  for (const auto& [dividend, divisor] : piece.quotients) {
    const Affine whole = scaled(dividend);
    add_gauge(Gauge::Kind::remainder, whole, scale_ * divisor);
    for (Affine& meaning : meanings) meaning = divisor * meaning;
    meanings.push_back(whole - term(spans_.size(), scale_));
    spans_.push_back(divisor - 1);
    scale_ *= divisor;
  }
  for (const Affine& form : piece.zero) add_gauge(Gauge::Kind::zero, scaled(form));
  for (const Affine& form : piece.non_negative) add_gauge(Gauge::Kind::non_negative, scaled(form));
  weight_ = scaled(weight);
  gains_ = values_on_letters(weight_);
  nodes_.assign(gauges_.size(), 0);
}

int DigitWalk::digit(Letter letter, std::size_t variable) const {
  return alphabet_.digit(letter, static_cast<automata::Variable>(variable));
}

std::vector<Integer> DigitWalk::values_on_letters(const Affine& form) const {
  budget_.tick(steps_for_an_edge * static_cast<std::int64_t>(alphabet_.size()));
  std::vector<Integer> values(alphabet_.size());
  for (Letter letter = 0; letter < values.size(); ++letter) {
    for (const automata::Variable variable : alphabet_.variables())
      values[letter] += form.at(variable) * alphabet_.digit(letter, variable);
  }
  return values;
}

void DigitWalk::add_gauge(Gauge::Kind kind, Affine form, Integer modulus) {
  Gauge& gauge = gauges_.emplace_back(Gauge{kind, std::move(form), std::move(modulus)});
  std::map<Integer, std::size_t> known;
  for (const Integer& value : values_on_letters(gauge.form)) {
    const auto [entry, is_new] = known.try_emplace(value, known.size());
    if (is_new) gauge.inputs.push_back(value);
    gauge.input_of.push_back(entry->second);
  }
  gauge.readings = {gauge.form.constant};
}

DigitWalk::Turn DigitWalk::turn_of(const Gauge& gauge) const {
  Turn turn;
  for (const int variable : gauge.form.variables()) {
    const bool is_read = variable < std::ssize(tracks_.lowest);
    const Integer reach = gauge.form.at(variable) * (is_read ? place() - 1 : spans_[variable]);
    (reach < 0 ? turn.least : turn.most) += reach;
  }
  turn.next.assign(gauge.readings.size() * gauge.inputs.size(), Turn::untried);
  return turn;
}

DigitWalk::Mark DigitWalk::after(const Gauge& gauge, Turn& turn, Mark mark, Letter letter) const {
  const std::size_t which = gauge.input_of[letter];
  Mark& next = turn.next[mark * gauge.inputs.size() + which];
  if (next != Turn::untried) return next;
  budget_.tick(steps_for_an_edge + place().bit_length() / 16);
  if (!gauge.readings[mark]) return next = Turn::settled;
  const Integer& reading = *gauge.readings[mark];
  const Integer& input = gauge.inputs[which];
  if (gauge.kind == Gauge::Kind::automaton) {
    if (tracks_.automaton == nullptr) return next = Turn::settled;
    const automata::State state = tracks_.automaton->next(
        static_cast<automata::State>(reading.word()), static_cast<Letter>(input.word()));
    return next =
               state == tracks_.automaton->dead() ? Turn::dead : turn.mark_of(std::int64_t{state});
  }
  if (gauge.kind == Gauge::Kind::spelling) {
    using Spelling = automata::Numeration::Spelling;
    const Spelling spelling = tracks_.numeration.after(static_cast<Spelling>(reading.word()),
                                                       static_cast<int>(input.word()));
    return next =
               spelling == Spelling::broken ? Turn::dead : turn.mark_of(static_cast<int>(spelling));
  }
  const Integer sum = reading + input * place();
  if (gauge.kind == Gauge::Kind::remainder) return next = turn.mark_of(sum % gauge.modulus);
  if (sum + turn.most < 0) return next = Turn::dead;
  if (gauge.kind == Gauge::Kind::zero) {
    return next = sum + turn.least > 0 ? Turn::dead : turn.mark_of(sum);
  }
  return next = sum + turn.least >= 0 ? Turn::settled : turn.mark_of(sum);
}

void DigitWalk::advance(FunctionRef<void(const Edge&)> visit) {
  const std::size_t width = gauges_.size();
  // A layer seldom has fewer nodes than the one before, so a hopeless walk can be seen early.
  budget_.expect(static_cast<double>(nodes() * places_.size()) * 2 * steps_for_an_edge);
  std::vector<Turn> turns;
  turns.reserve(width);
  for (const Gauge& gauge : gauges_) turns.push_back(turn_of(gauge));
  std::vector<Mark> layer;
  const auto marks_of = [&](std::size_t node) {
    return std::span(layer).subspan(node * width, width);
  };
  const auto hash = [&](std::size_t node) {
    std::size_t mixed = 0;
    for (const Mark mark : marks_of(node)) mixed = mixed * 1'000'003 + mark;
    return mixed;
  };
  const auto same = [&](std::size_t a, std::size_t b) {
    return std::ranges::equal(marks_of(a), marks_of(b));
  };
  std::unordered_set<std::size_t, decltype(hash), decltype(same)> known(nodes(), hash, same);
  for (std::size_t from = 0; from < nodes(); ++from) {
    budget_.tick(static_cast<std::int64_t>(alphabet_.size() * (2 + width)));
    if (from % 1024 == 0) memory_.resize(static_cast<double>(known.size() * (500 + 16 * width)));
    for (Letter letter = 0; letter < alphabet_.size(); ++letter) {
      const std::size_t fresh = known.size();
      layer.resize((fresh + 1) * width);
      bool lives = true;
      for (std::size_t i = 0; lives && i < width; ++i) {
        layer[fresh * width + i] = after(gauges_[i], turns[i], nodes_[from * width + i], letter);
        lives = layer[fresh * width + i] != Turn::dead;
      }
      if (!lives) continue;
      budget_.tick(2 * steps_for_an_edge + place().bit_length() / 16);
      visit({from, *known.insert(fresh).first, letter});
    }
  }
  layer.resize(known.size() * width);
  nodes_ = std::move(layer);
  for (std::size_t i = 0; i < width; ++i) gauges_[i].readings = std::move(turns[i].readings);
  places_.pop_back();
}

std::optional<Integer> DigitWalk::last_gain(std::size_t node) const {
  std::vector<Integer> remainders;
  const auto with_remainders = [&](const Affine& form, Integer sum) {
    for (std::size_t k = 0; k < remainders.size(); ++k)
      sum += form.at(tracks_.lowest.size() + k) * remainders[k];
    return sum;
  };
  for (std::size_t i = 0; i < gauges_.size(); ++i) {
    const Gauge& gauge = gauges_[i];
    const std::optional<Integer>& reading = gauge.readings[nodes_[node * gauges_.size() + i]];
    if (!reading) continue;
    const Integer sum = with_remainders(gauge.form, *reading);
    bool holds = true;
    switch (gauge.kind) {
      case Gauge::Kind::automaton:
        holds = tracks_.automaton->accepts(static_cast<automata::State>(sum.word()));
        break;
      case Gauge::Kind::spelling: break;
      case Gauge::Kind::remainder: {
        const Integer divisor = spans_[tracks_.lowest.size() + remainders.size()] + 1;
        remainders.push_back(sum % gauge.modulus / (gauge.modulus / divisor));
        break;
      }
      case Gauge::Kind::zero: holds = sum == 0; break;
      case Gauge::Kind::non_negative: holds = sum >= 0; break;
    }
    if (!holds) return std::nullopt;
  }
  return with_remainders(weight_, weight_.constant);
}

Integer add_up(DigitWalk& walk) {
  struct Paths {
    mpz_class number;
    mpz_class gain;
  };
  std::deque<Paths> paths{{1, 0}};
  mpz_class gain;
  while (!walk.is_done()) {
    std::deque<Paths> longer;
    walk.advance([&](const DigitWalk::Edge& edge) {
      Paths& to = edge.to < longer.size() ? longer[edge.to] : longer.emplace_back();
      to.number += paths[edge.from].number;
      if (paths[edge.from].gain != 0) to.gain += paths[edge.from].gain;
      if (walk.gain_of(edge.letter) == 0) return;
      (walk.gain_of(edge.letter) * walk.place()).copy_to(gain);
      to.gain += gain * paths[edge.from].number;
    });
    paths = std::move(longer);
  }
  Integer sum;
  for (std::size_t node = 0; node < paths.size(); ++node) {
    if (const auto last = walk.last_gain(node))
      sum += Integer(paths[node].gain) + *last * Integer(paths[node].number);
  }
  return sum / walk.scale();
}

}  // namespace whowins::count
