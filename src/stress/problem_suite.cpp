// Nothing tells beforehand which names make a problem hard: one game takes any values but only ten
// of them, and another the reverse. So each field's numbers and lengths are dials, which are turned
// up, alone and together, until the solver runs out of steps. Most inputs are then drawn at or
// below the settings that were solved, more than are wanted, and dealt out by their answers. Tested
// in tests/stress/problem_check_test.cpp.
#include "stress/problem_suite.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/error.hpp"
#include "shape/bounds.hpp"
#include "stress/answers.hpp"
#include "stress/shrinking.hpp"
#include "stress/smallest.hpp"

namespace whowins::stress {
namespace {

constexpr std::int64_t a_second = Budget::steps_in_a_second;
constexpr std::int64_t steps_for_an_input = a_second / 20;
/// The shares of the inputs that are simply the smallest, and that have several cases.
constexpr std::size_t one_smallest_in = 5;
constexpr std::size_t one_of_several_in = 4;

/// Over all the values of the names in them.
struct DeclaredLimits {
  Domain numbers;
  /// The highest of each level.
  std::vector<Integer> lengths;
};

DeclaredLimits limits_of(const Demands& field, const rules::Rules& rules) {
  const shape::KnownBounds known = shape::declared_bounds(rules);
  const shape::Bounds numbers = shape::bounds_of(field.declared(), known);
  DeclaredLimits limits{
      {numbers.low.value_or(-Room::open_number), numbers.high.value_or(Room::open_number)}, {}};
  limits.numbers.high = std::max(limits.numbers.low, limits.numbers.high);
  for (const rules::Interval& length : field.declared().lengths) {
    const auto highest =
        length.highest ? shape::bounds_of(length.highest, known).high : std::nullopt;
    limits.lengths.push_back(highest.value_or(Room::open_length));
  }
  return limits;
}

struct Dial {
  std::size_t field;
  bool is_length;
  /// Each is half as far again as the last.
  std::vector<Integer> reaches{};
};

std::vector<Dial> dials_of(const InputMaker& maker) {
  std::vector<Dial> dials;
  const auto add = [&](Dial dial, const Integer& furthest) {
    const Integer most = std::min(furthest, InputMaker::unlimited().numbers);
    for (Integer reach = 1; reach < most; reach += reach / 2 + Integer(reach == 1))
      dial.reaches.push_back(reach);
    dial.reaches.push_back(most);
    dials.push_back(std::move(dial));
  };
  for (std::size_t i = 0; i < maker.fields().size(); ++i) {
    const Demands& field = maker.fields()[i];
    if (field.is_count) continue;
    const DeclaredLimits limits = limits_of(field, maker.rules());
    add({i, false}, limits.numbers.high - limits.numbers.low);
    if (!std::ranges::all_of(field.declared().lengths, &rules::Interval::is_exact)) {
      add({i, true},
          std::clamp(std::ranges::max(limits.lengths), Integer(0), Integer(max_list_items)));
    }
  }
  return dials;
}

class ProblemSuiteMaker {
 public:
  ProblemSuiteMaker(InputMaker& maker, solve::Solver& solver, std::size_t count, Random& random,
                    const Budget& budget)
      : maker_(maker),
        solver_(solver),
        count_(count),
        random_(random),
        budget_(budget),
        dials_(dials_of(maker)),
        has_cases_(!maker.rules().problem->each_case.empty()),
        memory_(budget, "the inputs") {}

  ProblemSuite run() {
    try {
      add_smallest();
      // A proof that this finds then serves all the others.
      if (!maker_.rules().has_list_coordinates()) add_largest();
      explore();
      fill();
      stretch();
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::limit) throw;
      suite_.shortfall = fmt::format("the inputs were cut short: {}", error.what());
    }
    deal();
    if (!suite_.questions.empty()) return std::move(suite_);
    if (!suite_.shortfall.empty()) throw over_limit("{}", suite_.shortfall);
    if (seen_.empty()) throw maker_.why_none();
    throw over_limit("even the smallest inputs that were found are too hard to solve");
  }

 private:
  /// A place on each dial.
  using Setting = std::vector<std::size_t>;
  enum class Result : std::uint8_t { solved, too_hard, not_found };

  /// Runs `work`, unless its steps or the memory run out first.
  void within(std::int64_t steps, FunctionRef<void(Budget&)> work) {
    Budget own = budget_.with_steps(steps);
    try {
      work(own);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::limit) throw;
    }
    budget_.check();
  }

