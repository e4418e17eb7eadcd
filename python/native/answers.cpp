// A Python object for each of a million answers would cost more than solving them, so they are
// handed over in columns that share their strings. Tested in python/tests/test_solving.py.
#include "answers.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <utility>

#include "values.hpp"

namespace whowins::python {
namespace {

class AnswerWriter {
 public:
  static constexpr std::size_t field_count = 11;

  explicit AnswerWriter(const Game& game) : unpack_(game) {}

  std::array<nb::object, field_count> fields_of(const Answer& answer) {
    return {outcomes_.at(static_cast<std::size_t>(answer.outcome)),
            shared(answer.winner),
            answer.move ? unpack_.position(*answer.move) : nb::none(),
            answer.turns ? to_python(*answer.turns) : nb::none(),
            answer.grundy ? to_python(*answer.grundy) : nb::none(),
            answer.score ? to_python(*answer.score) : nb::none(),
            answer.moves ? unpack_.positions(*answer.moves) : nb::none(),
            tuple_of(answer.unknown),
            shared(answer.shortfall),
            shared(answer.engine),
            tuple_of(answer.log)};
  }

  nb::list columns_of(std::span<const Answer> answers) {
    std::array<nb::list, field_count> columns;
    for (const Answer& answer : answers) {
      const auto fields = fields_of(answer);
      for (std::size_t i = 0; i < field_count; ++i) columns.at(i).append(fields.at(i));
    }
    nb::list all;
    for (const nb::list& column : columns) all.append(column);
    return all;
  }

 private:
  nb::object shared(const std::string& text) {
    if (text.empty()) return nothing_;
    nb::object& known = texts_[text];
    if (!known) known = to_python(text);
    return known;
  }

  nb::object tuple_of(const std::vector<std::string>& texts) {
    if (texts.empty()) return no_texts_;
    nb::list items;
    for (const std::string& text : texts) items.append(shared(text));
    return nb::tuple(items);
  }

  Unpacker unpack_;
  nb::object nothing_ = nb::str("");
  nb::object no_texts_ = nb::make_tuple();
  std::unordered_map<std::string, nb::object> texts_;
  std::array<nb::object, 4> outcomes_{
      shared(to_string(Outcome::unknown)), shared(to_string(Outcome::win)),
      shared(to_string(Outcome::lose)), shared(to_string(Outcome::draw))};
};

/// An int, or a tuple or a list of them, that is one whole position.
std::optional<Coordinates> plain_position(nb::handle row, std::size_t size) {
  PyObject* only = row.ptr();
  const std::span<PyObject*> items =
      PyTuple_CheckExact(only) || PyList_CheckExact(only)
          ? std::span(PySequence_Fast_ITEMS(only), PySequence_Fast_GET_SIZE(only))
          : std::span(&only, 1);
  if (items.size() != size) return std::nullopt;
  Coordinates position;
  position.reserve(size);
  for (PyObject* item : items) {
    if (!PyLong_CheckExact(item)) return std::nullopt;
    position.push_back(integer_from(item));
  }
  return position;
}

}  // namespace

nb::tuple to_python(const Answer& answer, const Game& game) {
  nb::list fields;
  for (const nb::object& field : AnswerWriter(game).fields_of(answer)) fields.append(field);
  return nb::tuple(fields);
}

std::vector<Query> queries_from(nb::handle rows, const Game& game, int player,
                                nb::handle read_row) {
  const std::vector<Game::Declaration> names = game.coordinates();
  const bool has_lists = std::ranges::any_of(names, &Game::Declaration::is_list);
  std::vector<Query> queries;
  queries.reserve(nb::len_hint(rows));
  for (const nb::handle row : rows) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (auto position = has_lists ? std::nullopt : plain_position(row, names.size())) {
      queries.emplace_back().position.push_back(std::move(*position));
      queries.back().player = player;
    } else {
      queries.push_back(query_from(read_row(row, queries.size() + 1)));
    }
    queries.back().line = queries.size();
  }
  return queries;
}

void solve_in_columns(Solver& solver, const Batch& batch, const Wanted& wanted, Call& call,
                      nb::handle take, std::size_t at_once) {
  AnswerWriter writer(solver.game());
  std::vector<Answer> waiting(std::min(at_once, batch.size()));
  std::size_t count = 0;
  const auto hand_over = [&] {
    take(writer.columns_of(std::span(waiting).first(std::exchange(count, 0))));
  };
  call.wait_for([&] {
    solver.solve_each(batch, wanted, [&](const Query&, const Answer& answer) {
      waiting.at(count++) = answer;
      if (count == waiting.size()) call.on_caller(hand_over);
    });
  });
  if (count > 0) hand_over();
}

}  // namespace whowins::python
