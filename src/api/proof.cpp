// Tested in tests/api/ and tests/proof/.
#include <utility>

#include "api/guess.hpp"
#include "api/inside.hpp"
#include "api/list_proof.hpp"
#include "core/error.hpp"
#include "discover/grundy_level.hpp"
#include "discover/hunt.hpp"
#include "discover/numerations.hpp"
#include "discover/verify.hpp"
#include "discover/where_grundy.hpp"
#include "emit/export.hpp"
#include "present/brackets.hpp"
#include "present/dot.hpp"
#include "present/export.hpp"
#include "present/latex.hpp"
#include "present/smt.hpp"
#include "present/statement.hpp"
#include "present/walnut.hpp"
#include "proof/list_file.hpp"
#include "rules/print.hpp"

namespace whowins {
namespace {

static_assert(Proof::max_certificate_bytes == proof::max_certificate_bytes);

std::string scope_of(const check::Subject& subject) {
  return whowins::scope_of("every position", subject.rules().parameters, subject.arguments());
}

Proof::Status status_of(discover::Status status) {
  switch (status) {
    case discover::Status::proved: return Proof::Status::proved;
    case discover::Status::refuted: return Proof::Status::refuted;
    case discover::Status::checked: return Proof::Status::checked;
    default: return Proof::Status::unknown;
  }
}

bool may_prove_lists(const rules::Rules& rules) {
  return rules.has_list_coordinates() && !rules.has_scores();
}

/// Whether any is set. Throws if they do not fit the question or the rules.
bool has_options(const ProofOptions& options, bool is_of_scores, const Inside::State& state,
                 Call& call) {
  if (!options.where_grundy && !options.numeration) return false;
  if (options.where_grundy && *options.where_grundy < 0)
    throw bad_input("--where-grundy needs a number that is not negative");
  if (is_of_scores || !has_plain_subject(state.rules, state.arguments(), call)) {
    throw bad_input("--{} is for outcomes and Grundy values, where the position holds no list",
                    options.where_grundy ? "where-grundy" : "numeration");
  }
  return true;
}

Proof work_out(solve::Solver& solver, discover::Task task, const ProofOptions& options,
               Budget& budget) {
  if (options.numeration) task.numeration = discover::numeration_named(*options.numeration);
  const std::optional<Integer> level(options.where_grundy);
  const discover::Report report =
      level ? discover::prove_where_grundy(task, *level, budget) : solver.prove(task, budget);
  Proof proof;
  proof.status = status_of(report.status);
  proof.method = report.method;
  proof.statement = report.statement;
  if (report.proof) proof.scope = scope_of(*task.subject);
  proof.region = report.region;
  for (std::size_t i = 0; report.counterexample && i < report.counterexample->size(); ++i) {
    proof.counterexample.emplace_back(task.subject->names()[i],
                                      (*report.counterexample)[i].to_mpz());
  }
  proof.note = report.note;
  proof.log = report.log;
  if (report.proof) Inside::attach(proof, {.proof = report.proof, .where_grundy = level});
  return proof;
}

/// Where lost positions are rare, a guess can fit the few that its own search has seen.
bool fails_in_a_large_table(const infer::Guess& guess, discover::Study& study, Budget& budget) {
  const infer::Formula& formula = guess.formula;
  if (!guess.is_checked() || guess.is_of_problem || !guess.promise.empty() ||
      formula.lose.empty() || !formula.draw.empty())
    return false;
  return discover::fails_in_linear_table(study, {.lose = study.parse(formula.lose, "a guess")},
                                         budget);
}

const proof::Proof& proof_in(const Inside::Evidence* evidence) {
  if (evidence != nullptr && evidence->of_lists)
    throw bad_input("a proof over lists has only its certificate");
  if (evidence == nullptr || !evidence->proof) throw bad_input("there is no proof");
  return *evidence->proof;
}

/// Puts a certificate, true or not, to another prover.
auto second_opinion(const Inside::Evidence* evidence, const Limits& limits, auto write) {
  Budget budget = Budget(limits).open_ended();
  if (evidence == nullptr || evidence->proof || evidence->of_lists) {
    const proof::Proof& proof = proof_in(evidence);
    return write(proof.subject(), proof.checked().certificate(), budget);
  }
  if (!evidence->rejected.subject) throw bad_input("the certificate cannot be read");
  return write(*evidence->rejected.subject, evidence->rejected.certificate, budget);
}

}  // namespace

std::string scope_of(std::string positions, const std::vector<rules::Declaration>& symbolic,
                     const rules::Arguments& arguments) {
  std::string text = std::move(positions);
  for (std::size_t i = 0; i < symbolic.size(); ++i) {
    text += (i == 0 ? " and all " : ", ") + symbolic[i].name;
  }
  constexpr std::size_t most_shown = 12;
  std::string given;
  for (const auto& [name, values] : arguments) {
    given += " " + name + "=";
    for (std::size_t i = 0; i < values.size() && i < most_shown; ++i) {
      given += (i > 0 ? "," : "") + shortened(values[i]);
    }
    if (values.size() > most_shown) given += ",...";
  }
  return given.empty() ? text : text + ", with" + given;
}

const char* to_string(Proof::Status status) {
  constexpr std::array names{"proved", "refuted", "checked", "unknown", "rejected"};
  return names.at(static_cast<std::size_t>(status));
}

std::string Proof::certificate() const {
  if (const auto& lists = evidence_ ? evidence_->of_lists : nullptr)
    return proof::write_certificate(lists->reduced(), lists->checked().plain());
  const proof::Proof& proof = proof_in(evidence_.get());
  return proof::write_certificate(proof.subject(), proof.checked().certificate(),
                                  evidence_->where_grundy);
}

std::string Proof::dot() const {
  if (auto text = present::to_dot(proof_in(evidence_.get()).checked())) return std::move(*text);
  throw bad_input("there is no automaton in this proof");
}

std::string Proof::latex() const {
  return present::to_latex(scope, statement, proof_in(evidence_.get()).subject());
}

std::string Proof::smt2(const Limits& limits) const {
  return second_opinion(evidence_.get(), limits, present::to_smt2);
}

const char* const Proof::walnut_commands = present::walnut_commands;

std::map<std::string, std::string> Proof::walnut(const Limits& limits) const {
  return second_opinion(evidence_.get(), limits, present::to_walnut);
}

Proof Solver::prove(Value value) { return prove(value, {}); }
Proof Solver::prove(const Claim& claim) { return prove(claim, {}); }

Proof Solver::prove(Value value, const ProofOptions& options) {
  if (value == Value::turns) throw bad_input("a proof is of outcomes, Grundy values or scores");
  Call call = state_->start();
  const bool is_narrow = has_options(options, value == Value::score, *state_, call);
  if (value != Value::score && may_prove_lists(state_->rules))
    return prove_lists(*state_, value, call);
  const auto guess = [&] { return guess_formula(state_->rules, state_->arguments(), value, call); };
  if (value == Value::score || !has_plain_subject(state_->rules, state_->arguments(), call))
    return as_proof(guess());
  const auto wanted = value == Value::grundy ? check::Value::grundy : check::Value::outcome;
  const discover::SharedStudy study = state_->inner.study(state_->arguments(), call);
  Proof proof = work_out(state_->inner, {study, wanted}, options, call);
  if (is_narrow || proof.status != Proof::Status::unknown) return proof;
  try {
    const infer::Guess found = guess();
    if (fails_in_a_large_table(found, *study, call)) return proof;
    Proof guessed = as_proof(found);
    guessed.log.insert(guessed.log.begin(), proof.log.begin(), proof.log.end());
    if (guessed.note.empty()) guessed.note = proof.note;
    if (guessed.status == Proof::Status::checked) return guessed;
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::interrupted) throw;
  }
  return proof;
}

