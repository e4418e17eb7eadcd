#include "proof/list_file.hpp"

#include "core/text.hpp"
#include "proof/certificate_json.hpp"

namespace whowins::proof {
namespace {

Json reduction_json(const check::HeapSum& /*sum*/) { return Json::object(); }

Json classes_json(const check::Classes& classes) {
  Json body{{"item", classes.item}, {"counts", Json::object()}};
  for (const auto& [name, condition] : classes.counts) body["counts"][name] = condition;
  if (!classes.sum.empty()) body["sum"] = classes.sum;
  if (classes.modulus != 1) body["modulus"] = classes.modulus.to_string();
  return body;
}

Json reduction_json(const check::Fold& fold) { return classes_json(fold.classes); }

Json reduction_json(const check::CountGame& counts) {
  Json body = classes_json(counts.classes);
  body["rules"] = counts.rules;
  body["state"] = counts.state;
  return body;
}

check::Classes read_classes(const Json& body) {
  check::Classes classes{.item = body.at("item").get<std::string>(), .sum = body.value("sum", "")};
  for (const auto& [name, condition] : body.at("counts").get_ref<const Json::object_t&>())
    classes.counts.push_back({name, condition.get<std::string>()});
  if (body.contains("modulus")) classes.modulus = read_integers(Json::array({body["modulus"]}))[0];
  return classes;
}

check::Reduction read_reduction(const std::string& method, const Json& body) {
  if (method == check::HeapSum::method) return check::HeapSum{};
  if (method == check::Fold::method) return check::Fold{read_classes(body)};
  if (method != check::CountGame::method)
    throw check::Rejected(quote(method) + " is no method of proof for a list");
  return check::CountGame{read_classes(body), body.at("rules").get<std::string>(),
                          body.at("state").get<std::vector<std::string>>()};
}

}  // namespace

std::string write_certificate(const check::Reduced& reduced, const check::Certificate& plain) {
  const check::ListSubject& subject = reduced.subject();
  Json file = heading_of(subject.unbound(), subject.arguments());
  if (!subject.length().empty()) file["length"] = subject.length();
  std::visit(
      [&](const auto& own) {
        file["method"] = own.method;
        file["proof"] = reduction_json(own);
      },
      reduced.reduction());
  file["proof"]["plain"] = content_of(*reduced.plain(), plain);
  return file_text(file);
}

std::shared_ptr<ListProof> verify_list_certificate(std::string_view text, const std::string& source,
                                                   const rules::Rules& rules, Budget& budget) {
  Reservation memory(budget, "reading the certificate");
  const Json file = read_envelope(text, source, memory, budget);
  std::shared_ptr<ListProof> proof;
  rejecting_bad_json([&] {
    const auto subject = std::make_shared<check::ListSubject>(rules, read_arguments(file, rules),
                                                              file.value("length", ""), budget);
    const Json& body = file.at("proof");
    const auto reduced = std::make_shared<check::Reduced>(
        subject, read_reduction(file.at("method").get<std::string>(), body), budget);
    proof = std::make_shared<ListProof>(
        reduced, read_content(body.at("plain"), true, *reduced->plain(), budget), budget);
  });
  return proof;
}

}  // namespace whowins::proof
