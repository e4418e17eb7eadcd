// A search for the cheapest small decision tree. A node is tried with the atoms that settle the
// most examples on one of their sides, and with a few that merely part them well. Each atom must
// tell apart enough examples to pay for its own description, so that no patch for a few strays gets
// in. Tested in tests/infer/.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "infer/fitting.hpp"

namespace whowins::infer {
namespace {

class TreeSearch {
 public:
  TreeSearch(const Atoms& atoms, const Mask& wanted, Budget& budget)
      : atoms_(atoms), wanted_(wanted), budget_(budget) {}

  /// The cheapest that it finds with at most `size` atoms, if that costs less than `bound`.
  std::optional<Fit> best(const Mask& within, int size, int bound) {
    const Sides sides = sides_of(within);
    if (sides.yes == 0 || sides.no == 0) return Fit{sides.yes == 0 ? "0" : "1"};
    if (size == 0) return std::nullopt;
    std::optional<Fit> found;
    const auto offer = [&](Fit fit) {
      bound = fit.cost;
      found = std::move(fit);
    };
    const Scan scan = scan_atoms(sides, size > 1, bound);
    if (scan.exact)
      offer({atoms_.text(scan.exact->atom, scan.exact->holds), atoms_.cost(scan.exact->atom)});
    for (const Choice& choice : scan.settling) {
      const int cost = atoms_.cost(choice.atom) + 1;
      if (cost + cheapest_atom >= bound) continue;
      const auto rest =
          best(atoms_.where(choice.atom, !choice.holds, within), size - 1, bound - cost);
      if (!rest || rest->cost == 0) continue;
      offer({fmt::format("({} {} {})", atoms_.text(choice.atom, choice.holds == choice.answer),
                         choice.answer ? "or" : "and", rest->text),
             cost + rest->cost});
    }
    if (size < 3) return found;
    for (const std::size_t atom : parting_atoms(sides)) {
      if (auto fit = parted_by(atom, within, size, bound)) offer(std::move(*fit));
    }
    return found;
  }

  /// The same for the trees that begin with this atom, and settle nothing by it.
  std::optional<Fit> parted_by(std::size_t atom, const Mask& within, int size, int bound) {
    const int cost = atoms_.cost(atom) + 2;
    if (cost + 2 * cheapest_atom >= bound) return std::nullopt;
    for (const bool holds : {true, false}) {
      if (!holds && size % 2 == 1) break;  // Both sides have had the same room.
      const auto one =
          best(atoms_.where(atom, holds, within), (size - 1) / 2, bound - cost - cheapest_atom);
      if (!one || one->cost == 0) continue;
      const auto other =
          best(atoms_.where(atom, !holds, within), size / 2, bound - cost - one->cost);
      if (!other || other->cost == 0) continue;
      return Fit{fmt::format("({} ? {} : {})", atoms_.text(atom, holds), one->text, other->text),
                 cost + one->cost + other->cost};
    }
    return std::nullopt;
  }

 private:
  static constexpr int cheapest_atom = 2;

  /// The examples of each answer.
  struct Sides {
    Mask of_yes;
    Mask of_no;
    int yes;
    int no;
  };
  /// Where the atom `holds`, or does not, every example has this answer.
  struct Choice {
    std::size_t atom;
    bool holds;
    bool answer;
    double merit;
  };
  struct Scan {
    std::optional<Choice> exact;
    std::vector<Choice> settling;
  };

  [[nodiscard]] Sides sides_of(const Mask& within) const {
    Sides sides{within, within, 0, 0};
    for (std::size_t w = 0; w < within.size(); ++w) {
      sides.of_yes[w] &= wanted_[w];
      sides.of_no[w] &= ~wanted_[w];
    }
    sides.yes = count_of(sides.of_yes);
    sides.no = count_of(sides.of_no);
    return sides;
  }

  [[nodiscard]] int count_in(std::size_t atom, const Mask& mask) const {
    int count = 0;
    const auto bits = atoms_.bits(atom);
    for (std::size_t w = 0; w < mask.size(); ++w) count += std::popcount(bits[w] & mask[w]);
    return count;
  }

  [[nodiscard]] bool pays_its_way(std::size_t atom, int examples) const {
    constexpr int plainest = 4;
    return examples > 0 && examples >= 2 * (atoms_.cost(atom) - plainest);
  }