Proof Solver::prove(const Claim& claim, const ProofOptions& options) {
  if (options.where_grundy && (!claim.lose || claim.draw))
    throw bad_input("with --where-grundy, a claim is a condition, given with --lose alone");
  if (claim.grundy.has_value() + claim.score.has_value() + claim.lose.has_value() != 1 ||
      (claim.draw && !claim.lose)) {
    throw bad_input("a claim has either grundy, or lose with perhaps draw, or score");
  }
  Call call = state_->start();
  has_options(options, claim.score.has_value(), *state_, call);
  if (!claim.score && may_prove_lists(state_->rules)) return prove_lists(*state_, claim, call);
  if (claim.score || !has_plain_subject(state_->rules, state_->arguments(), call))
    return as_proof(judge_claim(state_->rules, state_->arguments(), claim, call));
  discover::Task task{state_->inner.study(state_->arguments(), call),
                      claim.grundy ? check::Value::grundy : check::Value::outcome};
  const auto parse = [&](const std::optional<std::string>& text, const char* origin) {
    return text ? task.subject->parse(*text, origin) : nullptr;
  };
  task.claim = {parse(claim.lose, "--lose"), parse(claim.draw, "--draw"),
                parse(claim.grundy, "--grundy")};
  Proof proof = work_out(state_->inner, task, options, call);
  for (const auto& [typed, expr] : {std::pair{claim.lose, task.claim->lose},
                                    {claim.draw, task.claim->draw},
                                    {claim.grundy, task.claim->grundy}}) {
    if (!typed) continue;
    proof.statement =
        present::with_brackets_kept(proof.statement, to_text(expr, task.subject->rules()), *typed);
  }
  return proof;
}

