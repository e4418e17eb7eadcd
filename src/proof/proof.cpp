#include "proof/proof.hpp"

#include "proof/answers.hpp"
#include "proof/audit.hpp"

namespace whowins::proof {

std::unique_ptr<Proof> certify(const check::SharedSubject& subject, check::Certificate certificate,
                               Budget& budget) {
  const auto answers =
      std::visit([]<typename Solution>(const Solution&) { return &answers_from<Solution>; },
                 certificate.solution);
  std::unique_ptr<Proof> proof = answers({subject, std::move(certificate), budget}, budget);
  audit(*subject, proof->checked().certificate(), proof.get(), budget);
  return proof;
}

}  // namespace whowins::proof
