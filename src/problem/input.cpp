// Tested in tests/problem/.
#include "problem/input.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "problem/names.hpp"
#include "problem/scanner.hpp"

namespace whowins::problem {
namespace {

using rules::Field;

/// Reads one field. The lists of one depth become slices of one long list.
class FieldReader {
 public:
  /// `extent` is open where the limits are not known yet.
  FieldReader(const Field& field, const rules::Extent& extent, bool is_json, Scanner& scanner,
              Meter& meter)
      : field_(field),
        declared_(field.declared),
        extent_(extent),
        is_json_(is_json),
        scanner_(scanner),
        meter_(meter),
        lengths_(declared_.lengths.size()) {
    for (std::size_t place = 0; declared_.is_list() && place <= declared_.columns.size(); ++place) {
      const auto& [lowest, highest] = extent_.numbers(place);
      if (lowest) least_ = std::clamp<Integer>(*lowest, least_, vast + 1).word();
      if (highest) greatest_ = std::clamp<Integer>(*highest, -vast - 1, greatest_).word();
    }
  }

  Datum run() {
    read(0, 0);
    charge();
    for (std::size_t level = lengths_.size(); level-- > 0;) {
      items_ = slices_of(std::move(items_), lengths_[level]);
    }
    return items_[0];
  }

 private:
  void read(std::size_t level, std::size_t place) {
    if (level == lengths_.size()) {
      if (!declared_.is_text) return add(scanner_.number(declared_.name, is_json_), place);
      const std::string text = word();
      if (text.size() != 1) throw scanner_.error(declared_.name + " needs one character here");
      return add(static_cast<unsigned char>(text[0]), place);
    }
    const bool is_word = declared_.is_text && level + 1 == lengths_.size();
    std::size_t length = 0;
    if (is_json_ && scanner_.take("[")) {
      for (; !scanner_.take("]"); ++length) {
        if (length > 0 && !scanner_.take(","))
          scanner_.fail_expecting("',' or ']' in " + declared_.name);
        read(level + 1, length);
      }
    } else if (is_word) {
      const bool is_absent = !is_json_ && extent_.length(level).highest == Integer(0);
      for (const unsigned char code : is_absent ? "" : word()) add(code, length++);
    } else if (is_json_) {
      scanner_.fail_expecting("'[' and the items of " + declared_.name);
    } else {
      const Integer wanted = field_.has_length_first[level]
                                 ? scanner_.number("the length of " + declared_.name, false)
                                 : length_by_names(level);
      // Most rows are as long as the one before.
      const bool is_checked =
          !lengths_[level].empty() && wanted == static_cast<std::int64_t>(lengths_[level].back());
      if (!is_checked) require_length(wanted, level);
      if (level == 0) make_room(wanted.word());
      length = static_cast<std::size_t>(wanted.word());
      read_items(length, level);
    }
    if (is_json_ || is_word) require_length(static_cast<std::int64_t>(length), level);
    lengths_[level].push_back(length);
    if (level > 0) count_item();
  }

  void read_items(std::size_t count, std::size_t level) {
    if (level + 1 < lengths_.size()) {
      for (std::size_t place = 0; place < count; ++place) read(level + 1, place);
      return;
    }
    for (std::size_t place = 0; place < count; ++place) {
      const Integer number = scanner_.number(declared_.name, false);
      if (number.is_word() && least_ <= number.word() && number.word() <= greatest_) {
        count_item();
        items_.emplace_back(number);
      } else {
        add(number, place);
      }
    }
  }

  /// Growing by doubling would touch twice the memory, which costs more than the reading.
  void make_room(std::int64_t rows) {
    const auto most = static_cast<std::int64_t>(
        std::min<std::size_t>(scanner_.bytes_left() / 2 + 1, max_list_items));
    for (std::size_t level = 1; level < lengths_.size(); ++level) {
      lengths_[level].reserve(static_cast<std::size_t>(std::min(rows, most)));
      const Integer shortest = extent_.length(level).lowest.value_or(0);
      rows = std::clamp<Integer>(shortest * rows, 0, most).word();
    }
    items_.reserve(static_cast<std::size_t>(std::min(rows, most)));
  }

  [[nodiscard]] Integer length_by_names(std::size_t level) const {
    return extent_.length(level).lowest.value();
  }

  std::string word() {
    if (is_json_) return scanner_.string(declared_.name);
    if (scanner_.at_end()) scanner_.fail_expecting("text for " + declared_.name);
    return std::string(scanner_.word());
  }

