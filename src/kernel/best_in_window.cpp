// Tested through the table engine, in tests/search/list_games_test.cpp.
#include "kernel/best_in_window.hpp"

#include <bit>

namespace whowins::kernel {
namespace {

constexpr Operand number_zero{true, 0};
constexpr Operand number_one{true, 1};

}  // namespace

BestInWindow::BestInWindow(Compiler& out, const shape::Slide& slide,
                           std::optional<std::int64_t> longest)
    : out_(out),
      slide_(slide),
      fixed_start_(!longest),
      room_(std::bit_ceil(static_cast<std::uint32_t>(longest.value_or(1)))) {}

Operand BestInWindow::write(Operand row, Weigh weigh, Label no_move) {
  for (const rules::Expr& guard : slide_.guards) out_.jump_if(guard, false, no_move);
  const std::vector<rules::Clause>& clauses = slide_.move.clauses;
  const Operand first = out_.value(clauses[0].expr->operands[0]);
  const Operand end = out_.compute(Code::add, out_.value(clauses[0].expr->operands[1]), number_one);
  out_.branch(first, Test::greater_equal, end, no_move);
  resume(row, first, end);
  out_.store(kept_row_, number_zero);
  if (!fixed_start_) drop_before(first);
  out_.repeat(unseen_, end, [&](Operand choice, Label next) {
    out_.bind(clauses[0].slot, {.first = choice});
    for (const rules::Clause& test : std::span(clauses).subspan(1))
      out_.jump_if(test.expr, false, next);
    add(choice, weigh(next), next);
  });
  out_.store(kept_first_, first);
  out_.store(kept_end_, end);
  out_.store(kept_head_, head_);
  out_.store(kept_tail_, tail_);
  out_.store(kept_row_, row);
  out_.branch(head_, Test::equal, tail_, no_move);
  return out_.compute(Code::add, entry(worths_, head_), out_.value(slide_.own_gain));
}

void BestInWindow::resume(Operand row, Operand first, Operand end) {
  const Label anew = out_.new_label();
  const Label ready = out_.new_label();
  unseen_ = load(kept_end_);
  head_ = load(kept_head_);
  tail_ = load(kept_tail_);
  out_.branch(row, Test::not_equal, load(kept_row_), anew);
  out_.branch(first, Test::less, load(kept_first_), anew);
  out_.branch(end, Test::less, unseen_, anew);
  out_.emit({Code::max, unseen_, unseen_, first});
  out_.aside(anew, [&] {
    out_.assign(unseen_, first);
    out_.assign(head_, tail_);
    out_.jump(ready);
  });
  out_.place(ready);
}

void BestInWindow::drop_before(Operand first) {
  const Label again = out_.new_label();
  const Label done = out_.new_label();
  out_.place(again);
  out_.branch(head_, Test::equal, tail_, done);
  out_.branch(entry(choices_, head_), Test::greater_equal, first, done);
  out_.emit({Code::add_scaled, head_, number_one, number_one});
  out_.jump(again);
  out_.place(done);
}

void BestInWindow::add(Operand choice, Operand worth, Label done) {
  const Label again = out_.new_label();
  const Label joins = out_.new_label();
  out_.place(again);
  out_.branch(head_, Test::equal, tail_, joins);
  const Operand last = out_.compute(Code::wrapping_subtract, tail_, number_one);
  out_.branch(entry(worths_, last), Test::greater, worth, fixed_start_ ? done : joins);
  out_.assign(tail_, last);
  out_.jump(again);
  out_.place(joins);
  const Operand place = out_.compute(Code::bit_and, tail_, Compiler::constant(room_ - 1));
  out_.emit({Code::store_at, choice, place, Compiler::constant(choices_)});
  out_.emit({Code::store_at, worth, place, Compiler::constant(worths_)});
  out_.emit({Code::add_scaled, tail_, number_one, number_one});
}

Operand BestInWindow::entry(std::int64_t column, Operand count) {
  return out_.compute(Code::load, out_.compute(Code::bit_and, count, Compiler::constant(room_ - 1)),
                      Compiler::constant(column));
}

Operand BestInWindow::load(std::int64_t address) {
  return out_.compute(Code::load, number_zero, Compiler::constant(address));
}

}  // namespace whowins::kernel
