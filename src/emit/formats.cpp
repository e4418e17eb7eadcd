#include "emit/formats.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "emit/names.hpp"

namespace whowins::emit {
namespace {

using rules::Field;
using Returns = rules::Method::Returns;

constexpr std::string_view class_text = R"(class {class} {{
public:
{returns} {method}({parameters}) {{
{taking}return {home}::answer();
}}
}};

#ifdef WHOWINS_MAIN
int main() try {{
{reading}std::puts({home}::json_of({class}().{method}({arguments})).c_str());
return 0;
}} catch (const std::exception& error) {{
std::fprintf(stderr, "error: %s\n", error.what());
return 2;
}}
#endif
)";

std::string reading_of(const Field& field, std::size_t level, const Shape& shape, Writer& writer) {
  const Declaration& declared = field.declared;
  const auto limits = [&](const rules::Interval& ends, const Range& range) {
    const auto end = [&](const Expr& own, const Integer& known) {
      const auto is_slow = [](const rules::Node& node) { return !node.clauses.empty(); };
      const bool is_usable =
          own && field.has_known_limits && !rules::is_number(own) && !any_node(own, is_slow);
      return is_usable ? writer.value(own) : writer.number(known);
    };
    const std::string lowest = end(ends.lowest, range.low);
    return lowest + ", " + end(ends.highest, range.high);
  };
  const auto number = [&](const rules::Interval& ends, const Range& range) {
    return "read_number(" + limits(ends, range) + ")";
  };
  const auto word = [&](const std::string& lengths) {
    return fmt::format("read_text({}, {})", lengths,
                       limits({declared.lowest, declared.highest}, shape.numbers));
  };
  if (level == declared.lengths.size()) {
    return declared.is_text ? word("1, 1") + "[0]"
                            : number({declared.lowest, declared.highest}, shape.numbers);
  }
  const rules::Interval& length = declared.lengths[level];
  const bool is_innermost = level + 1 == declared.lengths.size();
  if (declared.is_text && is_innermost) return word(limits(length, shape.lengths[level]));
  const std::string item = reading_of(field, level + 1, shape, writer);
  const int flat = writer.fixed_columns(declared.slot);
  if (is_innermost && (flat > 0 || !declared.columns.empty())) {
    std::vector<std::string> items(static_cast<std::size_t>(flat), item);
    items.resize(std::max(items.size(), declared.columns.size()));
    for (std::size_t i = 0; i < declared.columns.size(); ++i) {
      const rules::Interval& ends = declared.columns[i];
      items[i] = number(ends, writer.scope.facts.between(ends, shape.numbers));
    }
    return fmt::format("{}{{{}}}", flat > 0 ? fmt::format("std::array<Int, {}>", flat) : "List",
                       fmt::join(items, ", "));
  }
  return fmt::format("read_list({}, [] {{\nreturn {};\n}})",
                     field.has_length_first[level] ? number(length, shape.lengths[level])
                                                   : writer.value(length.lowest),
                     item);
}

/// Makes `Int` hold a value of the input, and gives its bounds.
Shape held(const Declaration& declared, Writer& writer) {
  Shape shape = writer.scope.facts.shape(name_of(declared));
  writer.hold(shape.numbers);
  if (shape.numbers.fits(127)) return shape;
  for (const Expr& limit : declared.limits()) {
    if (!writer.scope.facts.range(limit).fits(128)) writer.overflow(name_of(declared));
  }
  return shape;
}

std::string sorting(const Declaration& declared, const std::string& name) {
  return declared.is_sorted ? fmt::format("std::sort({0}.begin(), {0}.end());\n", name) : "";
}

std::string argument_type(const Declaration& declared, int depth, const Range& numbers) {
  if (declared.is_text && depth <= 1) return depth == 0 ? "char" : "std::string";
  if (depth > 0) return "std::vector<" + argument_type(declared, depth - 1, numbers) + ">";
  if (numbers.low < -two_to(63) || numbers.high >= two_to(63)) {
    throw TooLarge(
        fmt::format("cannot export: the argument {} does not fit in 64 bits", declared.name));
  }
  return numbers.low >= -two_to(31) && numbers.high < two_to(31) ? "int" : "long long";
}

