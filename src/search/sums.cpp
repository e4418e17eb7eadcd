// Sums of games. Normal play needs only the xor of the parts' Grundy values (Sprague and Grundy).
// Turns and misere play have no such rule, so there the sum itself is a position: its live parts,
// sorted and laid end to end. Tested in tests/search/reference_test.cpp.
#include "search/sums.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/error.hpp"
#include "rules/print.hpp"
#include "search/reference.hpp"

namespace whowins::search {
namespace {

class SumExplorer : public PlainExplorer {
 public:
  SumExplorer(const rules::Rules& rules, const Budget& given)
      : PlainExplorer(rules, given), move_finder_(rules, budget) {}

  Position key_of(Parts parts) {
    std::erase_if(parts, [&](const Position& part) { return !has_move(part); });
    std::sort(parts.begin(), parts.end());
    Position key;
    for (const Position& part : parts) key.insert(key.end(), part.begin(), part.end());
    budget.tick(steps_for_a_coordinate * std::ssize(key));
    return key;
  }

  void explore(Node node) override {
    const Position key = position_of(node);
    Parts parts;
    for (std::span<const Integer> rest = key; !rest.empty();) {
      const Integer* first = rest.data();
      for (const rules::Declaration& name : rules_.coordinates) unpack(rest, name.depth());
      parts.emplace_back(first, rest.data());
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (i > 0 && parts[i] == parts[i - 1]) continue;
      evaluator_.for_each_move(parts[i], [&](const Parts& left) {
        if (evaluator_.has_cancelled()) throw too_many_copies();
        add_move(node_for(key_of(after_move(parts, i, left))));
        return Next::proceed;
      });
    }
    finish(node);
  }

 private:
  bool has_move(const Position& part) {
    const auto [entry, is_new] = has_move_.try_emplace(part, false);
    if (is_new) {
      constexpr std::size_t bytes_for_an_entry = 100;
      memory_.resize(static_cast<double>(has_move_.size() *
                                         (bytes_for_an_entry + part.size() * sizeof(Integer))));
      move_finder_.for_each_move(part, [&found = entry->second](const Parts&) {
        found = true;
        return Next::stop;
      });
    }
    return entry->second;
  }

  static constexpr std::int64_t steps_for_a_coordinate = 50;
  rules::Evaluator move_finder_;
  std::map<Position, bool> has_move_;
  Reservation memory_{budget, "the parts of the sums"};
};

class WholeSums : public Searcher {
 public:
  WholeSums(const rules::Rules& rules, const Request& request, const Budget& budget,
            NormalPlay normal)
      : Searcher(rules, budget), normal_(std::move(normal)) {
    auto explorer = std::make_unique<SumExplorer>(rules, budget);
    explorer_ = explorer.get();
    whole_.needs = {
        .all_moves = request.needs.all_moves, .turns = true, .score = rules.has_scores()};
    const auto add = [&](const Parts& game) {
      const auto is_solved = [&](const Position& part) {
        return normal_.parts->verdict(part).outcome != Outcome::unknown;
      };
      if (std::ranges::all_of(game, is_solved)) whole_.games.push_back({explorer->key_of(game)});
    };
    for (const Parts& game : request.games) add(game);
    const double cells = request.window ? request.window->volume().to_double() : 0;
    const Reservation keys(budget, "a search of whole sums", cells * GameGraph::bytes_per_node);
    if (request.window) {
      request.window->for_each([&](const Position& cell) {
        add({cell});
        return Next::proceed;
      });
    }
    search_ = search_graph(keys_as_a_game_, whole_, searches_that_give(whole_.needs),
                           std::move(explorer));
  }

  State advance() override { return with_parts(search_->advance()); }
  std::optional<State> salvage(const Error& limit) override {
    const std::optional<State> state = search_->salvage(limit);
    return state ? std::optional(with_parts(*state)) : std::nullopt;
  }

  Verdict verdict(const Position& position) override { return judge_sum({position}); }

 protected:
  Verdict judge_sum(const Parts& game) override {
    explorer_->budget = budget_;
    Verdict result = search_->verdict(explorer_->key_of(game));
    if (!rules_.why_no_grundy()) {
      const Verdict by_xor = normal_.parts->judge(game);
      result.grundy = by_xor.grundy;
      if (result.outcome == Outcome::unknown) result.outcome = by_xor.outcome;
    }
    return result;
  }

 private:
  State with_parts(State state) {
    shortfall_ = (normal_.parts->shortfall().empty() ? *search_ : *normal_.parts).shortfall();
    return state == State::done && !shortfall_.empty() ? State::partly_done : state;
  }

  NormalPlay normal_;
  // To the graph search, a key is a position with no ranges or splits.
  rules::Rules keys_as_a_game_;
  Request whole_;
  SumExplorer* explorer_ = nullptr;
  std::unique_ptr<Searcher> search_;
};

}  // namespace

void require_play_to_end(const rules::Rules& rules, const Request& request, Solution& parts,
                         Budget& budget) {
  const bool has_scores = rules.has_scores();
  request.for_each_position([&](const Position& part) {
    budget.tick();
    const Verdict verdict = parts.verdict(part);
    if ((has_scores ? verdict.score : verdict.grundy) == Measure::none()) {
      throw bad_input("cannot solve {}: play from {} can go on for ever",
                      has_scores           ? "rules with scores"
                      : rules.has_splits() ? "splits"
                                           : "a sum",
                      rules::to_text(part, rules));
    }
    return Next::proceed;
  });
}

Error too_many_copies() {
  return over_limit("this sum must be searched whole, and it has a part more than {} times",
                    rules::Evaluator::most_copies);
}

void require_sums_allowed(const rules::Rules& rules, const Request& request) {
  if (const auto reason = rules.why_no_sums(); reason && request.has_sums()) {
    throw bad_input("cannot solve a sum: {}", *reason);
  }
}

std::optional<Request> request_for_parts(const rules::Rules& rules, const Request& request) {
  if (!request.has_sums() && !rules.has_splits()) return std::nullopt;
  require_sums_allowed(rules, request);
  Request parts{.window = request.window, .needs = {.grundy = true}};
  for (const Parts& game : request.games) {
    for (const Position& part : game) parts.games.push_back({part});
  }
  return parts;
}

std::unique_ptr<rules::Rules> normal_play_for(const rules::Rules& rules, const Request& request) {
  if (!(rules.misere || request.needs.turns || rules.has_scores()) ||
      !(request.has_sums() || rules.has_splits())) {
    return nullptr;
  }
  auto normal = std::make_unique<rules::Rules>(rules);
  normal->misere = false;
  return normal;
}

std::unique_ptr<Searcher> start_whole_sums(const rules::Rules& rules, const Request& request,
                                           NormalPlay normal, Budget& budget) {
  return std::make_unique<WholeSums>(rules, request, budget, std::move(normal));
}

}  // namespace whowins::search
