#pragma once

#include <string>

/// StonesGame with the interface that TopCoder's judge calls, and so outside our namespace.
class StonesGame {
 public:
  /// "Romeo", "Strangelet" or "Draw", in constant time. Throws `whowins::Error` when M, K or L is
  /// outside 1..N, or when M == L.
  ///
  ///     StonesGame().winner(5, 5, 2, 3)  // "Strangelet"
  std::string winner(int N, int M, int K, int L);
};
