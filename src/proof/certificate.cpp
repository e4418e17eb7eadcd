#include "proof/certificate.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "rules/parser.hpp"
#include "rules/print.hpp"

namespace whowins::proof {
namespace {

constexpr const char* format_name = "whowins certificate";
constexpr int version = 1;

/// Reads without building anything. The JSON library copies recursively and finds a member by a
/// linear search, so deep or wide text must not reach it.
class ShapeCheck {
 public:
  static bool null() { return true; }
  static bool boolean(bool /*value*/) { return true; }
  static bool number_integer(std::int64_t /*value*/) { return true; }
  static bool number_unsigned(std::uint64_t /*value*/) { return true; }
  static bool number_float(double /*value*/, const std::string& /*text*/) { return true; }
  static bool string(std::string& /*value*/) { return true; }
  static bool binary(Json::binary_t& /*value*/) { return true; }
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

 private:
  bool open() {
    members_.push_back(0);
    return members_.size() <= deepest;
  }
  bool close() {
    members_.pop_back();
    return true;
  }

  static constexpr std::size_t deepest = 16;
  static constexpr int most_members = 1000;
  std::vector<int> members_;
};

Json read_envelope(std::string_view text, const std::string& source) {
  text = without_byte_order_mark(text, source);
  ShapeCheck shape;
  if (!Json::sax_parse(text, &shape)) {
    throw bad_input("{} is not a certificate: {}", source, shape.fault);
  }
  Json file = Json::parse(text);
  if (!file.is_object() || file["format"] != format_name) {
    throw bad_input(R"({} is not a certificate: it has no "format": "{}")", source, format_name);
  }
  if (file["version"] != version) {
    throw bad_input("{} has format version {}, and this release reads only version {}", source,
                    quote(file["version"].dump()), version);
  }
  return file;
}

/// Stored rules are read again, so that a later release may print rules in another way.
bool same_rules(const std::string& stored, const rules::Rules& rules) {
  const std::string wanted = rules::to_text(rules);
  try {
    return stored == wanted || rules::to_text(rules::parse_rules(stored, "rules")) == wanted;
  } catch (const Error&) {
    return false;
  }
}

Integer read_integer(const std::string& text) {
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  if (text.size() == sign || text.size() > rules::max_rules_bytes ||
      text.find_first_not_of("0123456789", sign) != std::string::npos) {
    throw Rejected(quote(text) + " is not a whole number");
  }
  return Integer(mpz_class(text, 10));
}

SharedSubject read_subject(const Json& file, const rules::Rules& rules, Budget& budget) {
  if (!same_rules(file.at("rules").get<std::string>(), rules)) {
    throw Rejected("it was made for other rules");
  }
  rules::Arguments arguments;
  for (const auto& [name, values] : file.at("parameters").get_ref<const Json::object_t&>()) {
    std::vector<Integer>& list = arguments[name];
    for (const Json& value : values.get_ref<const Json::array_t&>()) {
      list.push_back(read_integer(value.get<std::string>()));
    }
  }
  return std::make_shared<Subject>(rules, std::move(arguments), budget);
}

std::unique_ptr<Proof> checked_proof(const Json& file, const SharedSubject& subject,
                                     Budget& budget) {
  const auto value = file.at("value").get<std::string>();
  if (value != "outcome" && value != "grundy") throw Rejected("unknown value " + quote(value));
  const Value wanted = value == "grundy" ? Value::grundy : Value::outcome;
  std::unique_ptr<Proof> proof =
      read_proof(file.at("method").get<std::string>(), subject, wanted, file.at("proof"), budget);
  if (proof->value() != wanted) throw Rejected("it proves another value than it says");
  proof->check(budget);
  return proof;
}

/// Whatever is wrong inside a certificate, it is rejected.
std::unique_ptr<Proof> rejecting(FunctionRef<std::unique_ptr<Proof>()> read) {
  try {
    return read();
  } catch (const Json::exception& error) {
    throw Rejected(fmt::format("it is malformed: {}", error.what()));
  } catch (const Rejected&) {
    throw;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_input) throw;
    throw Rejected(error.what());
  }
}

}  // namespace

std::string write_certificate(const Proof& proof) {
  Json parameters = Json::object();
  for (const auto& [name, values] : proof.subject().arguments()) {
    Json& list = parameters[name] = Json::array();
    for (const Integer& value : values) list.push_back(value.to_string());
  }
  const Json file{{"format", format_name},
                  {"version", version},
                  {"rules", rules::to_text(proof.subject().unbound())},
                  {"parameters", parameters},
                  {"value", proof.value() == Value::grundy ? "grundy" : "outcome"},
                  {"method", proof.method()},
                  {"proof", proof.to_json()}};
  std::string text = file.dump(1) + "\n";
  constexpr std::size_t worth_indenting = 1 << 16;
  if (text.size() > worth_indenting) text = file.dump() + "\n";
  if (text.size() > max_certificate_bytes) throw OutOfMemory("the certificate would be too large");
  return text;
}

std::unique_ptr<Proof> verify_certificate(std::string_view text, const std::string& source,
                                          const rules::Rules& rules, Budget& budget) {
  const Json file = read_envelope(text, source);
  return rejecting([&] { return checked_proof(file, read_subject(file, rules, budget), budget); });
}

std::unique_ptr<Proof> certify(const Proof& proof, const SharedSubject& subject, Budget& budget) {
  const std::string text = write_certificate(proof);
  const Json file = read_envelope(text, "the new certificate");
  std::unique_ptr<Proof> checked = rejecting([&] { return checked_proof(file, subject, budget); });
  if (write_certificate(*checked) != text) {
    throw Rejected("it would not be saved as it was checked");
  }
  return checked;
}

}  // namespace whowins::proof