  /// An input that was seen before is not added again.
  bool add(ValidInput input, std::vector<Question>& pool, Budget& budget) {
    const auto [entry, is_new] = seen_.try_emplace(std::hash<std::string>()(input.text), false);
    if (entry->second) return true;
    std::optional<std::string> answer = answer_to(input, solver_, budget);
    if (!answer) return false;
    memory_.resize(memory_.bytes() + static_cast<double>(2 * input.text.size() + answer->size()) +
                   static_cast<double>(input.items) * sizeof(Datum));
    pool.push_back({std::move(input), std::move(*answer)});
    return entry->second = true;
  }

  void add_smallest() {
    constexpr int most_misses = 3;
    int misses = 0;
    const std::size_t wanted = count_ / one_smallest_in + 1;
    const auto steps = static_cast<std::int64_t>(wanted + 100) * (a_second / 2000);
    for (ValidInput& input : smallest_inputs(maker_, wanted, budget_.with_steps(steps))) {
      bool is_solved = false;
      within(smallest_.empty() ? steps_for_the_largest : steps_for_an_input,
             [&](Budget& own) { is_solved = add(std::move(input), smallest_, own); });
      if (!is_solved && ++misses == most_misses) return;
    }
  }

  void add_largest() {
    within(steps_for_the_largest, [&](Budget& own) {
      has_solved_the_largest_ = add(maker_.largest(random_, own, 1), large_, own);
      suite_.reaches_the_limits = has_solved_the_largest_;
    });
  }

  Result draw(const Setting& setting, std::int64_t cases, Style style, std::int64_t steps,
              std::vector<Question>& pool) {
    constexpr int tries = 4;
    std::vector<Reach> reaches(maker_.fields().size());
    for (std::size_t i = 0; i < dials_.size(); ++i) {
      Reach& reach = reaches[dials_[i].field];
      (dials_[i].is_length ? reach.length : reach.numbers) = dials_[i].reaches[setting[i]];
    }
    Result result = Result::too_hard;
    within(steps, [&](Budget& own) {
      std::optional<ValidInput> input;
      for (int i = 0; i < tries && !input; ++i)
        input = maker_.draw(reaches, cases, style, random_, own);
      result = !input                              ? Result::not_found
               : add(std::move(*input), pool, own) ? Result::solved
                                                   : Result::too_hard;
    });
    return result;
  }

  [[nodiscard]] Setting raised(Setting setting, std::span<const std::size_t> dials,
                               std::size_t by) const {
    for (const std::size_t i : dials)
      setting[i] = std::min(setting[i] + by, dials_[i].reaches.size() - 1);
    return setting;
  }

  Result try_setting(const Setting& setting, std::int64_t steps, std::vector<Question>& pool) {
    const std::int64_t before = budget_.steps_spent();
    const Result result = draw(setting, 1, Style::full, steps, pool);
    if (result == Result::solved) solved_.emplace_back(setting, budget_.steps_spent() - before);
    return result;
  }

  /// In strides that double until one is too hard, and then halve.
  void climb(Setting& setting, std::span<const std::size_t> dials, std::int64_t steps,
             std::int64_t last_step, std::vector<Question>& pool) {
    bool has_missed = false;
    for (std::size_t stride = 1; stride > 0 && budget_.steps_spent() < last_step;) {
      const Setting next = raised(setting, dials, stride);
      if (next == setting) return;
      const bool is_too_hard = try_setting(next, steps, pool) == Result::too_hard;
      if (!is_too_hard) setting = next;
      has_missed |= is_too_hard;
      stride = has_missed ? stride / 2 : stride * 2;
    }
  }

  [[nodiscard]] bool is_size(std::size_t dial) const {
    return dials_[dial].is_length || maker_.fields()[dials_[dial].field].is_size;
  }

  void explore() {
    constexpr std::size_t top = 1 << 20;
    constexpr int rounds = 12;
    const std::int64_t last_step = budget_.steps_spent() + effort();
    std::vector<std::size_t> all(dials_.size());
    std::iota(all.begin(), all.end(), 0);
    Setting low(dials_.size());
    try_setting(low, steps_for_an_input, drawn_);
    if (const Setting next = raised(low, all, 1);
        try_setting(next, steps_for_an_input, drawn_) != Result::too_hard) {
      low = next;
    }
    // Values that cost nothing are the ones that overflow.
    Setting with_free_values = low;
    for (const std::size_t& dial : all) {
      const Setting next = raised(with_free_values, {&dial, 1}, top);
      if (!is_size(dial) && try_setting(next, steps_for_an_input, drawn_) != Result::too_hard) {
        with_free_values = next;
      }
    }
    for (int round = 0; round < rounds && budget_.steps_spent() < last_step; ++round) {
      // All at once, the sizes first, the values first, and then in any order.
      std::array<std::vector<std::size_t>, 2> turns;
      for (const std::size_t dial : all) {
        turns[round == 0  ? 0
              : round < 3 ? is_size(dial) == (round == 2)
                          : random_.below(2)]
            .push_back(dial);
      }
      Setting setting = round % 2 == 0 ? with_free_values : low;
      for (const auto& dials : turns) {
        climb(setting, dials, steps_for_an_input, last_step, drawn_);
        if (round < 3 && !dials.empty() && &dials == turns.data())
          frontier_.emplace_back(setting, dials);
      }
      if (round < 3) add_extremes(setting, steps_for_an_input, drawn_);
    }
  }

