// Each request names its rules, so the page may replace a worker at any time. The solver for the
// last rules is kept, with its tables and proofs.
#include <map>
#include <optional>

#include "page.hpp"

namespace page {
namespace {

using namespace whowins;
using Words = std::vector<std::string>;

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Limits limits_of(const Json& request) {
  Limits limits;
  if (request.contains("seconds")) limits.seconds = request.at("seconds");
  limits.memory_bytes = request.at("memory");
  limits.progress = [](std::uint64_t done, std::uint64_t total) {
    send_progress(dump({{"done", done}, {"total", total}}));
  };
  limits.notice = [](const std::string& text) { send_progress(dump({{"notice", text}})); };
  return limits;
}

std::optional<Solver> kept_solver;

Solver& solver_for(const Json& request) {
  static Json kept_for;
  const Json wanted{request.at("rules"), request.value("fixed", Words()),
                    request.value("onlySearch", false)};
  const Limits limits = limits_of(request);
  if (!kept_solver || wanted != kept_for) {
    kept_solver.reset();
    Game game = Game::parse_within(limits, wanted[0].get<std::string>(), "rules");
    game.set_all(game.read_parameters(wanted[1], limits));
    kept_solver.emplace(game, SolverOptions{wanted[2] ? Engine::search : Engine::automatic});
    kept_for = wanted;
  }
  kept_solver->set_limits(limits);
  return *kept_solver;
}

Query query_of(const Solver& solver, const Json& request) {
  return Query::parse(solver.game(), request.at("words"), false, solver.limits());
}

Json position_json(const Solver& solver, const Sum& position) {
  const Game& game = solver.game();
  return {{"text", game.to_text(position)}, {"parts", Json::parse(game.to_json(position))}};
}

Json answer_json(const Solver& solver, const Query& query, const Answer& answer) {
  Json json{{"position", position_json(solver, query.position)},
            {"outcome", to_string(answer.outcome)},
            {"winner", answer.winner},
            {"unknown", answer.unknown},
            {"shortfall", answer.shortfall}};
  if (answer.move) json["move"] = position_json(solver, *answer.move);
  if (answer.turns) json["turns"] = answer.turns->get_str();
  if (answer.grundy) json["grundy"] = answer.grundy->get_str();
  if (answer.score) json["score"] = answer.score->get_str();
  return json;
}

Json solve(Solver& solver, const Json& request) {
  const Query query = query_of(solver, request);
  const std::string also = request.value("also", "");
  const Wanted wanted{.turns = also == "turns", .grundy = also == "grundy"};
  return answer_json(solver, query, solver.solve(query, wanted));
}

Json advise(Solver& solver, const Json& request) {
  const Query query = query_of(solver, request);
  return answer_json(solver, query, solver.advise(query));
}

Json turn(Solver& solver, const Json& request) {
  // A split may leave no part, and no words name that.
  const Query query = request.value("isEmpty", false) ? Query{} : query_of(solver, request);
  const Solver::Moves moves = solver.legal_moves(query, request.at("each"));
  Json json{{"position", position_json(solver, query.position)},
            {"moves", Json::array()},
            {"areAll", moves.are_all}};
  for (const Sum& move : moves.first) json["moves"].push_back(position_json(solver, move));
  if (const auto end = solver.ending(query)) {
    json["ending"] = {{"outcome", to_string(end->outcome)},
                      {"condition", end->condition},
                      {"score", end->score.get_str()}};
  }
  return json;
}

Json read_move(Solver& solver, const Json& request) {
  const std::string text = request.at("text");
  return position_json(solver, solver.read_move(query_of(solver, request), text));
}

Json gain(Solver& solver, const Json& request) {
  const Query query = query_of(solver, request);
  return solver.gain(query, solver.read_move(query, request.at("text").get<std::string>()))
      .get_str();
}

Json judge(Solver& solver, const Json& request) {
  return solver.judge(request.at("input").get<std::string>());
}

Json export_problem(Solver& solver, const Json& request) {
  return solver.export_problem({.small = request.at("small")});
}

Json prove(Solver& solver, const Json& request) {
  const Json claim = request.value("claim", Json::object());
  const auto part = [&](const char* key) -> std::optional<std::string> {
    if (!claim.contains(key)) return std::nullopt;
    return claim.at(key).get<std::string>();
  };
  const Proof proof = claim.empty()
                          ? solver.prove(value_named(request.at("value")))
                          : solver.prove(Claim{part("lose"), part("draw"), part("grundy")});
  Json json{{"status", to_string(proof.status)},
            {"method", proof.method},
            {"statement", proof.statement},
            {"scope", proof.scope},
            {"region", proof.region},
            {"note", proof.note},
            {"counterexample", Json::array()}};
  for (const auto& [name, value] : proof.counterexample) {
    // The page cannot go to a position from only its numbers.
    if (!proof.counterexample_lists.empty()) break;
    json["counterexample"].push_back({{"name", name}, {"value", value.get_str()}});
  }
  if (proof.status == Proof::Status::proved) json["certificate"] = proof.certificate();
  return json;
}

Json catalogue() {
  Json games = Json::array();
  for (const std::string& name : Game::catalogue()) {
    games.push_back({{"name", name}, {"rules", Game::catalogue_text(name)}});
  }
  return games;
}

Json result_of(const Json& request) {
  const std::string job = request.at("job");
  if (job == "catalogue") return catalogue();
  static const std::map<std::string, Json (*)(Solver&, const Json&)> jobs{
      {"describe",
       [](Solver& solver, const Json&) { return describe(solver.game(), solver.limits()); }},
      {"solve", solve},
      {"advise", advise},
      {"turn", turn},
      {"readMove", read_move},
      {"gain", gain},
      {"judge", judge},
      {"exportProblem", export_problem},
      {"extent", extent},
      {"picture", picture},
      {"prove", prove},
      {"export", [](Solver& solver, const Json&) { return Json(solver.export_cpp()); }}};
  return jobs.at(job)(solver_for(request), request);
}

}  // namespace

Value value_named(const std::string& name) {
  if (name == "score") return Value::score;
  return name == "turns" ? Value::turns : name == "grundy" ? Value::grundy : Value::outcome;
}

std::string reply_to(std::string_view request) {
  Json failure;
  try {
    return dump({{"result", result_of(Json::parse(request))}});
  } catch (const Error& error) {
    failure = {{"kind", error.kind() == Error::Kind::bad_input ? "input" : "limit"},
               {"message", error.what()}};
  } catch (const std::bad_alloc&) {
    kept_solver.reset();
    failure = {{"kind", "memory"}, {"message", ""}};
  } catch (const std::exception& error) {
    failure = {{"kind", "crash"}, {"message", error.what()}};
  }
  return dump({{"failure", failure}});
}

}  // namespace page
