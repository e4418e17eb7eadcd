#include "proof/certificate_file.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "check/nim_heap.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "proof/certificate_json.hpp"
#include "rules/parser.hpp"
#include "rules/print.hpp"

namespace whowins::proof {
namespace {

using check::Rejected;
using check::Value;

constexpr const char* format_name = "whowins certificate";
constexpr int version = 2;

/// Reads without building anything. The JSON library copies recursively and finds a member by a
/// linear search, so deep or wide text must not reach it.
class ShapeCheck {
 public:
  explicit ShapeCheck(Budget& budget) : budget_(budget) {}

  bool null() { return count(); }
  bool boolean(bool /*value*/) { return count(); }
  bool number_integer(std::int64_t /*value*/) { return count(); }
  bool number_unsigned(std::uint64_t /*value*/) { return count(); }
  bool number_float(double /*value*/, const std::string& /*text*/) { return count(); }
  bool string(std::string& /*value*/) { return count(); }
  bool binary(Json::binary_t& /*value*/) { return count(); }
  bool start_object(std::size_t /*size*/) { return open(); }
  bool start_array(std::size_t /*size*/) { return open(); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool key(std::string& /*name*/) { return ++members_.back() <= most_members; }
  bool parse_error(std::size_t byte, const std::string& /*token*/, const std::exception& /*why*/) {
    fault = fmt::format("it is not JSON, from byte {}", byte);
    return false;
  }

  std::string fault = "its JSON is too deep, or has too many members";
  double values = 0;

 private:
  bool count() {
    budget_.tick(100);
    ++values;
    return true;
  }
  bool open() {
    count();
    members_.push_back(0);
    return members_.size() <= deepest;
  }
  bool close() {
    members_.pop_back();
    return true;
  }

  static constexpr std::size_t deepest = 16;
  static constexpr int most_members = 1000;
  Budget& budget_;
  std::vector<int> members_;
};

/// Stored rules are read again, so that a later release may print rules in another way.
bool same_rules(const std::string& stored, const rules::Rules& rules) {
  const std::string wanted = rules::to_text(rules);
  try {
    return stored == wanted || rules::to_text(rules::parse_rules(stored, "rules")) == wanted;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

Json read_envelope(std::string_view text, const std::string& source, Reservation& memory,
                   Budget& budget) {
  constexpr double bytes_for_a_value = 96;
  text = without_byte_order_mark(text, source);
  ShapeCheck shape(budget);
  if (!Json::sax_parse(text, &shape)) {
    throw bad_input("{} is not a certificate: {}", source, shape.fault);
  }
  memory.resize(2 * static_cast<double>(text.size()) + bytes_for_a_value * shape.values);
  Json file = Json::parse(text);
  if (!file.is_object() || file["format"] != format_name) {
    throw bad_input(R"({} is not a certificate: it has no "format": "{}")", source, format_name);
  }
  if (file["version"] != 1 && file["version"] != version) {
    throw bad_input("{} has format version {}, and this release reads versions 1 to {}", source,
                    quote(file["version"].dump()), version);
  }
  return file;
}

rules::Arguments read_arguments(const Json& file, const rules::Rules& rules) {
  if (!same_rules(file.at("rules").get<std::string>(), rules)) {
    throw Rejected("it was made for other rules");
  }
  rules::Arguments arguments;
  for (const auto& [name, values] : file.at("parameters").get_ref<const Json::object_t&>()) {
    arguments[name] = read_integers(values);
  }
  return arguments;
}

check::Certificate read_content(const Json& content, bool has_witnesses, check::Subject& subject,
                                Budget& budget) {
  const auto name = content.at("value").get<std::string>();
  if (name != "outcome" && name != "grundy") throw Rejected("unknown value " + quote(name));
  const Value value = name == "grundy" ? Value::grundy : Value::outcome;
  check::Certificate certificate{read_solution(content.at("method").get<std::string>(), value,
                                               content.at("proof"), has_witnesses, subject,
                                               budget)};
  if (certificate.value() != value) throw Rejected("it proves another value than it says");
  if (has_witnesses && content.contains("ranking")) {
    constexpr std::size_t most_bytes = 1 << 14;
    if (content["ranking"].dump().size() > most_bytes) throw Rejected("its ranking is too long");
    certificate.ranking = content["ranking"].get<check::Ranking>();
  }
  if (has_witnesses && content.contains("precision")) {
    using check::Precision;
    const Json& stored = content["precision"];
    certificate.precision = {
        static_cast<int>(read_count(stored.at("reach"), "reach", 1, Precision::most_reach)),
        static_cast<int>(read_count(stored.at("modulus"), "modulus", 1, Precision::most_modulus)),
        stored.at("bits").get<bool>()};
  }
  return certificate;
}

void rejecting_bad_json(FunctionRef<void()> work) {
  rejecting_bad_input([&] {
    try {
      work();
    } catch (const Json::exception& error) {
      const std::string_view cause = error.what();  // After the library's own code, in brackets.
      throw Rejected(fmt::format("it is malformed:{}", cause.substr(cause.find(']') + 1)));
    }
  });
}

Json heading_of(const rules::Rules& unbound, const rules::Arguments& arguments) {
  Json parameters = Json::object();
  for (const auto& [name, values] : arguments) parameters[name] = integers_to_json(values);
  return {{"format", format_name},
          {"version", version},
          {"rules", rules::to_text(unbound)},
          {"parameters", parameters}};
}

Json content_of(const check::Subject& subject, const check::Certificate& certificate) {
  Json content{{"value", certificate.value() == Value::grundy ? "grundy" : "outcome"},
               {"method", certificate.method()},
               {"proof", to_json(certificate.solution, subject)}};
  if (certificate.ranking) content["ranking"] = *certificate.ranking;
  if (const check::Precision& own = certificate.precision; own.is_on())
    content["precision"] = {{"reach", own.reach}, {"modulus", own.modulus}, {"bits", own.bits}};
  return content;
}

std::string file_text(const Json& file) {
  std::string text = file.dump(1) + "\n";
  constexpr std::size_t worth_indenting = 1 << 16;
  if (text.size() > worth_indenting) text = file.dump() + "\n";
  if (text.size() > max_certificate_bytes) throw over_limit("the certificate would be too large");
  return text;
}

std::string write_certificate(const check::Subject& subject, const check::Certificate& certificate,
                              const std::optional<Integer>& where_grundy) {
  Json file = heading_of(subject.unbound(), subject.arguments());
  if (where_grundy) file["where_grundy"] = integers_to_json({*where_grundy})[0];
  file.update(content_of(subject, certificate));
  return file_text(file);
}

CertificateFile read_certificate(std::string_view text, const std::string& source,
                                 const rules::Rules& rules, Budget& budget) {
  Reservation memory(budget, "reading the certificate");
  const Json file = read_envelope(text, source, memory, budget);
  CertificateFile read{.has_witnesses = file.at("version") != 1};
  rejecting_bad_json([&] {
    if (file.contains("where_grundy"))
      read.where_grundy = read_integers(Json::array({file["where_grundy"]}))[0];
    if (read.where_grundy && *read.where_grundy < 0) throw Rejected("no Grundy value is negative");
    const rules::Rules played = read.where_grundy && file.at("value") == "outcome"
                                    ? check::beside_nim_heap(rules, *read.where_grundy)
                                    : rules;
    read.subject = std::make_shared<check::Subject>(played, read_arguments(file, played), budget);
    read.certificate = read_content(file, read.has_witnesses, *read.subject, budget);
  });
  return read;
}

check::Certificate as_saved(check::Subject& subject, const check::Certificate& certificate,
                            Budget& budget) {
  Reservation memory(budget, "the certificate");
  const std::string text = write_certificate(subject, certificate);
  return read_content(read_envelope(text, "the new certificate", memory, budget), true, subject,
                      budget);
}

void rejecting_bad_input(FunctionRef<void()> work) {
  try {
    work();
  } catch (const Rejected&) {
    throw;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_input) throw;
    throw Rejected(error.what());
  }
}

}  // namespace whowins::proof
