#include "discover/verify.hpp"

#include "core/error.hpp"
#include "discover/sample_table.hpp"
#include "discover/witnesses.hpp"
#include "proof/audit.hpp"

namespace whowins::discover {
namespace {

/// A solution can follow from its own moves and still be false, by calling endless play a win.
void compare_with_search(const proof::CertificateFile& file, Budget& budget) {
  const Study study(*file.subject);
  const check::Value value = file.certificate.value();
  const proof::Labels labels(*file.subject, file.certificate, budget);
  const SampleTable table = tabulate_what_fits(study, value, nearest_corner(study), 0, budget);
  for (std::size_t cell = 0; cell < table.labels.size(); ++cell) {
    const check::State state = table.state_of(cell);
    if (table.labels[cell] >= 0 &&
        table.labels[cell] != label_of(labels.at(state, budget), value)) {
      throw check::Rejected("a search gives another result at " + study.describe(state), state);
    }
  }
}

}  // namespace

std::unique_ptr<proof::Proof> certify(check::Solution solution, const SharedStudy& study,
                                      Budget& budget, check::Precision precision) {
  std::unique_ptr<proof::Proof> found;
  proof::rejecting_bad_input([&] {
    const check::Certificate certificate =
        with_witnesses(std::move(solution), *study, budget, precision);
    found = proof::certify(study, proof::as_saved(*study, certificate, budget), budget);
  });
  return found;
}

proof::CertificateFile open_certificate(std::string_view text, const std::string& source,
                                        const rules::Rules& rules, Budget& budget) {
  proof::CertificateFile file = proof::read_certificate(text, source, rules, budget);
  if (file.has_witnesses) return file;
  proof::rejecting_bad_input([&] {
    Study study(*file.subject);
    file.certificate = with_witnesses(std::move(file.certificate.solution), study, budget);
  });
  return file;
}

std::unique_ptr<proof::Proof> verify(const proof::CertificateFile& file, Budget& budget) {
  std::unique_ptr<proof::Proof> found;
  proof::rejecting_bad_input([&] {
    try {
      found = proof::certify(file.subject, file.certificate, budget);
    } catch (const check::BadWitness& missing) {
      if (file.has_witnesses) throw;
      proof::audit(*file.subject, file.certificate, nullptr, budget);
      compare_with_search(file, budget);
      throw over_limit(
          "this certificate of version 1 is neither verified nor rejected: {}; prove the game "
          "again",
          missing.what());
    }
  });
  return found;
}

}  // namespace whowins::discover