  void require_length(const Integer& length, std::size_t level) const {
    if (!extent_.length(level).has(length))
      throw scanner_.error(extent_.fault_of_length(length, level));
    if (length < 0 || length > max_list_items) {
      throw scanner_.error(fmt::format("{} cannot have length {}: a list has 0 to {} items",
                                       declared_.name, shortened(length), max_list_items));
    }
  }

  void add(const Integer& number, std::size_t place) {
    if (!extent_.allows(number, place))
      throw scanner_.error(extent_.fault_of_number(number, place));
    count_item();
    items_.emplace_back(number);
  }

  void count_item() {
    if (++weight_ % charged_at_once == 0 || weight_ > max_list_items) charge();
  }

  void charge() {
    meter_.add(2.0 * sizeof(Datum) *
               static_cast<double>(weight_ - std::exchange(charged_, weight_)));
    if (weight_ > max_list_items) {
      throw scanner_.error(
          fmt::format("{} has more than {} items", declared_.name, max_list_items));
    }
  }

  static constexpr std::int64_t charged_at_once = 256;
  static constexpr std::int64_t vast = std::int64_t{1} << 62;

  const Field& field_;
  const rules::Declaration& declared_;
  const rules::Extent& extent_;
  bool is_json_;
  Scanner& scanner_;
  Meter& meter_;
  std::vector<Datum> items_;
  std::vector<std::vector<std::size_t>> lengths_;
  // Every column allows the numbers between these.
  std::int64_t least_ = -vast;
  std::int64_t greatest_ = vast;
  std::int64_t weight_ = 0;
  std::int64_t charged_ = 0;
};

class InputReader {
 public:
  InputReader(const rules::Rules& rules, std::string_view text, const std::string& source,
              Budget& budget)
      : problem_(*rules.problem),
        source_(source),
        scanner_(text, source),
        names_(rules, budget),
        meter_(budget, "this input") {}

  Input run() {
    Input input{record(problem_.header)};
    const std::optional<Integer> count =
        problem_.each_case.empty() ? std::optional<Integer>(1)
        : problem_.case_count      ? std::optional(names_.value(*problem_.case_count).number())
                                   : std::nullopt;
    if (count && *count > max_list_items) {
      throw scanner_.error(fmt::format("an input has at most {} cases", max_list_items));
    }
    while (count ? *count > std::ssize(input.cases) : !scanner_.at_end()) {
      names_.begin_case();
      const std::size_t left = scanner_.bytes_left();
      Record& read = input.cases.emplace_back(record(problem_.each_case));
      if (problem_.each_case.empty()) read.line = input.header.line;
      check_late_limits(problem_.header, input.header);
      check_late_limits(problem_.each_case, read);
      if (!count && left == scanner_.bytes_left()) break;  // Empty cases would never end.
    }
    if (!scanner_.at_end()) scanner_.fail_expecting("the end of the input");
    input.memory = meter_.charge();
    return input;
  }

 private:
  Record record(const std::vector<Field>& fields) {
    scanner_.at_end();
    Record read{.line = scanner_.line()};
    meter_.add(2 * sizeof(Record));
    read.values.reserve(fields.size());
    for (const Field& field : fields) {
      if (problem_.method) pass_label(field, &field == fields.data());
      names_.set(field, read.values.emplace_back(value_of(field)));
    }
    return read;
  }

  /// Judges print a method's arguments as `a = [1, 2], k = 3`.
  void pass_label(const Field& field, bool is_first) {
    if (!is_first) scanner_.take(",");
    if (scanner_.take(field.declared.name + " =")) return;
    scanner_.take(field.declared.name + "=");
  }

  Datum value_of(const Field& field) {
    if (field.role == Field::Role::skipped) {
      if (scanner_.at_end()) scanner_.fail_expecting("a word for _");
      scanner_.word();
      return {};
    }
    const rules::Extent extent(field.declared, [&](const rules::Expr& end) {
      const bool is_known = field.has_known_limits || names_.knows(end);
      return is_known ? std::optional(names_.evaluator.value(end)) : std::nullopt;
    });
    return FieldReader(field, extent, problem_.method.has_value(), scanner_, meter_).run();
  }

  void check_late_limits(const std::vector<Field>& fields, const Record& read) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (fields[i].has_known_limits) continue;
      const std::string fault =
          names_.evaluator.extent_of(fields[i].declared).fault_of(read.values[i]);
      if (!fault.empty()) throw Scanner::error_at(source_, read.line, fault);
    }
  }

  const rules::Problem& problem_;
  const std::string& source_;
  Scanner scanner_;
  Names names_;
  Meter meter_;
};

}  // namespace

Input read_input(const rules::Rules& rules, std::string_view text, const std::string& source,
                 Budget& budget) {
  return InputReader(rules, text, source, budget).run();
}

}  // namespace whowins::problem