std::string returning(const rules::Method& method, const Expr& value, Writer& writer) {
  if (method.returns == Returns::boolean) return "return " + writer.condition(value) + ";\n";
  const std::string text = writer.value(value);
  if (method.returns == Returns::text) {
    return fmt::format("return string_of({});\n", value->type.is_list() ? text : "{" + text + "}");
  }
  if (writer.scope.facts.range(value).fits(method.returns == Returns::int32 ? 32 : 64))
    return "return " + text + ";\n";
  return fmt::format(
      "const Int result = {0};\nif (result != static_cast<{1}>(result)) fail(\"the answer is too "
      "large to return\");\n"
      "return result;\n",
      text, returned_type(method));
}

}  // namespace

std::string reading(const std::vector<Field>& fields, const Model& model, Writer& writer) {
  std::string text;
  for (const Field& field : fields) {
    if (field.role == Field::Role::skipped) {
      text += "read_word();\n";
      continue;
    }
    const Declaration& declared =
        *std::ranges::find(model.rules.parameters, field.declared.slot, &Declaration::slot);
    const std::string name = writer.name(declared.slot);
    text += fmt::format("{} = {};\n{}", name, reading_of(field, 0, held(declared, writer), writer),
                        sorting(declared, name));
  }
  return text;
}

std::string answering(const Model& model, Writer& writer) {
  const rules::Problem& written = *model.written.problem;
  std::string text;
  for (std::size_t line = 0; line < written.outputs.size(); ++line) {
    const rules::Output& output = model.problem.outputs[line];
    text += writer.clauses(output.clauses, [&] {
      if (written.method) return returning(*written.method, output.values[0], writer);
      std::string printing;
      for (std::size_t i = 0; i < output.values.size(); ++i) {
        // Folding may change whether a value is text, so the type is the written one.
        printing += fmt::format("print_{}({});\n",
                                written.outputs[line].values[i]->type.is_text ? "text" : "numbers",
                                writer.value(output.values[i]));
        writer.spend(30);
      }
      return printing + "printed += '\\n';\n";
    });
  }
  return text;
}

std::string returned_type(const rules::Method& method) {
  constexpr std::array types{"bool", "int", "long long", "std::string"};
  return types.at(static_cast<std::size_t>(method.returns));
}

std::string judges_class(const Model& model, const std::string& home, Writer& writer) {
  const rules::Method& method = *model.problem.method;
  for (const std::string& name : {method.class_name, method.name}) {
    if (is_reserved(name) || method.class_name == method.name) {
      throw bad_input("cannot export: in C++, {} cannot name this class or its method",
                      quote(name));
    }
  }
  std::string parameters;
  std::string arguments;
  std::string taking;
  std::string reading;
  for (const Field& field : model.problem.header) {
    const Declaration& declared = field.declared;
    const bool is_skipped = field.role == Field::Role::skipped;
    const std::string comma = parameters.empty() ? "" : ", ";
    const std::string name =
        marked(is_skipped ? fmt::format("unused{}", parameters.size()) : declared.name);
    // The type is the statement's, whatever else it promises.
    const Range numbers = is_skipped
                              ? Range{}
                              : meet(writer.scope.facts.shape(declared).numbers,
                                     hull(held(declared, writer).numbers, Range::of_bits(64)));
    const std::string type = argument_type(declared, declared.depth(), numbers);
    parameters += fmt::format("{}{}{}{} {}", comma, is_skipped ? "[[maybe_unused]] " : "",
                              declared.is_list() ? "const " : "",
                              declared.is_list() ? type + "&" : type, name);
    arguments += comma + name;
    reading += fmt::format("{0} {1}{{}};\n{2}::read_json({1});\n", type, name, home);
    if (is_skipped) continue;
    const std::string own = fmt::format("{}::{}", home, writer.name(declared.slot));
    taking +=
        fmt::format("{}::take_argument({}, {});\n{}", home, own, name, sorting(declared, own));
  }
  return fmt::format(class_text, fmt::arg("class", method.class_name),
                     fmt::arg("method", method.name), fmt::arg("returns", returned_type(method)),
                     fmt::arg("parameters", parameters), fmt::arg("taking", taking),
                     fmt::arg("home", home), fmt::arg("reading", reading),
                     fmt::arg("arguments", arguments));
}

}  // namespace whowins::emit
