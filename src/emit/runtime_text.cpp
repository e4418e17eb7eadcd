// The C++ that an exported program may need.
#include "emit/runtime.hpp"

namespace whowins::emit {

const std::array<std::string_view, 4> helper_texts{
    // Numbers.
    R"(
@ List
using List = std::vector<Int>;
@ Outcome
enum class Outcome : unsigned char { lose, draw, win };  // For the player to move.
@ opposite
inline Outcome opposite(Outcome outcome) {
  return outcome == Outcome::draw ? outcome : outcome == Outcome::win ? Outcome::lose : Outcome::win;
}
@ outcome_by_sign
inline Outcome outcome_by_sign(Int score) {
  return score > 0 ? Outcome::win : score < 0 ? Outcome::lose : Outcome::draw;
}
@ fail
[[noreturn]] inline void fail(const char* why) { throw std::runtime_error(why); }
@ Timed
// The winner hurries and the loser delays. A draw has no turns, unless play has stopped.
struct Timed {
  Outcome outcome = Outcome::draw;
  int turns = -1;

  Timed before() const { return {opposite(outcome), outcome == Outcome::draw ? -1 : turns + 1}; }
  long long worth() const {
    const long long haste = (1LL << 32) - turns;
    return outcome == Outcome::draw ? 0 : outcome == Outcome::win ? haste : -haste;
  }
  bool operator<(const Timed& other) const { return worth() < other.worth(); }
  Int known_turns() const {
    if (turns < 0) fail("a drawn game has no number of turns");
    return turns;
  }
};
@ Mex
// The least value that is not among those added since the last one was taken.
struct Mex {
  std::vector<unsigned> seen = std::vector<unsigned>(4);  // Always longer than any xor of values.
  unsigned round = 1;

  void add(int value) { seen[value] = round; }
  bool has(int value) const { return value < int(seen.size()) && seen[value] == round; }
  int take(int value = 0) {
    while (has(value)) ++value;
    while (2 * value >= int(seen.size())) seen.resize(2 * seen.size());
    ++round;
    return value;
  }
};
@ Recent
// The last place of each Grundy value in a row, in a tree of minima.
struct Recent {
  static constexpr long long never = -(1LL << 62);
  int leaves = 1;
  std::vector<long long> places{never, never};
  std::optional<Int> next;
  long long first = -never;  // Of the window.

  // Returns the first place that is yet to be added.
  Int slide(Int start, Int last) {
    start = next.value_or(start);
    next = std::max<Int>(start, last + 1);
    return start;
  }
  void add(long long place, int value) {
    for (; value >= leaves; leaves *= 2) {
      places.insert(places.begin(), leaves, never);
      places.resize(4 * leaves, never);
      for (int i = 2 * leaves - 1; i > 0; --i) places[i] = std::min(places[2 * i], places[2 * i + 1]);
    }
    int i = leaves + value;
    for (places[i] = place; (i /= 2) > 0;) places[i] = std::min(places[2 * i], places[2 * i + 1]);
  }
  int absent_from(int value) const {
    if (value >= leaves) return value;
    int i = leaves + value;
    for (; places[i] >= first; ++i) {
      while (i % 2 == 1) i /= 2;
      if (i == 0) return leaves;
    }
    while (i < leaves) i = 2 * i + (places[2 * i] >= first);
    return i - leaves;
  }
  // The least value that is neither in the window nor among the others.
  int take(Mex& others) {
    int value = absent_from(0);
    while (others.has(value)) value = absent_from(value + 1);
    first = -never;
    return others.take(value);
  }
};
@ Sliding
// The best value in a window of places, whose ends never go back.
template <class T>
struct Sliding {
  std::deque<std::pair<Int, T>> queue;  // Each is worse than those before it, but stays longer.
  std::optional<Int> next;

  // Returns the first place that is yet to be added.
  Int slide(Int first, Int last) {
    while (has_any() && queue.front().first < first) queue.pop_front();
    first = std::max(first, next.value_or(first));
    next = std::max<Int>(first, last + 1);
    return first;
  }
  void add(Int place, T value) {
    while (has_any() && !(value < queue.back().second)) queue.pop_back();
    queue.emplace_back(place, value);
  }
  bool has_any() const { return !queue.empty(); }
  T best() const { return queue.front().second; }
};
@ far_end
// How far a table goes from `near`, towards `far`, to hold `wanted`. It grows 16 times at once.
inline std::ptrdiff_t far_end(std::ptrdiff_t near, std::ptrdiff_t far, std::ptrdiff_t wanted) {
  std::ptrdiff_t width = far - near;
  while (width != 0 && std::abs(width / 16) >= std::abs(wanted - near)) width /= 16;
  return near + width;
}
@ floor_div
inline Int floor_div(Int a, Int b) {
  if (b == 0) fail("division by zero");
  return a / b - (a % b != 0 && (a < 0) != (b < 0));
}
@ floor_mod
inline Int floor_mod(Int a, Int b) {
  if (b == 0) fail("division by zero");
  return a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b;
}
@ at_least
inline Int at_least(Int lowest, Int n) {
  if (n < lowest) fail("an exponent, a count, a step or a function's argument is too small");
  return n;
}
@ checked
inline Int checked(bool has_wrapped, Int n) {
  if (has_wrapped || n == -(Int(1) << 126) * 2) fail("a number does not fit in 128 bits");
  return n;
}
@ checked_sum
inline Int checked_sum(Int a, Int b) {
  const bool has_wrapped = __builtin_add_overflow(a, b, &a);
  return checked(has_wrapped, a);
}
@ checked_product
inline Int checked_product(Int a, Int b) {
  const bool has_wrapped = __builtin_mul_overflow(a, b, &a);
  return checked(has_wrapped, a);
}
@ magnitude
inline Int magnitude(Int n) { return n < 0 ? -n : n; }
@ power
inline Int power(Int base, Int exponent) {
  Int product = exponent % 2 == 1 ? base : 1;
  while ((exponent /= 2) > 0) {
    base *= base;
    if (exponent % 2 == 1) product *= base;
  }
  return product;
}
@ checked_power
inline Int checked_power(Int base, Int exponent) {
  if (magnitude(base) <= 1) return power(base, exponent);
  Int product = 1;
  for (; exponent > 0; --exponent) product = checked_product(product, base);
  return product;
}
@ capped_power
// For comparing with less than `cap`. The base is not negative.
inline Int capped_power(Int base, Int exponent, Int cap) {
  if (base <= 1) return exponent == 0 ? 1 : base;
  Int product = 1;
  for (; exponent > 0; --exponent, product *= base) {
    if (product > cap / base) return cap;
  }
  return product;
}
@ shifted_left
inline Int shifted_left(Int n, Int count) {
  return n == 0 ? 0 : checked_product(n, checked_power(2, count));
}
@ shifted_right
inline Int shifted_right(Int n, Int count) { return n >> std::min<Int>(count, 8 * sizeof n - 1); }
@ gcd
inline Int gcd(Int a, Int b) {
  while (b != 0) a = std::exchange(b, a % b);
  return magnitude(a);
}
@ isqrt
inline Int isqrt(Int n) {
  auto root = Int(std::sqrt(static_cast<long double>(n)));
  while (root > 0 && root > n / root) --root;
  while (root + 1 <= n / (root + 1)) ++root;
  return root;
}
@ popcount
inline Int popcount(Int n) {
  const auto ones = [](unsigned long long bits) { return Int(std::bitset<64>(bits).count()); };
  return ones(n) + (sizeof n > 8 ? ones(n / 2 / 4294967296 / 2147483648) : 0);
}
@ bitlength
inline Int bitlength(Int n) {
  Int length = 0;
  for (; n > 0; n /= 2) ++length;
  return length;
}
@ least_factor
// Of a number above 1 that has none below `first`. Small ones are sieved.
inline Int least_factor(Int n, Int first = 2) {
  static std::vector<unsigned short> sieve;  // 0 for a prime.
  if (n >= 1 << 24) {
    for (Int d = first; d <= n / d; d += 1 + d % 2) {
      if (n % d == 0) return d;
    }
    return n;
  }
  if (n >= Int(sieve.size())) {
    const auto size = std::size_t(std::min<Int>(2 * n + 1000, 1 << 24));
    sieve.assign(size, 0);
    for (std::size_t p = 2; p * p < size; ++p) {
      for (std::size_t k = p * p; sieve[p] == 0 && k < size; k += p) {
        if (sieve[k] == 0) sieve[k] = static_cast<unsigned short>(p);
      }
    }
  }
  return sieve[n] == 0 ? n : sieve[n];
}
@ isprime
inline bool isprime(Int n) { return n > 1 && least_factor(n) == n; }
@ next_prime
// The first prime from n on, or else a number beyond `last`.
inline Int next_prime(Int n, Int last) {
  n = std::max<Int>(n, 2);
  while (n <= last && !isprime(n)) ++n;
  return n;
}
@ divisors
inline List divisors(Int n) {
  List all(n > 0, 1);
  for (Int p = 2; n > 1;) {
    p = least_factor(n, p);
    for (const std::size_t count = all.size(); n % p == 0; n /= p) {
      for (std::size_t i = 0; i < count; ++i) all.push_back(all[all.size() - count] * p);
    }
  }
  std::sort(all.begin(), all.end());
  return all;
}
@ digits
inline List digits(Int n) {
  Int found[40], *first = found + 40;
  do *--first = n % 10;
  while ((n /= 10) > 0);
  return List(first, found + 40);
}
)",
    // Lists.
    R"(
@ len
template <class L>
Int len(const L& list) { return Int(list.size()); }
@ place_in
template <class L>
Int place_in(const L& list, Int index) {
  if (index < 0 || index >= len(list)) fail("an index is out of range");
  return index;
}
@ item
template <class L>
const auto& item(const L& list, Int index) { return list[place_in(list, index)]; }
@ of_length
template <class L>
const L& of_length(const L& list, Int length) {
  if (len(list) != length) fail("a list has the wrong number of items for its names");
  return list;
}
@ sliced
template <class L>
L sliced(const L& list, Int first, Int last) {
  if (last < first) return {};
  return L(list.begin() + place_in(list, first), list.begin() + place_in(list, last) + 1);
}
@ Stretch stretch
// A slice that is only looked at, and so is not copied.
struct Stretch {
  const Int *first, *last;
  const Int* begin() const { return first; }
  const Int* end() const { return last; }
};
inline Stretch stretch(const List& list, Int first, Int last) {
  if (last < first) return {};
  return {&item(list, first), &item(list, last) + 1};
}
@ sliced_from
template <class L>
L sliced_from(const L& list, Int first) { return sliced(list, first, len(list) - 1); }
@ joined
template <class L>
L joined(L list, const L& more) {
  list.insert(list.end(), more.begin(), more.end());
  return list;
}
@ sorted
template <class L>
L sorted(L list) {
  std::sort(list.begin(), list.end());
  return list;
}
@ reversed
template <class L>
L reversed(const L& list) { return L(list.rbegin(), list.rend()); }
@ replaced
template <class L>
L replaced(L list, Int index, const typename L::value_type& value) {
  list[place_in(list, index)] = value;
  return list;
}
@ removed
template <class L>
L removed(L list, Int index) {
  list.erase(list.begin() + place_in(list, index));
  return list;
}
@ without
template <class L>
L without(L list, const typename L::value_type& value) {
  const auto found = std::find(list.begin(), list.end(), value);
  if (found != list.end()) list.erase(found);
  return list;
}
@ contains
template <class L>
bool contains(const L& list, const typename L::value_type& value) {
  return std::find(list.begin(), list.end(), value) != list.end();
}
@ compared
// -1, 0 or 1, in the order of a dictionary.
template <class A, class B>
int compared(const A& a, const B& b) {
  const auto [x, y] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  return x == a.end() ? -(y != b.end()) : y == b.end() || *y < *x ? 1 : -1;
}
@ runs
template <class L>
std::vector<L> runs(const L& list) {
  std::vector<L> all;
  for (const auto& value : list) {
    if (all.empty() || all.back()[0] != value) all.emplace_back();
    all.back().push_back(value);
  }
  return all;
}
@ subsets
// Those of `count` places, and then each larger one up to `most`.
template <class L>
std::vector<L> subsets(const L& list, Int count, Int most) {
  std::vector<L> all;
  for (; count >= 0 && count <= std::min(most, len(list)); ++count) {
    std::vector<char> is_taken(list.size());
    std::fill_n(is_taken.begin(), std::size_t(count), 1);
    do {
      all.emplace_back();
      for (std::size_t i = 0; i < list.size(); ++i) {
        if (is_taken[i]) all.back().push_back(list[i]);
      }
    } while (std::prev_permutation(is_taken.begin(), is_taken.end()));
  }
  return all;
}
template <class L>
std::vector<L> subsets(const L& list, Int count) { return subsets(list, count, count); }
template <class L>
std::vector<L> subsets(const L& list) { return subsets(list, 0, len(list)); }
@ increasing
template <class L>
bool increasing(const L& list) {
  const auto falls = [](const auto& a, const auto& b) { return a >= b; };
  return std::adjacent_find(list.begin(), list.end(), falls) == list.end();
}
@ distinct
template <class L>
bool distinct(const L& list) { return increasing(sorted(list)); }
@ permutation
inline bool permutation(const List& list) {
  const auto fits = [&](Int n) { return 1 <= n && n <= len(list); };
  return std::all_of(list.begin(), list.end(), fits) && distinct(list);
}
@ tree
inline bool tree(Int count, const std::vector<List>& edges) {
  if (count != len(edges) + 1) return false;
  List leader(edges.size() + 2);
  for (const List& edge : edges) {
    List ends = of_length(edge, 2);
    for (Int& end : ends) {
      if (end < 1 || end > count) return false;
      for (; leader[end] != 0; end = leader[end]) {
        if (leader[leader[end]] != 0) leader[end] = leader[leader[end]];
      }
    }
    if (ends[0] == ends[1]) return false;
    leader[ends[0]] = ends[1];
  }
  return true;
}
@ text_of
inline List text_of(std::string_view word) {
  List codes;
  for (const unsigned char code : word) codes.push_back(code);
  return codes;
}
@ as_text
inline List as_text(List codes) {
  for (const Int code : codes) {
    if (code < 0 || code > 255) fail("a character's code is in 0..255");
  }
  return codes;
}
@ string_of
inline std::string string_of(const List& codes) { return std::string(codes.begin(), codes.end()); }
@ decimal
inline std::string decimal(Int n) {
  std::string word;
  for (Int rest = magnitude(n); word.empty() || rest > 0; rest /= 10) word += char('0' + rest % 10);
  if (n < 0) word += '-';
  return std::string(word.rbegin(), word.rend());
}
)",
    // Indexes.
    R"(