  Scan scan_atoms(const Sides& sides, bool wants_settling, int bound) {
    Scan scan;
    std::size_t atom = 0;
    for (; atom < atoms_.size() && atoms_.cost(atom) < bound; ++atom) {
      // Which of the four pairs of a side and an answer have been met.
      std::uint64_t in_yes = 0, in_no = 0, out_yes = 0, out_no = 0;
      const std::uint64_t* bits = atoms_.bits(atom).data();
      bool is_useless = false;
      for (std::size_t w = 0; w < sides.of_yes.size() && !is_useless; ++w) {
        in_yes |= bits[w] & sides.of_yes[w];
        in_no |= bits[w] & sides.of_no[w];
        out_yes |= ~bits[w] & sides.of_yes[w];
        out_no |= ~bits[w] & sides.of_no[w];
        const bool is_in_mixed = in_yes != 0 && in_no != 0;
        const bool is_out_mixed = out_yes != 0 && out_no != 0;
        is_useless = wants_settling ? is_in_mixed && is_out_mixed : is_in_mixed || is_out_mixed;
      }
      if (is_useless) continue;
      budget_.add_steps(2 * std::ssize(sides.of_yes));
      if ((in_no == 0 && out_yes == 0) || (in_yes == 0 && out_no == 0)) {
        if (!pays_its_way(atom, std::min(sides.yes, sides.no))) break;
        scan.exact = {atom, in_no == 0, true, 0};
        break;
      }
      if (!wants_settling) continue;
      const bool holds = in_yes == 0 || in_no == 0;
      const bool answer = (holds ? in_no : out_no) == 0;
      const int all = answer ? sides.yes : sides.no;
      const int inside = count_in(atom, answer ? sides.of_yes : sides.of_no);
      const int settled = holds ? inside : all - inside;
      if (pays_its_way(atom, settled))
        scan.settling.push_back({atom, holds, answer, static_cast<double>(settled) / all});
    }
    budget_.tick(3 * static_cast<std::int64_t>(atom));
    scan.settling = most_promising(std::move(scan.settling));
    return scan;
  }

  /// For each answer: those that settle more than any cheaper one, and those that settle the most
  /// for their cost.
  [[nodiscard]] std::vector<Choice> most_promising(std::vector<Choice> all) const {
    constexpr std::size_t most = 10;
    std::array<double, 2> record{};
    for (Choice& choice : all) {
      const double share = choice.merit;
      const bool is_record = share > record.at(choice.answer);
      if (is_record) record.at(choice.answer) = share;
      choice.merit = (is_record ? 1 : 0) + share / atoms_.cost(choice.atom);
    }
    const auto is_better = [](const Choice& a, const Choice& b) {
      return a.merit != b.merit ? a.merit > b.merit : a.atom < b.atom;
    };
    const std::size_t kept = std::min(most, all.size());
    std::partial_sort(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(kept), all.end(),
                      is_better);
    all.resize(kept);
    return all;
  }

  /// The cheapest of all, which may tell nothing by themselves, and cheap ones that tell the most.
  std::vector<std::size_t> parting_atoms(const Sides& sides) {
    constexpr std::size_t looked_at = 600;
    constexpr std::size_t cheapest = 10;
    constexpr std::size_t most_telling = 4;
    std::vector<std::size_t> chosen;
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t atom = 0; atom < std::min(looked_at, atoms_.size()); ++atom) {
      const int yes = count_in(atom, sides.of_yes);
      const int no = count_in(atom, sides.of_no);
      if (yes == 0 || no == 0 || yes == sides.yes || no == sides.no) continue;
      const auto mixture = [](double a, double b) { return a * b / (a + b); };
      const double gain =
          mixture(sides.yes, sides.no) - mixture(yes, no) - mixture(sides.yes - yes, sides.no - no);
      if (chosen.size() < cheapest) {
        chosen.push_back(atom);
      } else {
        ranked.emplace_back(-gain / atoms_.cost(atom), atom);
      }
    }
    budget_.tick(4 * static_cast<std::int64_t>(looked_at * sides.of_yes.size()));
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), most_telling));
    for (const auto& [gain, atom] : ranked) chosen.push_back(atom);
    return chosen;
  }

  const Atoms& atoms_;
  const Mask& wanted_;
  Budget& budget_;
};

}  // namespace

std::optional<Fit> fit_condition(const Atoms& atoms, const Mask& within, const Mask& wanted,
                                 int most_atoms, Budget& budget) {
  constexpr int dearest = 30;
  std::optional<Fit> found;
  Budget brief = budget.with_steps(Budget::steps_in_a_second);
  TreeSearch search(atoms, wanted, brief);
  try {
    for (int size = 1; size <= most_atoms; ++size) {
      if (auto fit = search.best(within, size, found ? found->cost : dearest))
        found = std::move(fit);
      // A condition that chooses between two others may tell nothing by itself.
      for (std::size_t atom = 0; size == 3 && !found && atom < atoms.size() / 64; ++atom)
        found = search.parted_by(atom, within, size, dearest);
    }
  } catch (const OutOfSteps&) {
    budget.check();
  }
  return found;
}

}  // namespace whowins::infer
