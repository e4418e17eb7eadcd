#include "emit/walk.hpp"

#include "search/squeezed.hpp"

namespace whowins::emit {

Walk::Walk(rules::Rules bound, bool stops_at_a_win, Census& census, Budget& budget)
    : rules_(std::move(bound)),
      stops_at_a_win_(stops_at_a_win),
      census_(census),
      budget_(budget),
      kernel_(rules_, budget) {
  ++census_.searches;
}

std::uint32_t Walk::visit(std::span<const std::int64_t> key) {
  constexpr std::int64_t steps_for_a_lookup = 60;
  // The program takes more room for a move than this does.
  constexpr std::size_t most_words = (128 << 20) / sizeof(std::int64_t);
  budget_.tick(steps_for_a_lookup + 4 * std::ssize(key));
  ++census_.lookups;
  if (const auto known = index_.find(key)) return *known;
  const std::uint32_t node = index_.insert(key);
  memory_.add(static_cast<double>(index_.bytes_for(key)));
  search::unsqueeze(key, position_);
  const std::size_t first = starts_.size() - 1;
  const auto scan = kernel_.scan(position_.data(), [&](const std::int64_t* part, auto parts) {
    for (; parts > 0; --parts, ++census_.moves) {
      const std::size_t size = kernel::packed_size(part, rules_);
      budget_.tick(4 + static_cast<std::int64_t>(size));
      search::squeeze({std::exchange(part, part + size), size}, key_);
      moves_.insert(moves_.end(), key_.begin(), key_.end());
      starts_.push_back(moves_.size());
      if (moves_.size() > most_words) throw TooLarge("too many moves wait their turn");
    }
    return Next::proceed;
  });
  outcomes_.push_back(scan.ended);
  if (scan.ended == Outcome::unknown) frames_.push_back({node, first, first});
  ++census_.positions;
  const auto numbers = static_cast<double>(kernel::packed_size(position_.data(), rules_));
  census_.numbers += (numbers - census_.numbers) / census_.positions;
  census_.held = std::max(census_.held, static_cast<double>(index_.size()));
  census_.waiting = std::max(census_.waiting, static_cast<double>(starts_.size()));
  return node;
}

Outcome Walk::from(const Position& root) {
  position_.clear();
  for (const Integer& number : root) {
    if (!number.is_word()) throw TooLarge("a position needs more than 64 bits");
    position_.push_back(number.word());
  }
  search::squeeze(position_, key_);
  const std::uint32_t root_node = visit(std::vector(key_));
  const auto take = [&](std::uint32_t target) {
    Outcome& best = frames_.back().best;
    if (outcomes_[target] == Outcome::lose) best = Outcome::win;
    if (outcomes_[target] == Outcome::draw && best == Outcome::lose) best = Outcome::draw;
  };
  while (!frames_.empty()) {
    const Frame frame = frames_.back();
    if (frame.next_move + 1 == starts_.size() || (stops_at_a_win_ && frame.best == Outcome::win)) {
      outcomes_[frame.node] = frame.best;
      starts_.resize(frame.first_move + 1);
      moves_.resize(starts_.back());
      frames_.pop_back();
      if (!frames_.empty()) take(frame.node);
      continue;
    }
    const std::size_t move = frames_.back().next_move++;
    const std::uint32_t target =
        visit(std::span(moves_).subspan(starts_[move], starts_[move + 1] - starts_[move]));
    if (frames_.back().node == frame.node) take(target);
  }
  return outcomes_[root_node];
}

void Walk::add_samples() const {
  constexpr std::size_t count = 16;
  std::vector<std::int64_t> words;
  for (std::size_t i = 0; i < count && index_.size() > 0 && census_.samples.size() < count; ++i) {
    const auto node = static_cast<std::uint32_t>((2 * i + 1) * index_.size() / (2 * count));
    search::unsqueeze(index_.key_at(node), words);
    const Position position =
        kernel::to_position(words.data(), kernel::packed_size(words.data(), rules_));
    std::vector<Integer>& sizes = census_.samples.emplace_back();
    for (const Datum& value : rules::unpack(position, rules_))
      sizes.push_back(value.is_list() ? Integer(std::ssize(value.items())) : value.number());
  }
}

}  // namespace whowins::emit