@ has_items
inline bool has_items(Int first, Int last, std::size_t length) {
  if (first <= last && (first < 0 || last >= Int(length))) fail("an index is out of range");
  return first <= last;
}
@ Sums
// The sum of any slice, at once.
struct Sums {
  List before{0};

  explicit Sums(const List& list) {
    for (const Int n : list) before.push_back(before.back() + n);
  }
  Int over(Int first, Int last) const {
    return has_items(first, last, before.size() - 1) ? before[last + 1] - before[first] : 0;
  }
};
@ Extremes
// The least or greatest item of any slice, from a segment tree.
template <bool is_max>
struct Extremes {
  List nodes;

  static Int better(Int a, Int b) { return is_max ? std::max(a, b) : std::min(a, b); }
  explicit Extremes(const List& list) : nodes(joined(list, list)) {
    for (auto i = list.size(); i-- > 1;) nodes[i] = better(nodes[2 * i], nodes[2 * i + 1]);
  }
  Int over(Int first, Int last) const {
    if (!has_items(first, last, nodes.size() / 2)) fail("min or max of nothing");
    std::size_t from = nodes.size() / 2 + first, end = nodes.size() / 2 + last + 1;
    Int best = nodes[from];
    for (; from < end; from /= 2, end /= 2) {
      if (from % 2 == 1) best = better(best, nodes[from++]);
      if (end % 2 == 1) best = better(best, nodes[--end]);
    }
    return best;
  }
};
@ Places
// Whether a slice has a number, by binary search.
struct Places {
  std::vector<std::pair<Int, Int>> all;