  void add_extremes(const Setting& setting, std::int64_t steps, std::vector<Question>& pool) {
    for (const Style style : {Style::highest, Style::lowest}) draw(setting, 1, style, steps, pool);
  }

  /// At or below a solved one that took at most so many steps.
  Setting cheap_setting(std::int64_t steps) {
    const auto is_cheap = [&](const auto& entry) { return entry.second <= steps; };
    const auto cheap = static_cast<std::size_t>(std::ranges::count_if(solved_, is_cheap));
    Setting setting = solved_[random_.below(std::max<std::size_t>(cheap, 1))].first;
    for (std::size_t& place : setting) {
      if (random_.below(3) == 0) place = random_.below(place + 1);
    }
    return setting;
  }

  void fill() {
    constexpr std::size_t few_answers = 4;
    const std::int64_t last_step = budget_.steps_spent() + effort();
    const std::size_t wanted = 3 * count_;
    if (solved_.empty()) solved_.emplace_back(Setting(dials_.size()), 0);
    std::ranges::stable_sort(solved_, {}, [](const auto& entry) { return entry.second; });
    std::map<std::string, std::vector<Setting>> sources;  // Of each answer.
    for (std::size_t turn = 0; turn < 3 * wanted + 100; ++turn) {
      const std::int64_t left = last_step - budget_.steps_spent();
      const std::size_t made = drawn_.size() + several_.size();
      if (left < 0 || made >= wanted) return;
      budget_.set_progress(made, wanted);
      const bool has_several = has_cases_ && turn % (2 * one_of_several_in) == 0;
      const auto cases = static_cast<std::int64_t>(
          has_several ? 2 + random_.below(random_.below(8) == 0 ? 30 : 4) : 1);
      // Most cost far less than their setting did.
      const std::int64_t affordable = 8 * left / static_cast<std::int64_t>(wanted - made);
      const std::int64_t steps =
          std::clamp(2 * affordable, steps_for_an_input / 10, steps_for_an_input);
      Setting setting = cheap_setting(affordable / cases);
      if (!has_several && turn % 3 == 0 && sources.size() > 1 && sources.size() <= few_answers) {
        const auto times = [](const auto& entry) { return entry.second.size(); };
        const std::vector<Setting>& rare = std::ranges::min_element(sources, {}, times)->second;
        setting = rare[random_.below(rare.size())];
      }
      const std::size_t before = drawn_.size();
      draw(setting, cases, Style::varied, steps, has_several ? several_ : drawn_);
      if (drawn_.size() == before) continue;
      if (sources.size() <= few_answers) sources[drawn_.back().answer].push_back(setting);
      if (turn % 2 == 1) add_successor(drawn_.back().input, drawn_, steps);
    }
  }

  void add_successor(const ValidInput& input, std::vector<Question>& pool, std::int64_t steps) {
    within(steps, [&](Budget& own) {
      if (auto next = after_a_winning_move(input, maker_, solver_, own))
        add(std::move(*next), pool, own);
    });
  }

  /// A few inputs get many more steps.
  void stretch() {
    const std::int64_t last_step = budget_.steps_spent() + effort();
    if (!suite_.reaches_the_limits) {
      for (auto& [setting, dials] : frontier_) {
        climb(setting, dials, effort() / 4,
              std::min(last_step, budget_.steps_spent() + effort() / 3), large_);
      }
      const Setting highest = highest_setting();
      if (std::ranges::none_of(solved_, [&](const auto& entry) { return entry.first == highest; }))
        return;
      suite_.reaches_the_limits = true;
    }
    const auto left = [&] { return last_step - budget_.steps_spent(); };
    if (!large_.empty()) add_successor(large_.back().input, large_, left());
    add_extremes(highest_setting(), left() / 2, large_);
    if (has_cases_)
      draw(highest_setting(), InputMaker::most_items, Style::full, left() / 2, large_);
    constexpr int more = 8;
    for (int i = 0; i < more && left() > 0; ++i)
      draw(highest_setting(), 1, Style::varied, left(), large_);
  }

