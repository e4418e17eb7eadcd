// Halving, multiplying and taking divisors reach few positions, for reasons that are hard to read
// from the rules. So the rules are played, on inputs that are likely to be the worst: the largest,
// the smallest, the most divisible, and random ones.
#include <random>

#include "emit/census.hpp"
#include "rules/evaluator.hpp"

namespace whowins::emit {
namespace {

struct TooMany {};

class Trial {
 public:
  Trial(const Model& model, const Facts& input, const Budget& budget, unsigned round)
      : model_(model),
        input_(input),
        budget_(budget),
        evaluator_(model.rules, budget_),
        round_(round),
        random_(round) {}

  Census run() {
    for (const Declaration& parameter : model_.rules.parameters) {
      const rules::Extent extent = evaluator_.extent_of(parameter);
      // The first round has everything largest; the others mix the styles.
      style_ = round_ == 0                                   ? 0
               : round_ < styles && is_first_wide(parameter) ? round_
                                                             : random_() % styles;
      const Datum value = value_for(parameter, input_.shape(name_of(parameter)), extent, 0, 0);
      evaluator_.set(parameter.slot, parameter.is_sorted ? in_order(value) : value);
    }
    evaluator_.cancel_pairs();
    const auto see = [&](const Parts& parts) {
      for (const Position& part : parts) {
        if (const auto [found, is_new] = seen_.insert(part); is_new) order_.push_back(&*found);
        constexpr std::int64_t steps_for_a_lookup = 150;
        budget_.tick(steps_for_a_lookup + 10 * std::ssize(part));
        ++census_.moves;
      }
      return Next::proceed;
    };
    evaluator_.for_each_target(*model_.rules.start, {}, [&](const Parts& parts, bool in_range) {
      if (in_range) see(parts);
      return order_.empty() ? Next::proceed : Next::stop;
    });
    for (std::size_t i = 0; i < order_.size(); ++i) {
      if (!evaluator_.ending(*order_[i])) evaluator_.for_each_move(*order_[i], see);
    }
    census_.positions = static_cast<double>(order_.size());
    constexpr std::size_t samples = 16;
    for (std::size_t i = 0; i < samples && !order_.empty(); ++i) {
      std::vector<Integer>& sizes = census_.samples.emplace_back();
      for (const Datum& value :
           rules::unpack(*order_[(2 * i + 1) * order_.size() / (2 * samples)], model_.rules)) {
        sizes.push_back(value.is_list() ? Integer(std::ssize(value.items())) : value.number());
      }
    }
    return census_;
  }

 private:
  static constexpr unsigned styles = 5;

  bool is_first_wide(const Declaration& parameter) {
    return input_.shape(name_of(parameter)).numbers.size() > 100 && !std::exchange(has_wide_, true);
  }

  Integer number_in(const Range& range, bool is_length) {
    const Integer width = range.high - range.low + 1;
    const Integer draw =
        Integer(static_cast<std::int64_t>(random_() >> 1)) % std::max<Integer>(width, 1);
    if (is_length || style_ == 0) return range.high;
    if (style_ == 1) return std::max(most_divisible(range.high).first, range.low);
    return range.low + (style_ == 2 ? 0 : style_ == 3 ? draw : draw % 4);
  }

  Datum value_for(const Declaration& declared, const Shape& shape, const rules::Extent& extent,
                  std::size_t level, std::size_t place) {
    const auto inside = [](const Range& known, const rules::Extent::Range& ends) {
      return meet(known, {ends.lowest.value_or(known.low), ends.highest.value_or(known.high)});
    };
    constexpr int most_numbers = 2000;
    if (++numbers_ > most_numbers) throw TooMany();
    if (level == shape.lengths.size()) {
      const auto is_sized_by_it = [&](const Declaration& list) {
        return std::ranges::any_of(list.lengths, [&](const rules::Interval& ends) {
          return ends.highest && mentions(ends.highest, declared.slot);
        });
      };
      const Integer number =
          number_in(inside(shape.numbers, extent.numbers(place)),
                    std::ranges::any_of(model_.rules.parameters, is_sized_by_it));
      if (declared.alphabet.empty() || extent.allows(number, place)) return number;
      return Integer(
          static_cast<unsigned char>(declared.alphabet[random_() % declared.alphabet.size()]));
    }
    std::vector<Datum> items;
    const Integer length = inside(shape.lengths[level], extent.length(level)).high;
    while (length > std::ssize(items))
      items.push_back(value_for(declared, shape, extent, level + 1, items.size()));
    return Datum(std::move(items));
  }

  const Model& model_;
  Facts input_;
  Budget budget_;
  rules::Evaluator evaluator_;
  unsigned round_;
  std::mt19937_64 random_;
  std::uint64_t style_ = 0;
  bool has_wide_ = false;
  int numbers_ = 0;
  std::set<Position> seen_;
  std::vector<const Position*> order_;
  Census census_;
};

}  // namespace

std::optional<Census> census_by_trial(const Model& model, const Facts& input, Budget& budget) {
  if (!model.rules.start || model.names_positions()) return std::nullopt;
  constexpr unsigned rounds = 40;
  const Budget all = budget.with_steps(4 * Budget::steps_in_a_second);
  std::optional<Census> most;
  for (unsigned round = 0; round < rounds; ++round) {
    try {
      Census census =
          Trial(model, input, all.with_steps(3 * Budget::steps_in_a_second / 2), round).run();
      if (census.moves > (most ? most->moves : 0)) most = std::move(census);
    } catch (const TooMany&) {
      return std::nullopt;
    } catch (const Error& error) {
      budget.check();
      // The input may have broken a promise, and so made the rules fail.
      if (error.kind() == Error::Kind::bad_input) continue;
      return all.steps_left() <= 0 && round > 2 ? most : std::nullopt;
    }
  }
  return most;
}

}  // namespace whowins::emit
