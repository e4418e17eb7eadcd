#include "emit/proof_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "present/cpp_expression.hpp"
#include "present/solution_cpp.hpp"

namespace whowins::emit {
namespace {

constexpr std::string_view proof_namespace = R"(namespace proof {{
using Int = long long;
using State = std::array<Int, {}>;
enum class Outcome {{ win, lose, draw }};
[[noreturn]] inline void refuse(const char* why) {{ throw std::runtime_error(why); }}

{}{}}}  // namespace proof
)";

}  // namespace

MethodText proof_support(check::Subject& subject, const check::Solution& solution,
                         const Task& task) {
  const std::string code = std::visit(
      [&](const auto& own) { return present::to_cpp(own, subject, task.budget); }, solution);
  const bool calculates = code.find("Exact") != std::string::npos;
  MethodText text;
  text.support = fmt::format(proof_namespace, subject.names().size(),
                             calculates ? present::exact_arithmetic_cpp() : "", code);
  if (task.goal.kind == Goal::Kind::grundy) text.largest_grundy = Range::of_bits(64).high;
  return text;
}

std::string answer_from_proof(check::Value proved, const std::vector<std::string>& state,
                              const Goal& goal) {
  const std::string values = fmt::format("{{proof::Int({})}}", fmt::join(state, "), proof::Int("));
  if (proved == check::Value::outcome) {
    return "const proof::Outcome found = proof::outcome_of(" + values +
           ");\n"
           "if (found == proof::Outcome::draw) return Outcome::draw;\n"
           "return found == proof::Outcome::win ? Outcome::win : Outcome::lose;\n";
  }
  return "return proof::grundy_of(" + values + ")" +
         (goal.kind == Goal::Kind::grundy ? ";\n" : " == 0 ? Outcome::lose : Outcome::win;\n");
}

}  // namespace whowins::emit
