// Tested in tests/proof/certificate_test.cpp.

#include "proof/solution_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <set>
#include <sstream>

#include "core/text.hpp"
#include "proof/members.hpp"
#include "rules/parser.hpp"
#include "rules/print.hpp"

namespace whowins::proof {
namespace {

using automata::Alphabet;
using automata::Automaton;
using check::AutomaticSolution;
using check::LinearSolution;
using check::PeriodicTable;
using check::Reading;
using check::Rejected;
using check::Subject;
using check::Value;

/// What the reader of each method is given.
struct Stored {
  Value value;
  const Json& body;
  bool has_witnesses;
  Subject& subject;
  Budget& budget;
};

/// Whether it names the least end of a range.
bool read_end(const Json& end) {
  if (end != "least" && end != "greatest") throw Rejected(quote(end.dump()) + " is not an end");
  return end == "least";
}

Outcome read_outcome(const Json& name) {
  for (const Outcome outcome : {Outcome::win, Outcome::lose, Outcome::draw}) {
    if (name == to_string(outcome)) return outcome;
  }
  throw Rejected(quote(name.dump()) + " is not an outcome");
}

Json body_of(const LinearSolution& solution, const Subject& /*subject*/) {
  Json body = Json::object();
  if (solution.value() == Value::grundy) {
    body["grundy"] = solution.grundy;
  } else {
    body["cases"] = Json::array();
    for (const LinearSolution::Case& one : solution.cases) {
      Json entry{{"outcome", to_string(one.outcome)}};
      if (one.turns) entry["turns"] = *one.turns;
      entry["where"] = one.where;
      body["cases"].push_back(std::move(entry));
    }
    if (solution.otherwise != Outcome::unknown) body["otherwise"] = to_string(solution.otherwise);
    if (!solution.rank.empty()) body["rank"] = solution.rank;
  }
  if (!solution.modulus.empty()) body["modulus"] = solution.modulus;
  for (const auto& [name, direction] : solution.directions) {
    body["from"][name] = direction < 0 ? "least" : "greatest";
  }
  return body;
}

check::Solution read_linear(const Stored& stored) {
  constexpr int most_turns = 1000;
  const Json& body = stored.body;
  LinearSolution solution;
  if (stored.has_witnesses && body.contains("modulus")) {
    solution.modulus = body.at("modulus").get<std::string>();
    for (const auto& [name, end] : body.at("from").get_ref<const Json::object_t&>()) {
      solution.directions[name] = read_end(end) ? -1 : 1;
    }
  }
  if (stored.value == Value::grundy) {
    solution.grundy = body.at("grundy").get<std::string>();
    return solution;
  }
  for (const Json& entry : body.at("cases").get_ref<const Json::array_t&>()) {
    LinearSolution::Case& one = solution.cases.emplace_back();
    std::set<std::string_view> seen;
    for (const Json& alternative : entry.at("where").get_ref<const Json::array_t&>()) {
      const auto& text = alternative.get_ref<const std::string&>();
      if (seen.insert(text).second) one.where.push_back(text);
    }
    one.outcome = read_outcome(entry.at("outcome"));
    if (one.where.empty()) throw Rejected("a case has no condition");
    if (entry.contains("turns")) one.turns = read_count(entry["turns"], "turns", 0, most_turns);
  }
  solution.otherwise =
      body.contains("otherwise") ? read_outcome(body["otherwise"]) : Outcome::unknown;
  solution.rank = body.value("rank", "");
  return solution;
}

/// By `Reading::Kind`.
constexpr std::array<std::string_view, 8> kind_names{
    "formula",       "nim-sum",      "misere-nim-sum",    "beatty-pair",
    "smallest-part", "shifted-pair", "tribonacci-triple", "sorted"};

/// A list of states. Each maps its targets to their letters, and a letter left out rejects.
Json states_to_json(const Automaton& a) {
  Json states = Json::array();
  for (automata::State state = 0; state < a.states(); ++state) {
    Json edges = Json::object();
    for (const auto& [target, letters] : labelled_edges(a, state)) {
      edges[std::to_string(target)] = letters;
    }
    states.push_back({{"accepts", a.accepts(state)}, {"to", std::move(edges)}});
  }
  return states;
}

automata::Letter read_letter(const std::string& word, const Alphabet& alphabet) {
  const std::string_view digits =
      std::string_view("0123456789abcdef").substr(0, alphabet.numeration().digits());
  if (word.size() != alphabet.variables().size() ||
      word.find_first_not_of(digits) != std::string::npos) {
    throw Rejected(quote(word) + " is not a letter of this automaton");
  }
  automata::Letter letter = 0;
  for (std::size_t i = 0; i < word.size(); ++i) {
    letter += digits.find(word[i]) * alphabet.weight(alphabet.variables()[i]);
  }
  return letter;
}

Automaton read_states(const Json& states, const Alphabet& alphabet, Budget& budget) {
  if (!states.is_array() || states.size() * alphabet.size() > Automaton::max_transitions) {
    throw Rejected("an automaton is a list of states, and not too long a one");
  }
  std::map<std::string, automata::State> numbers;
  for (automata::State state = 0; state < states.size(); ++state) {
    numbers[std::to_string(state)] = state;
  }
  const Reservation memory(budget, "the certificate's automaton",
                           4.0 * double(states.size() * alphabet.size()));
  std::vector<automata::State> next(states.size() * alphabet.size(), Automaton::no_state);
  std::vector<bool> accepting;
  for (const Json& state : states) {
    for (const auto& [target, letters] : state.at("to").items()) {
      if (!numbers.contains(target)) throw Rejected("an automaton has no state " + quote(target));
      std::istringstream words(letters.get<std::string>());
      for (std::string word; words >> word;) {
        budget.tick(40);
        auto& edge = next[accepting.size() * alphabet.size() + read_letter(word, alphabet)];
        if (edge != Automaton::no_state) throw Rejected("a state has two edges for " + quote(word));
        edge = numbers.at(target);
      }
    }
    accepting.push_back(state.at("accepts").get<bool>());
  }
  return from_table(alphabet, next, accepting, budget);
}

Reading read_reading(const Json& json, Subject& subject, Budget& budget) {
  const auto name = json.at("kind").get<std::string>();
  const auto kind = std::find(kind_names.begin(), kind_names.end(), name);
  if (kind == kind_names.end()) throw Rejected("there is no kind of statement " + quote(name));
  Reading reading{static_cast<Reading::Kind>(kind - kind_names.begin()), {}};
  const LinearSolution texts{.cases = {{json.at("terms").get<check::Alternatives>()}}};
  if (texts.cases[0].where.empty()) throw Rejected("the statement has no terms");
  reading.terms = check::Formulas(subject, texts, budget).labelling();
  return reading;
}

Json body_of(const AutomaticSolution& solution, const Subject& subject) {
  const automata::Numeration& numeration = solution.main().numeration();
  Json body{{"recurrence", {numeration.a(), numeration.b()}},
            {"origin", integers_to_json(solution.origin)}};
  if (numeration.order() > 2) body["recurrence"].push_back(numeration.c());
  if (const std::optional<Reading>& reading = solution.reading) {
    Json terms = Json::array();
    for (const auto& term : reading->terms) terms.push_back(to_text(term, subject.rules()));
    body["reading"] = {{"kind", kind_names.at(static_cast<std::size_t>(reading->kind))},
                       {"terms", std::move(terms)}};
  }
  if (solution.grundy) {
    body["grundy"] = states_to_json(*solution.grundy);
  } else {
    body["lose"] = states_to_json(*solution.lost);
    body["draw"] = states_to_json(*solution.drawn);
  }
  return body;
}

check::Solution read_automaton(const Stored& stored) {
  const Json& body = stored.body;
  const Json& factors = body.at("recurrence");
  const auto factor = [&](std::size_t i) {
    return i < factors.size() ? factors.at(i).get<std::int64_t>() : 0;
  };
  const bool is_listed = factors.is_array() && (factors.size() == 2 || factors.size() == 3) &&
                         std::ranges::all_of(factors, &Json::is_number_integer);
  const auto numeration =
      is_listed ? automata::Numeration::with_recurrence(factor(0), factor(1), factor(2))
                : std::nullopt;
  if (!numeration) throw Rejected("that is not the recurrence of a known numeration");
  const bool is_grundy = stored.value == Value::grundy;
  std::vector<automata::Variable> variables(stored.subject.names().size() + (is_grundy ? 1 : 0));
  std::iota(variables.begin(), variables.end(), 0);
  const Alphabet alphabet(*numeration, variables);
  AutomaticSolution solution;
  if (is_grundy) {
    solution.grundy = read_states(body.at("grundy"), alphabet, stored.budget);
  } else {
    solution.lost = read_states(body.at("lose"), alphabet, stored.budget);
    solution.drawn = read_states(body.at("draw"), alphabet, stored.budget);
  }
  if (stored.has_witnesses) solution.origin = read_integers(body.at("origin"));
  if (body.contains("reading"))
    solution.reading = read_reading(body["reading"], stored.subject, stored.budget);
  return solution;
}

/// How a certificate writes the labels that are not Grundy values.
constexpr std::array<std::pair<std::string_view, PeriodicTable::Label>, 4> label_letters{
    {{"-", PeriodicTable::outside},
     {"W", static_cast<PeriodicTable::Label>(Outcome::win)},
     {"L", static_cast<PeriodicTable::Label>(Outcome::lose)},
     {"D", static_cast<PeriodicTable::Label>(Outcome::draw)}}};

std::string label_word(PeriodicTable::Label label, Value value) {
  for (const auto& [letter, meaning] : label_letters) {
    if (label == meaning && (value == Value::outcome || label < 0)) return std::string(letter);
  }
  return std::to_string(label);
}

PeriodicTable::Label read_label(const std::string& word, Value value) {
  for (const auto& [letter, meaning] : label_letters) {
    if (word == letter && (value == Value::outcome || meaning < 0)) return meaning;
  }
  PeriodicTable::Label number = -1;
  const char* const end = word.data() + word.size();
  if (value == Value::outcome || std::from_chars(word.data(), end, number).ptr != end ||
      number < 0 || number > PeriodicTable::most_grundy) {
    throw Rejected(quote(word) + " is not a value that this table can hold");
  }
  return number;
}

Json body_of(const PeriodicTable& table, const Subject& subject) {
  std::string values;
  for (const PeriodicTable::Label label : table.labels) {
    if (!values.empty()) values += ' ';
    values += label_word(label, table.value());
  }
  Json body{{"heap", subject.names()[table.strip.heap]},
            {"from", table.strip.direction > 0 ? "least" : "greatest"},
            {"corner", integers_to_json(table.strip.corner)},
            {"sizes", table.strip.sizes},
            {"start", table.start},
            {"period", table.period},
            {"checked_rows", table.checked_rows}};
  if (table.rare_mask != 0) body["rare_mask"] = table.rare_mask;
  body["values"] = std::move(values);
  return body;
}

check::Solution read_period(const Stored& stored) {
  constexpr std::int64_t most = PeriodicTable::most_cells;
  const Json& body = stored.body;
  const std::vector<std::string> names = stored.subject.names();
  const auto name = body.at("heap").get<std::string>();
  const std::size_t heap = std::ranges::find(names, name) - names.begin();
  if (heap == names.size()) throw Rejected(quote(name) + " is not a coordinate");
  PeriodicTable table{stored.value,
                      {heap, read_end(body.at("from")) ? 1 : -1},
                      read_count(body.at("start"), "start", 0, most),
                      read_count(body.at("period"), "period", 1, most)};
  if (stored.has_witnesses) {
    table.strip.corner = read_integers(body.at("corner"));
    for (const Json& size : body.at("sizes").get_ref<const Json::array_t&>()) {
      table.strip.sizes.push_back(read_count(size, "sizes", 1, check::Strip::most_phases));
    }
    table.checked_rows = read_count(body.at("checked_rows"), "checked rows", 0, 4 * most);
  }
  if (body.contains("rare_mask")) {
    table.rare_mask = read_count(body["rare_mask"], "rare mask", 0, most);
  }
  const auto& values = body.at("values").get_ref<const std::string&>();
  const Reservation memory(stored.budget, "the certificate's table", 5.0 * double(values.size()));
  std::istringstream words(values);
  for (std::string word; words >> word; stored.budget.tick(20)) {
    table.labels.push_back(read_label(word, stored.value));
  }
  return table;
}

}  // namespace

Json to_json(const check::Solution& solution, const Subject& subject) {
  return std::visit([&](const auto& own) { return body_of(own, subject); }, solution);
}

check::Solution read_solution(const std::string& method, Value value, const Json& body,
                              bool has_witnesses, Subject& subject, Budget& budget) {
  const Stored stored{value, body, has_witnesses, subject, budget};
  if (method == LinearSolution::method) return read_linear(stored);
  if (method == AutomaticSolution::method) return read_automaton(stored);
  if (method == PeriodicTable::method) return read_period(stored);
  throw Rejected("there is no method of proof called " + quote(method));
}

std::int64_t read_count(const Json& number, const char* name, std::int64_t least,
                        std::int64_t most) {
  if (!number.is_number_unsigned() ||
      number.get<std::uint64_t>() > static_cast<std::uint64_t>(most) ||
      number.get<std::int64_t>() < least) {
    throw Rejected(fmt::format("the {} must be a whole number from {} to {}", name, least, most));
  }
  return number.get<std::int64_t>();
}

Json integers_to_json(const std::vector<Integer>& values) {
  Json list = Json::array();
  for (const Integer& value : values) list.push_back(value.to_string());
  return list;
}

std::vector<Integer> read_integers(const Json& list) {
  std::vector<Integer> values;
  for (const Json& item : list.get_ref<const Json::array_t&>()) {
    const auto& text = item.get_ref<const std::string&>();
    const std::size_t sign = text.starts_with('-') ? 1 : 0;
    if (text.size() == sign || text.size() > rules::max_rules_bytes ||
        text.find_first_not_of("0123456789", sign) != std::string::npos) {
      throw Rejected(quote(text) + " is not a whole number");
    }
    values.emplace_back(mpz_class(text, 10));
  }
  return values;
}

}  // namespace whowins::proof
