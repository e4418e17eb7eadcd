#include <vector>

#include "core/text.hpp"
#include "proof/automaton_proof.hpp"
#include "proof/linear_proof.hpp"
#include "proof/period_proof.hpp"
#include "proof/proof.hpp"

namespace whowins::proof {
namespace {

struct Method {
  std::string_view name;
  std::unique_ptr<Proof> (*read)(const SharedSubject&, Value, const Json&, Budget&);
};

const std::vector<Method>& methods() {
  static const std::vector<Method> table{
      {"linear", read_linear_proof},
      {"automaton", read_automaton_proof},
      {"period", read_period_proof},
  };
  return table;
}

}  // namespace

std::unique_ptr<Proof> read_proof(std::string_view method, const SharedSubject& subject,
                                  Value value, const Json& body, Budget& budget) {
  for (const Method& known : methods()) {
    if (known.name == method) return known.read(subject, value, body, budget);
  }
  throw Rejected("there is no method of proof called " + quote(method));
}

}  // namespace whowins::proof