  [[nodiscard]] Setting highest_setting() const {
    Setting setting;
    for (const Dial& dial : dials_) setting.push_back(dial.reaches.size() - 1);
    return setting;
  }

  /// The steps for each stage.
  [[nodiscard]] std::int64_t effort() const {
    return a_second / 4 + static_cast<std::int64_t>(count_) * (a_second / 800);
  }

  void deal() {
    std::vector<Question>& dealt = suite_.questions;
    const auto take = [&](std::vector<Question>& pool, std::size_t most) {
      for (; most > 0 && !pool.empty() && dealt.size() < count_; --most) {
        dealt.push_back(std::move(pool.back()));
        pool.pop_back();
      }
    };
    take(smallest_, count_);
    suite_.reaches_the_limits &= dealt.size() < count_;
    // Those at the limits come best first, and those of a climb best last.
    if (has_solved_the_largest_) std::ranges::reverse(large_);
    take(large_, count_ / one_smallest_in + 1);
    take(several_, count_ / one_of_several_in + 1);
    // The order within each answer is that of the drawing, so those from the climbs come first.
    std::map<std::string, std::size_t> seen;
    std::vector<std::pair<std::size_t, std::size_t>> order;
    order.reserve(drawn_.size());
    for (std::size_t i = 0; i < drawn_.size(); ++i) order.emplace_back(seen[drawn_[i].answer]++, i);
    std::ranges::sort(order);
    for (const auto& [turn, i] : order) {
      if (dealt.size() < count_) dealt.push_back(std::move(drawn_[i]));
    }
    take(several_, count_);
    take(large_, count_);
    std::ranges::sort(dealt, is_smaller_input, &Question::input);
  }

  InputMaker& maker_;
  solve::Solver& solver_;
  std::size_t count_;
  Random& random_;
  Budget budget_;
  std::vector<Dial> dials_;
  bool has_cases_;
  bool has_solved_the_largest_ = false;
  Reservation memory_;
  /// Whether each input has been solved, by its hash.
  std::map<std::size_t, bool> seen_;
  /// With the steps that each took.
  std::vector<std::pair<Setting, std::int64_t>> solved_;
  /// Where some climbs ended, and the dials that they turned.
  std::vector<std::pair<Setting, std::vector<std::size_t>>> frontier_;
  std::vector<Question> smallest_;
  std::vector<Question> drawn_;
  std::vector<Question> several_;
  std::vector<Question> large_;
  ProblemSuite suite_;
};

/// The longest list at each level, and last the number furthest from 0.
void note_extremes(const Datum& value, std::span<Integer> extremes) {
  const Integer own = value.is_list() ? std::ssize(value.items()) : value.number();
  if (abs(own) > abs(extremes[0])) extremes[0] = own;
  if (!value.is_list()) return;
  for (const Datum& item : value.items()) note_extremes(item, extremes.subspan(1));
}

}  // namespace

ProblemSuite make_problem_suite(InputMaker& maker, solve::Solver& solver, std::size_t count,
                                Random& random, const Budget& budget) {
  return ProblemSuiteMaker(maker, solver, count, random, budget).run();
}

std::string extremes_of(std::span<const Question> questions, const InputMaker& maker,
                        bool shows_limits) {
  std::string text;
  const auto add = [&](const std::string& name, const Integer& value, const Integer& limit) {
    text += fmt::format("{}{}={}",
                        text.empty()   ? ""
                        : shows_limits ? ", "
                                       : " ",
                        name, shortened(value));
    if (shows_limits && value != limit) text += fmt::format(" (of {})", shortened(limit));
  };
  for (const Demands& field : maker.fields()) {
    if (field.is_count && !shows_limits) continue;
    const rules::Declaration& declared = field.declared();
    std::vector<Integer> extremes(declared.lengths.size() + 1);
    for (const Question& question : questions) {
      const problem::Input& input = question.input.values;
      for (const problem::Record& record :
           field.is_in_header ? std::span(&input.header, 1) : std::span(input.cases)) {
        note_extremes(record.values[field.place], extremes);
      }
    }
    const DeclaredLimits limits = limits_of(field, maker.rules());
    std::string name = declared.name;
    for (std::size_t level = 0; level < declared.lengths.size(); ++level, name += "[]") {
      if (!declared.lengths[level].is_exact())
        add("len(" + name + ")", extremes[level], limits.lengths[level]);
    }
    if (!declared.is_text && (shows_limits || !declared.is_list())) {
      add(name, extremes.back(), extremes.back() < 0 ? limits.numbers.low : limits.numbers.high);
    }
  }
  return text;
}

}  // namespace whowins::stress
