// Rules, and what can be read with them.
#include "bindings.hpp"

namespace whowins::python {
namespace {

nb::list to_tuples(const std::vector<Game::Declaration>& declarations) {
  nb::list all;
  for (const Game::Declaration& one : declarations) {
    all.append(nb::make_tuple(one.name, one.lowest, one.highest, one.default_value, one.depth,
                              one.is_text, one.is_needed, one.lengths, one.alphabet));
  }
  return all;
}

nb::tuple read_batch(const Game& game, nb::handle settings, const std::string& text,
                     const std::string& source, bool is_sum) {
  const Batch batch = within(settings, [&](const Limits& limits) {
    return Batch::parse(game, text, source, {}, is_sum, limits);
  });
  const Unpacker unpack(game);
  nb::list queries;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    const Query query = batch[i];
    queries.append(nb::make_tuple(unpack.position(query.position), query.player,
                                  unpack.parameters(query.parameters)));
  }
  return nb::make_tuple(queries, batch.notes());
}

}  // namespace

void bind_game(nb::module_& module) {
  module.def("catalogue", &Game::catalogue);
  module.def("load", [](nb::handle settings, const std::string& game) {
    return within(settings, [&](const Limits& limits) { return Game::load_within(limits, game); });
  });
  module.def("parse", [](nb::handle settings, const std::string& text, const std::string& name) {
    return within(settings,
                  [&](const Limits& limits) { return Game::parse_within(limits, text, name); });
  });
  nb::class_<Game>(module, "Game")
      .def("name", &Game::name)
      .def("text", &Game::text)
      .def("players", &Game::players)
      .def("depends_on_player", &Game::depends_on_player)
      .def("has_splits", &Game::has_splits)
      .def("has_scores", &Game::has_scores)
      .def("has_start", &Game::has_start)
      .def("is_problem", &Game::is_problem)
      .def("why_no_grundy", &Game::why_no_grundy)
      .def("why_no_sums", &Game::why_no_sums)
      .def("values", [](const Game& game) { return Unpacker(game).parameters(game.values()); })
      .def("parameters", [](const Game& game) { return to_tuples(game.parameters()); })
      .def("coordinates", [](const Game& game) { return to_tuples(game.coordinates()); })
      .def("given",
           [](Game game, nb::handle values) { return game.set_all(parameters_from(values)); })
      .def("symbolic_parameters",
           [](const Game& game, nb::handle settings) {
             return to_tuples(within(
                 settings, [&](const Limits& limits) { return game.symbolic_parameters(limits); }));
           })
      .def("rules_as_read",
           [](const Game& game, nb::handle settings) {
             return within(settings,
                           [&](const Limits& limits) { return game.rules_as_read(limits); });
           })
      .def("warnings",
           [](const Game& game, nb::handle settings) {
             return within(settings,
                           [&](const Limits& limits) { return game.warnings_within(limits); });
           })
      .def("start",
           [](const Game& game, nb::handle settings) {
             const Query query = within(settings, [&](const Limits& limits) {
               return Query::parse(game, {}, false, limits);
             });
             return Unpacker(game).position(query.position);
           })
      .def("to_text", [](const Game& game,
                         nb::handle query) { return game.to_text(query_from(query).position); })
      .def("read_batch", &read_batch)
      .def("ranges", [](const Game& game, nb::handle settings, const Words& words) {
        return within(settings,
                      [&](const Limits& limits) { return Ranges::parse(game, words, limits); });
      });
  nb::class_<Ranges>(module, "Ranges").def("title", &Ranges::title).def("axes", [](Ranges& ranges) {
    nb::list axes;
    for (const auto& [name, first, last] : ranges.axes()) {
      axes.append(nb::make_tuple(name, first, last));
    }
    return axes;
  });
}

}  // namespace whowins::python
