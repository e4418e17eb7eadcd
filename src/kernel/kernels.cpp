#include "kernel/kernels.hpp"

#include <algorithm>
#include <utility>

#include "kernel/cell_index.hpp"
#include "shape/narrow_loops.hpp"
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

/// The words at the start of memory that are for the parts of a move. Its gain comes next.
std::int64_t room_for_parts(const rules::Rules& rules) {
  if (rules.has_list_coordinates()) return 1 << 13;
  std::size_t parts = 1;
  for (const rules::MoveRule& rule : rules.moves)
    parts = std::max(parts, rule.parts.size() + rule.counts.size());
  return static_cast<std::int64_t>(parts * rules.coordinates.size());
}

class MoveCompiler {
 public:
  MoveCompiler(const rules::Rules& rules, const std::optional<MoveKernel::Skip>& skip,
               Budget& budget)
      : rules_(rules), skip_(skip), room_(room_for_parts(rules)), out_(rules, room_ + 1, budget) {}

  Program run() {
    for (const rules::Ending& ending : rules_.endings) {
      const Label goes_on = out_.new_label();
      out_.jump_if(ending.condition, false, goes_on);
      note_gain(ending.score);
      finish(ending.score ? Outcome::draw : ending.outcome);
      out_.place(goes_on);
    }
    if (rules_.misere) has_moved_ = out_.compute(Code::copy, Compiler::constant(0));
    for (const rules::MoveRule& rule : rules_.moves) {
      rules_.has_list_coordinates() || !rule.counts.empty()
          ? compile_packed(rule)
          : compile(shape::with_narrow_loops(rule));
    }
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
  void finish(Outcome outcome) { out_.finish(static_cast<std::int64_t>(outcome)); }

  void note_move() {
    if (rules_.misere) out_.assign(has_moved_, Compiler::constant(1));
  }

  void note_gain(const Expr& gain) {
    if (has_scores_) out_.store(room_, gain ? out_.value(gain) : Compiler::constant(0));
  }

  /// For a move whose size is not fixed.
  void compile_packed(const rules::MoveRule& rule) {
    const Operand zero = Compiler::constant(0);
    const Operand one = Compiler::constant(1);
    out_.for_each_choice(rule, [&](Label next) {
      const Operand size = out_.compute(Code::copy, zero);
      const Operand parts = out_.compute(Code::copy, zero);
      for (std::size_t i = 0; i < rule.parts.size(); ++i) {
        const Label done = out_.new_label();
        const Operand times = rule.counts.empty() ? one : out_.value(rule.counts[i]);
        out_.give_up_if(times, Test::less, zero);
        out_.branch(times, Test::equal, zero, done);
        const std::vector<Value> target = out_.target_of(rule.parts[i]);
        out_.jump_unless_in_range(target, next);
        const auto write_part = [&] {
          for (const Value& coordinate : target) out_.pack(coordinate, size, room_);
          out_.emit({Code::add_scaled, parts, one, one});
        };
        write_part();
        if (!rule.counts.empty()) {
          out_.branch(out_.compute(Code::bit_and, times, one), Test::equal, one, done);
          write_part();
        }
        out_.place(done);
      }
      note_gain(rule.gain);
      out_.emit({.code = Code::visit, .a = parts});
      note_move();
    });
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
      note_gain(rule.gain);
      out_.emit({.code = Code::visit, .a = Compiler::constant(std::ssize(parts))});
      out_.place(moved);
      note_move();
    });
  }

  const rules::Rules& rules_;
  const std::optional<MoveKernel::Skip>& skip_;
  bool has_scores_ = rules_.has_scores();
  std::int64_t room_;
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

std::size_t packed_size(const std::int64_t* words, const rules::Rules& rules) {
  const auto end_of = [](const auto& self, const std::int64_t* value,
                         int depth) -> const std::int64_t* {
    if (depth < 2) return value + 1 + (depth == 1 ? *value : 0);
    for (std::int64_t items = *value++; items > 0; --items) value = self(self, value, depth - 1);
    return value;
  };
  const std::int64_t* end = words;
  for (const rules::Declaration& name : rules.coordinates) end = end_of(end_of, end, name.depth());
  return static_cast<std::size_t>(end - words);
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
    : rules_(rules),
      expressions_(std::move(expressions)),
      machine_(compile_values(rules, expressions_, budget), {}, budget),
      evaluator_(rules, budget) {}

const std::int64_t* ValueKernel::evaluate(const std::int64_t* position) {
  const Position exact = to_position(position, packed_size(position, rules_));
  values_.clear();
  for (const Expr& expr : expressions_)
    values_.push_back(require_word(evaluator_.value(expr, exact)));
  return values_.data();
}

MoveKernel::MoveKernel(const rules::Rules& rules, Budget& budget, const std::optional<Skip>& skip)
    : rules_(rules),
      machine_(MoveCompiler(rules, skip, budget).run(), {skip ? skip->cells : nullptr, nullptr},
               budget),
      gain_(machine_.memory() + room_for_parts(rules)),
      evaluator_(rules, budget) {
  evaluator_.cancel_pairs();
}

MoveKernel::Scan MoveKernel::evaluate(const std::int64_t* position, Visitor visit) {
  const Position exact = to_position(position, packed_size(position, rules_));
  if (const auto outcome = evaluator_.ending(exact)) {
    *gain_ = require_word(evaluator_.final_score());
    return {*outcome};
  }
  Scan scan{rules_.misere ? Outcome::win : Outcome::unknown};
  std::vector<std::int64_t> words;
  evaluator_.for_each_move(exact, [&](const Parts& parts) {
    words.clear();
    for (const Position& part : parts) {
      std::transform(part.begin(), part.end(), std::back_inserter(words), require_word);
    }
    *gain_ = require_word(evaluator_.gain());
    const Next next = visit(words.data(), std::ssize(parts));
    scan = {.was_stopped = next == Next::stop};
    return next;
  });
  return scan;
}

}  // namespace whowins::kernel