  explicit Places(const List& list) {
    for (const Int n : list) all.emplace_back(n, len(all));
    std::sort(all.begin(), all.end());
  }
  bool has(Int n, Int first, Int last) const {
    if (!has_items(first, last, all.size())) return false;
    const auto found = std::lower_bound(all.begin(), all.end(), std::pair(n, first));
    return found != all.end() && found->first == n && found->second <= last;
  }
};
@ is_among
template <class L, class Row>
bool is_among(const L& sorted_rows, const Row& row) {
  const auto is_less = [](const auto& a, const auto& b) { return compared(a, b) < 0; };
  return std::binary_search(sorted_rows.begin(), sorted_rows.end(), row, is_less);
}
@ Groups
// Rows by their key: adjacency lists, where the key is a vertex.
template <class Key, class Row>
struct Groups {
  using Entries = std::vector<std::pair<Key, Row>>;
  struct Span {
    const Row *first, *last;
    const Row* begin() const { return first; }
    const Row* end() const { return last; }
  };
  std::vector<Key> keys;  // Sorted; or none, where the keys are small enough to be places.
  std::vector<int> starts;
  std::vector<Row> rows;

  explicit Groups(const Entries& entries) : rows(entries.size()) {
    std::size_t count = 0;
    for (const auto& entry : entries) count = std::max(count, place_of(entry.first));
    if (count > 4 * entries.size() + 1000) {
      for (const auto& entry : entries) keys.push_back(entry.first);
      keys = sorted(std::move(keys));
      count = keys.size();
    }
    starts.resize(count + 2);
    for (const auto& entry : entries) ++starts[place_of(entry.first)];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (auto i = entries.size(); i-- > 0;) rows[--starts[place_of(entries[i].first)]] = entries[i].second;
  }
  std::size_t place_of(const Key& key) const {
    if constexpr (std::is_same_v<Key, Int>) {
      if (keys.empty() && 0 <= key && key < 1 << 30) return std::size_t(key);
    }
    const auto found = std::lower_bound(keys.begin(), keys.end(), key);
    return found != keys.end() && *found == key ? std::size_t(found - keys.begin()) : 1 << 30;
  }
  Span of(const Key& key) const {
    const std::size_t place = place_of(key);
    if (place + 1 >= starts.size()) return {};
    return {rows.data() + starts[place], rows.data() + starts[place + 1]};
  }
};
@ pack
// Writes a value as bytes, few for small numbers.
inline void pack(std::string& bytes, Int n) {
  for (; n < -64 || n >= 64; n >>= 7) bytes += char((n & 127) | 128);
  bytes += char(n & 127);
}
template <class T>
void pack(std::string& bytes, const std::vector<T>& list) {
  pack(bytes, len(list));
  for (const T& value : list) pack(bytes, value);
}
@ Numbering
// Gives each key the next number when it is first seen. It is a hash table with linear probing.
struct Numbering {
  struct Slot {
    unsigned hash = 0, start = 0;
    int number = -1;
  };
  std::string key;   // The one that is being packed. No key begins with another.
  std::string seen;  // All the keys.
  std::vector<Slot> slots = std::vector<Slot>(16);
  int count = 0;

