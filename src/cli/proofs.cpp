#include "cli/proofs.hpp"

#include <fmt/format.h>

#include "cli/limits.hpp"
#include "rules/catalogue.hpp"
#include "rules/print.hpp"
#include "solve/explain.hpp"
#include "solve/words.hpp"

namespace whowins::cli {

discover::SharedStudy load_subject(const std::string& game, const std::vector<std::string>& words,
                                   Budget& budget) {
  const rules::Rules rules = rules::load_rules(game, budget);
  const rules::Arguments arguments = solve::parse_arguments(rules, words, budget);
  auto subject = std::make_shared<discover::Study>(rules, arguments, budget);
  print_warnings(solve::warnings_for(rules, arguments, budget));
  for (const rules::Declaration& symbolic : subject->rules().parameters) {
    if (!symbolic.default_value) continue;
    const std::string value = rules::to_text(symbolic.default_value, subject->rules());
    const std::string remedy = rules::is_number(symbolic.default_value)
                                   ? fmt::format("write {}={} to use it", symbolic.name, value)
                                   : fmt::format("give it a value to use {}", value);
    print_warnings({fmt::format("whowins: note: {} stays symbolic in spite of its default; {}",
                                symbolic.name, remedy)});
  }
  return subject;
}

std::string scope_of(const check::Subject& subject) {
  std::string text = "every position";
  const std::vector<rules::Declaration>& symbolic = subject.rules().parameters;
  for (std::size_t i = 0; i < symbolic.size(); ++i) {
    text += (i == 0 ? " and all " : ", ") + symbolic[i].name;
  }
  constexpr std::size_t most_shown = 12;
  std::string given;
  for (const auto& [name, values] : subject.arguments()) {
    given += " " + name + "=";
    for (std::size_t i = 0; i < values.size() && i < most_shown; ++i) {
      given += (i > 0 ? "," : "") + rules::shortened(values[i]);
    }
    if (values.size() > most_shown) given += ",...";
  }
  return given.empty() ? text : text + ", with" + given;
}

}  // namespace whowins::cli