Proof Solver::verify(std::string_view certificate, const std::string& source) {
  if (certificate.size() > Proof::max_certificate_bytes) {
    throw bad_input("{} is longer than {} bytes", source, Proof::max_certificate_bytes);
  }
  const Call call = state_->start();
  Budget budget = call.open_ended();  // A certificate from anywhere could ask for endless work.
  Proof result;
  proof::CertificateFile file;
  try {
    if (state_->rules.has_list_coordinates())
      return verify_lists(*state_, certificate, source, budget);
    file = discover::open_certificate(certificate, source, state_->rules, budget);
    const std::shared_ptr<proof::Proof> proof = discover::verify(file, budget);
    proof::rejecting_bad_input([&] {
      if (!file.where_grundy) {
        result.statement = present::statement_of(proof->checked(), budget);
        return;
      }
      result.statement = discover::GrundyLevel(state_->rules, *proof, *file.where_grundy, budget)
                             .statement(budget);
    });
    result.status = Proof::Status::proved;
    result.method = proof->method();
    result.scope = scope_of(proof->subject());
    if (!file.where_grundy) state_->inner.keep(proof);
    Inside::attach(result, {.proof = proof, .where_grundy = file.where_grundy});
  } catch (const check::Rejected& rejection) {
    result.status = Proof::Status::rejected;
    result.statement = rejection.what();
    Inside::attach(result, {.rejected = std::move(file)});
  }
  return result;
}

std::string Solver::export_cpp(const std::optional<std::string>& input, bool is_sum) {
  return export_cpp(input, is_sum, {});
}

std::string Solver::export_cpp(const std::optional<std::string>& input, bool is_sum,
                               const ExportOptions& options) {
  if (is_sum && options.guess)
    throw bad_input(
        "a guess for a sum needs a problem, with a start such as: start (h) for h in H");
  Call call = state_->start();
  const discover::SharedStudy subject = state_->inner.study(state_->arguments(), call);
  const std::optional<std::string> why_not = subject->rules().why_no_sums();
  if (is_sum && why_not) throw bad_input("these rules make no sums: {}", *why_not);
  const present::InputLayout layout = present::read_layout(*subject, input, is_sum);
  std::shared_ptr<proof::Proof> proof;
  try {
    proof = state_->inner.require_proof(
        subject, is_sum ? check::Value::grundy : check::Value::outcome, call);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit || is_sum || call.must_stop()) throw;
    const auto program = export_guess(*subject, layout, options, call);
    if (!program) throw;
    if (options.guess) return *program;
    throw over_limit("{}\n{}", error.what(), emit::advice_to_guess);
  }
  return present::export_program(proof->checked(), layout, call);
}

}  // namespace whowins
