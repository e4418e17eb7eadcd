#include "kernel/kernels.hpp"

#include <algorithm>
#include <utility>

#include "kernel/cell_index.hpp"
#include "shape/obstacle.hpp"

namespace whowins::kernel {
namespace {

using rules::Expr;
using rules::Op;

std::int64_t require_word(const Integer& value) {
  if (!value.is_word()) throw shape::Obstacle("a value needs more than 64 bits");
  return value.word();
}

Program compile_values(const rules::Rules& rules, const std::vector<Expr>& expressions,
                       Budget& budget) {
  Compiler out(rules, std::ssize(expressions), budget);
  std::int64_t address = 0;
  for (const Expr& expr : expressions) out.store(address++, out.value(expr));
  out.finish(0);
  return out.take_program();
}

class MoveCompiler {
 public:
  MoveCompiler(const rules::Rules& rules, const std::optional<MoveKernel::Skip>& skip,
               Budget& budget)
      : rules_(rules), skip_(skip), out_(rules, most_outputs(rules), budget) {}

  Program run() {
    for (const rules::Ending& ending : rules_.endings) {
      const Label goes_on = out_.new_label();
      out_.jump_if(ending.condition, false, goes_on);
      finish(ending.outcome);
      out_.place(goes_on);
    }
    if (rules_.misere) has_moved_ = out_.compute(Code::copy, Compiler::constant(0));
    for (const rules::MoveRule& rule : rules_.moves) compile(rule);
    if (rules_.misere) {
      const Label moved = out_.new_label();
      out_.branch(has_moved_, Test::not_equal, Compiler::constant(0), moved);
      finish(Outcome::win);
      out_.place(moved);
    }
    finish(Outcome::unknown);
    return out_.take_program();
  }

 private:
  static std::int64_t most_outputs(const rules::Rules& rules) {
    std::size_t parts = 1;
    for (const rules::MoveRule& rule : rules.moves) parts = std::max(parts, rule.parts.size());
    return static_cast<std::int64_t>(parts * rules.coordinates.size());
  }

  void finish(Outcome outcome) { out_.finish(static_cast<std::int64_t>(outcome)); }

  void note_move() {
    if (rules_.misere) out_.assign(has_moved_, Compiler::constant(1));
  }

  void compile(const rules::MoveRule& rule) {
    std::optional<CellIndex> index;
    if (skip_ && rule.parts.size() == 1) index.emplace(out_, rules_, skip_->box, rule, 0);
    out_.for_each_choice(rule, [&](Label next) {
      const std::vector<std::vector<Operand>> parts = out_.parts_of(rule);
      const Label moved = out_.new_label();
      const Label off_the_box = out_.new_label();
      if (index) {
        // Only a cell in range is ever marked, so the declared ranges need no test here.
        out_.emit({.code = Code::branch_on_mark,
                   .a = index->of(parts[0], off_the_box),
                   .b = Compiler::constant(skip_->mark),
                   .label = moved});
      }
      out_.place(off_the_box);
      std::int64_t address = 0;
      for (const std::vector<Operand>& part : parts) {
        out_.jump_unless_in_range(part, next);
        for (const Operand& coordinate : part) out_.store(address++, coordinate);
      }
      out_.emit({.code = Code::visit, .a = Compiler::constant(std::ssize(parts))});
      out_.place(moved);
      note_move();
    });
  }

  const rules::Rules& rules_;
  const std::optional<MoveKernel::Skip>& skip_;
  Compiler out_;
  Operand has_moved_;
};

}  // namespace

std::optional<Words> to_words(const Position& position) {
  Words words;
  for (std::size_t i = 0; i < position.size(); ++i) {
    if (!position[i].is_word()) return std::nullopt;
    words[i] = position[i].word();
  }
  return words;
}

Words require_words(const Position& position) {
  Words words{};
  std::transform(position.begin(), position.end(), words.begin(), require_word);
  return words;
}

Position to_position(const std::int64_t* words, std::size_t count) {
  return {words, words + count};
}

Expr range_condition(const rules::Rules& rules) {
  Expr condition = rules::number(1);
  for (const rules::Declaration& coordinate : rules.coordinates) {
    const auto require = [&](Op comparison, const Expr& end) {
      if (!end) return;
      const Expr within = make(comparison, {rules::variable(coordinate.slot), end});
      condition = rules::is_number(condition) ? within : make(Op::logical_and, {condition, within});
    };
    require(Op::greater_equal, coordinate.lowest);
    require(Op::less_equal, coordinate.highest);
  }
  return condition;
}

Expr ending_expression(const rules::Rules& rules) {
  constexpr std::size_t most_endings = 500;  // Each is one more level of the tree.
  if (rules.endings.size() > most_endings) throw shape::Obstacle("there are too many endings");
  const auto code = [](Outcome outcome) { return rules::number(static_cast<int>(outcome)); };
  Expr result = code(Outcome::unknown);
  for (auto ending = rules.endings.rbegin(); ending != rules.endings.rend(); ++ending) {
    result = make(Op::choice, {ending->condition, code(ending->outcome), result});
  }
  return result;
}

ValueKernel::ValueKernel(const rules::Rules& rules, std::vector<Expr> expressions, Budget& budget)
    : width_(rules.coordinates.size()),
      expressions_(std::move(expressions)),
      machine_(compile_values(rules, expressions_, budget), {}, budget),
      evaluator_(rules, budget) {}

const std::int64_t* ValueKernel::evaluate(const std::int64_t* position) {
  const Position exact = to_position(position, width_);
  values_.clear();
  for (const Expr& expr : expressions_)
    values_.push_back(require_word(evaluator_.value(expr, exact)));
  return values_.data();
}

MoveKernel::MoveKernel(const rules::Rules& rules, Budget& budget, const std::optional<Skip>& skip)
    : rules_(rules),
      machine_(MoveCompiler(rules, skip, budget).run(), {skip ? skip->cells : nullptr, nullptr},
               budget),
      evaluator_(rules, budget) {}

MoveKernel::Scan MoveKernel::evaluate(const std::int64_t* position, Visitor visit) {
  const Position exact = to_position(position, rules_.coordinates.size());
  if (const auto outcome = evaluator_.ending(exact)) return {*outcome};
  Scan scan{rules_.misere ? Outcome::win : Outcome::unknown};
  std::vector<std::int64_t> words;
  evaluator_.for_each_move(exact, [&](const Parts& parts) {
    words.clear();
    for (const Position& part : parts) {
      std::transform(part.begin(), part.end(), std::back_inserter(words), require_word);
    }
    const Next next = visit(words.data(), std::ssize(parts));
    scan = {.was_stopped = next == Next::stop};
    return next;
  });
  return scan;
}

}  // namespace whowins::kernel