  void grow() {
    for (const Slot& slot : std::exchange(slots, std::vector<Slot>(2 * slots.size()))) {
      std::size_t at = slot.hash;
      while (slot.number >= 0 && slots[at &= slots.size() - 1].number >= 0) ++at;
      if (slot.number >= 0) slots[at] = slot;
    }
  }
  int number_of_key() {
    if (count >= 1 << 30 || seen.size() >= 1U << 31) fail("there are too many positions");
    if (count >= int(slots.size() / 4 * 3)) grow();
    const auto hash = unsigned(std::hash<std::string>()(key));
    for (std::size_t at = hash;; ++at) {
      Slot& slot = slots[at &= slots.size() - 1];
      if (slot.number < 0) {
        slot = {hash, unsigned(seen.size()), count};
        seen += key;
        return count++;
      }
      if (slot.hash == hash && seen.compare(slot.start, key.size(), key) == 0) return slot.number;
    }
  }
};
)",
    // Input and output.
    R"(
@ peek_byte take_byte input_buffer input_next input_end
char input_buffer[1 << 16];
std::size_t input_next, input_end;
inline int peek_byte() {
  if (input_next == input_end) {
    input_next = 0;
    input_end = std::fread(input_buffer, 1, sizeof input_buffer, stdin);
  }
  return input_next == input_end ? -1 : static_cast<unsigned char>(input_buffer[input_next]);
}
inline int take_byte() {
  const int byte = peek_byte();
  if (byte < 0) fail("the input ends too soon");
  ++input_next;
  return byte;
}
@ input_ended
inline bool input_ended() {
  while (0 <= peek_byte() && peek_byte() <= ' ') take_byte();
  return peek_byte() < 0;
}
@ read_number
inline Int read_number(Int lowest, Int highest) {
  input_ended();
  const Int sign = peek_byte() == '-' ? -1 : 1;
  if (sign < 0 || peek_byte() == '+') take_byte();
  if (peek_byte() < '0' || peek_byte() > '9') fail("the input lacks a number");
  const Int most = sign < 0 ? -lowest : highest;
  Int n = 0;
  for (int byte; '0' <= (byte = peek_byte()) && byte <= '9'; ++input_next) {
    if (n > most / 10 || 10 * n - most > '0' - byte) fail("a number of the input is out of range");
    n = 10 * n + (byte - '0');
  }
  if (sign * n < lowest || sign * n > highest) fail("a number of the input is out of range");
  return sign * n;
}
@ read_word
inline List read_word() {
  if (input_ended()) fail("the input lacks a word");
  List codes;
  while (peek_byte() > ' ') codes.push_back(take_byte());
  return codes;
}
@ read_text
inline List read_text(Int shortest, Int longest, Int lowest, Int highest) {
  const List codes = longest > 0 ? read_word() : List();
  if (len(codes) < shortest || len(codes) > longest) fail("a word of the input has a wrong length");
  for (const Int code : codes) {
    if (code < lowest || code > highest) fail("a character of the input is out of range");
  }
  return codes;
}
@ read_list
template <class Read>
auto read_list(Int length, Read read_item) {
  std::vector<decltype(read_item())> list;
  list.reserve(std::size_t(length));
  while (len(list) < length) list.push_back(read_item());
  return list;
}
@ printed
std::string printed;
@ print_word
inline void print_word(const std::string& word) {
  if (!word.empty() && !printed.empty() && printed.back() != '\n') printed += ' ';
  printed += word;
}
@ print_numbers
inline void print_numbers(Int n) { print_word(decimal(n)); }
template <class T>
void print_numbers(const std::vector<T>& list) {
  for (const T& value : list) print_numbers(value);
}
@ print_text
inline void print_text(Int code) { print_word(std::string(1, char(code))); }
inline void print_text(const List& codes) { print_word(string_of(codes)); }
template <class T>
void print_text(const std::vector<std::vector<T>>& list) {
  for (const auto& value : list) print_text(value);
}
@ take_argument
inline void take_argument(Int& to, long long from) { to = Int(from); }
inline void take_argument(Int& to, int from) { to = from; }
inline void take_argument(Int& to, char from) { to = static_cast<unsigned char>(from); }
template <class To, class From>
auto take_argument(To& to, const From& from) -> decltype(void(from.size())) {
  if constexpr (std::is_same_v<To, std::vector<typename To::value_type>>) to.resize(from.size());
  for (std::size_t i = 0; i < to.size(); ++i) take_argument(to[i], from[i]);
}
@ read_json next_sign
// Passes white space, commas, and a label such as `a =`.
inline int next_sign() {
  for (; !input_ended() && peek_byte() == ','; take_byte()) continue;
  std::string word;
  while (std::isalpha(peek_byte()) || peek_byte() == '_' || (!word.empty() && std::isdigit(peek_byte()))) {
    word += char(take_byte());
  }
  if (word.empty()) return peek_byte();
  if (input_ended() || peek_byte() != '=') return word == "true" ? 1 : 0;
  take_byte();
  return next_sign();
}
inline void read_json(long long& n) {
  const int sign = next_sign();
  if (sign < 0) fail("the input ends too soon");
  std::string word;
  while (sign > 1 && (peek_byte() == '-' || std::isdigit(peek_byte()))) word += char(take_byte());
  n = sign > 1 ? std::stoll(word) : sign;
}
inline void read_json(int& n) {
  long long wide = 0;
  read_json(wide);
  if ((n = int(wide)) != wide) fail("a number of the input is out of range");
}
inline void read_json(char& code);
inline void read_json(std::string& text) {
  const int opener = next_sign();
  take_byte();
  for (; opener == '[' && next_sign() != ']'; read_json(text.back())) text += ' ';
  for (int byte; (byte = take_byte()) != '"' && opener == '"'; text += char(byte)) {
    if (byte != '\\') continue;
    const std::size_t place = std::string_view("bfnrt").find(char(byte = take_byte()));
    if (place != std::string_view::npos) byte = "\b\f\n\r\t"[place];
    if (byte != 'u') continue;
    std::string code;
    while (code.size() < 4) code += char(take_byte());
    if ((byte = std::stoi(code, nullptr, 16)) > 127) fail("write that character without an escape");
  }
}
inline void read_json(char& code) {
  std::string text;
  read_json(text);
  code = text[0];
}
template <class T>
void read_json(std::vector<T>& list) {
  if (next_sign() != '[') fail("the input lacks a list");
  for (take_byte(); next_sign() != ']';) read_json(list.emplace_back());
  take_byte();
}
@ json_of
inline std::string json_of(bool truth) { return truth ? "true" : "false"; }
inline std::string json_of(int n) { return std::to_string(n); }
inline std::string json_of(long long n) { return std::to_string(n); }
inline std::string json_of(const std::string& text) {
  std::string json = "\"";
  for (const char c : text) {
    const std::size_t place = std::string_view("\"\\\b\f\n\r\t").find(c);
    json += place == std::string_view::npos ? std::string{c} : std::string{'\\', "\"\\bfnrt"[place]};
  }
  return json + "\"";
}
)",
};

}  // namespace whowins::emit
