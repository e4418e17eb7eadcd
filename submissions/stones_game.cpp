// StonesGame (TopCoder SRM 493).
// Every move can be undone, so a game that is not decided within two moves is a draw.
#include <algorithm>
#include <string>

class StonesGame {
 public:
  std::string winner(int N, int M, int K, int L) {
    // One move from p reaches every second place from lowest(p) to highest(p).
    const auto lowest = [&](long long p) { return std::max(K - p + 1, p - K + 1); };
    const auto highest = [&](long long p) { return std::min(p + K - 1, 2LL * N - K + 1 - p); };
    const auto reaches_goal = [&](long long p) {
      return lowest(p) <= L && L <= highest(p) && (L - lowest(p)) % 2 == 0;
    };
    if (reaches_goal(M)) return "Romeo";
    return reaches_goal(lowest(M)) && reaches_goal(highest(M)) ? "Strangelet" : "Draw";
  }
};
