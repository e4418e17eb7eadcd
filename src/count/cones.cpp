// The integer points of a polytope, as a signed sum of cones whose edges span the whole lattice.
//
// Each wall is first moved outwards by less than 1. That lets no new point in, and leaves just d
// walls at each corner. The polytope is then the sum of the cones at its corners (Brion, 1988). A
// cone whose walls have a determinant above 1 is a signed sum of d with much smaller ones, each
// with one wall replaced by a short vector (Barvinok, 1994). What that leaves over holds whole
// lines, whose generating function is 0. In a fixed dimension, the cost is polynomial in the
// digits of the coefficients. Tested in tests/count/polytope_test.cpp.
#include "count/cones.hpp"

#include <numeric>
#include <optional>
#include <random>
#include <set>

#include "core/error.hpp"

namespace whowins::count {
namespace {

constexpr std::int64_t steps_for_a_product = 20;
/// The walls move by multiples of 1 / `fineness`.
constexpr std::int64_t fineness = 1 << 20;

void add_multiple(Vector& sum, const Integer& factor, const Vector& added) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * added[i];
}

Integer nearest_quotient(const Integer& a, const Integer& b) { return (2 * a + b) / (2 * b); }

/// Walls and edges, where wall i times edge j is `index` if i is j, and otherwise 0.
struct Frame {
  std::vector<Vector> walls;
  std::vector<Vector> edges;
  Integer index = 1;

  explicit Frame(std::size_t dimension) : walls(dimension, Vector(dimension)) {
    for (std::size_t i = 0; i < dimension; ++i) walls[i][i] = 1;
    edges = walls;
  }

  void replace(std::size_t place, const Vector& wall, Budget& budget) {
    budget.tick(4 * steps_for_a_product * std::ssize(wall) * std::ssize(wall));
    Integer pivot = dot(wall, edges[place]);
    if (pivot < 0) {
      pivot = -pivot;
      for (Integer& entry : edges[place]) entry = -entry;
    }
    for (std::size_t j = 0; j < edges.size(); ++j) {
      if (j == place) continue;
      const Integer along = dot(wall, edges[j]);
      for (std::size_t i = 0; i < wall.size(); ++i)
        edges[j][i] = (pivot * edges[j][i] - along * edges[place][i]) / index;
    }
    walls[place] = wall;
    index = pivot;
  }
};

/// The reduction of Lenstra, Lenstra and Lovász (1982), in integers. Only the speed rests on it.
void shorten(std::vector<Vector>& basis, Budget& budget) {
  const std::size_t n = basis.size();
  Vector gram(n + 1, 1);                    // The Gram determinants of the first few vectors.
  std::vector<Vector> slant(n, Vector(n));  // Gram and Schmidt's coefficients, times those.
  for (std::size_t k = 0; k < n; ++k) {
    for (std::size_t j = 0; j <= k; ++j) {
      Integer product = dot(basis[k], basis[j]);
      for (std::size_t i = 0; i < j; ++i)
        product = (gram[i + 1] * product - slant[k][i] * slant[j][i]) / gram[i];
      (j < k ? slant[k][j] : gram[k + 1]) = product;
    }
  }
  for (std::size_t k = 1; k < n;) {
    budget.tick(8 * steps_for_a_product * std::ssize(basis) * std::ssize(basis));
    for (std::size_t j = k; j-- > 0;) {
      const Integer times = nearest_quotient(slant[k][j], gram[j + 1]);
      add_multiple(basis[k], -times, basis[j]);
      add_multiple(slant[k], -times, slant[j]);
      slant[k][j] -= times * gram[j + 1];
    }
    const Integer lean = slant[k][k - 1];
    const Integer swapped = (gram[k - 1] * gram[k + 1] + lean * lean) / gram[k];
    if (4 * swapped >= 3 * gram[k]) {
      ++k;
      continue;
    }
    std::swap(basis[k], basis[k - 1]);
    for (std::size_t j = 0; j + 1 < k; ++j) std::swap(slant[k][j], slant[k - 1][j]);
    for (std::size_t i = k + 1; i < n; ++i) {
      const Integer old = slant[i][k];
      slant[i][k] = (gram[k + 1] * slant[i][k - 1] - lean * old) / gram[k];
      slant[i][k - 1] = (swapped * old + lean * slant[i][k]) / gram[k + 1];
    }
    gram[k] = swapped;
    k = std::max<std::size_t>(k - 1, 1);
  }
}

/// Shares of the walls, in units of 1 / index, that add up to an integer vector. None is beyond a
/// half, and some are positive.
Vector small_shares(const Frame& frame, Budget& budget) {
  const std::size_t n = frame.edges.size();
  std::vector<Vector> choices(n, Vector(n));
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) choices[i][j] = frame.edges[j][i];
  }
  shorten(choices, budget);
  Vector best;
  Integer least;
  for (Vector& shares : choices) {
    Integer size;
    for (Integer& share : shares) {
      share -= nearest_quotient(share, frame.index) * frame.index;
      size += abs(share);
    }
    if (size == 0 || (least != 0 && size >= least)) continue;
    best = shares;
    least = size;
  }
  if (std::ranges::max(best) <= 0) {
    for (Integer& share : best) share = -share;
  }
  return best;
}

class Corners {
 public:
  Corners(const std::vector<Affine>& forms, std::size_t dimension, unsigned seed, Budget& budget)
      : forms_(forms), dimension_(dimension), budget_(budget), memory_(budget, "counting") {
    std::mt19937 random(seed);
    for (const Affine& form : forms) {
      const auto shift = static_cast<std::int64_t>(1 + random() % (fineness - 1));
      offsets_.push_back(form.constant * fineness + shift);
    }
  }

  /// None if more than d of the moved walls happen to meet.
  std::optional<std::vector<Cone>> cones() {
    std::vector<Corner> open;
    std::set<std::set<std::size_t>> seen;
    if (std::optional<Corner> first = first_corner()) open.push_back(std::move(*first));
    if (!open.empty()) seen.emplace(open[0].walls.begin(), open[0].walls.end());
    while (!open.empty()) {
      const Corner corner = std::move(open.back());
      open.pop_back();
      const Vector slack = slacks_at(corner);
      if (std::ranges::count(slack, Integer()) > std::ssize(corner.walls)) return std::nullopt;
      add_cones(corner.frame, 1, point_of(corner), corner.frame.index * fineness);
      for (std::size_t j = 0; j < dimension_; ++j) {
        std::vector<std::size_t> walls = corner.walls;
        walls[j] = wall_ahead(corner.frame.edges[j], slack);
        if (seen.emplace(walls.begin(), walls.end()).second)
          put(open.emplace_back(corner), j, walls[j]);
      }
    }
    return std::move(cones_);
  }

 private:
  struct Corner {
    Frame frame;
    std::vector<std::size_t> walls;  // Among the forms.
  };

  static Error unbounded() { return over_limit("there is no end to the points to count"); }

  void put(Corner& corner, std::size_t place, std::size_t wall) {
    corner.frame.replace(place, forms_[wall].coefficients, budget_);
    corner.walls[place] = wall;
  }

  /// Times the index and the fineness, as are the slacks.
  [[nodiscard]] Vector point_of(const Corner& corner) const {
    Vector point(dimension_);
    for (std::size_t j = 0; j < dimension_; ++j)
      add_multiple(point, -offsets_[corner.walls[j]], corner.frame.edges[j]);
    return point;
  }

  Vector slacks_at(const Corner& corner) {
    budget_.tick(8 * steps_for_a_product * std::ssize(forms_) * std::ssize(corner.walls));
    const Vector point = point_of(corner);
    Vector slack(forms_.size());
    for (std::size_t i = 0; i < forms_.size(); ++i)
      slack[i] = dot(forms_[i].coefficients, point) + offsets_[i] * corner.frame.index;
    return slack;
  }

  /// By the simplex method, with Bland's rule against going round in circles.
  std::optional<Corner> first_corner() {
    Corner corner{Frame(dimension_), std::vector<std::size_t>(dimension_)};
    for (std::size_t j = 0; j < dimension_; ++j) {
      const auto crossing = std::ranges::find_if(forms_, [&](const Affine& form) {
        return dot(form.coefficients, corner.frame.edges[j]) != 0;
      });
      if (crossing == forms_.end()) throw unbounded();
      put(corner, j, crossing - forms_.begin());
    }
    while (true) {
      const Vector slack = slacks_at(corner);
      const auto broken = std::ranges::find_if(slack, [](const Integer& one) { return one < 0; });
      if (broken == slack.end()) return corner;
      const std::size_t wall = broken - slack.begin();
      std::optional<std::size_t> place;
      for (std::size_t j = 0; j < dimension_; ++j) {
        const bool helps = dot(forms_[wall].coefficients, corner.frame.edges[j]) > 0;
        if (helps && (!place || corner.walls[j] < corner.walls[*place])) place = j;
      }
      if (!place) return std::nullopt;
      put(corner, *place, wall);
    }
  }

  [[nodiscard]] std::size_t wall_ahead(const Vector& edge, const Vector& slack) const {
    std::size_t nearest = 0;
    Integer its_speed;
    for (std::size_t i = 0; i < forms_.size(); ++i) {
      const Integer speed = -dot(forms_[i].coefficients, edge);
      if (speed <= 0 || (its_speed > 0 && slack[i] * its_speed >= slack[nearest] * speed)) continue;
      nearest = i;
      its_speed = speed;
    }
    if (its_speed == 0) throw unbounded();
    return nearest;
  }

  /// The cone stands at `point` / `scale`.
  void add_cones(const Frame& whole, int whole_sign, const Vector& point, const Integer& scale) {
    std::vector<std::pair<Frame, int>> open{{whole, whole_sign}};
    while (!open.empty()) {
      const auto [frame, sign] = std::move(open.back());
      open.pop_back();
      if (frame.index == 1) {
        Cone& cone = cones_.emplace_back(Cone{sign, Vector(dimension_), frame.edges});
        for (std::size_t j = 0; j < dimension_; ++j)
          add_multiple(cone.apex, -(-dot(frame.walls[j], point) / scale), frame.edges[j]);
        const auto side = static_cast<double>(dimension_ + 2);
        memory_.resize(memory_.bytes() + 2 * side * side * sizeof(Integer));
        continue;
      }
      const Vector shares = small_shares(frame, budget_);
      Vector wall(dimension_);
      for (std::size_t j = 0; j < dimension_; ++j) add_multiple(wall, shares[j], frame.walls[j]);
      for (Integer& entry : wall) entry = entry / frame.index;
      for (std::size_t j = 0; j < dimension_; ++j) {
        if (shares[j] == 0) continue;
        open.emplace_back(frame, shares[j] > 0 ? sign : -sign).first.replace(j, wall, budget_);
      }
    }
  }

  const std::vector<Affine>& forms_;
  std::size_t dimension_;
  Budget& budget_;
  Reservation memory_;
  Vector offsets_;
  std::vector<Cone> cones_;
};

}  // namespace

Integer dot(const Vector& a, const Vector& b) {
  Integer sum;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] != 0 && b[i] != 0) sum += a[i] * b[i];
  }
  return sum;
}

std::vector<Cone> cones_of(const std::vector<Affine>& non_negative, std::size_t dimension,
                           Budget& budget) {
  for (unsigned seed = 0;; ++seed) {
    if (auto cones = Corners(non_negative, dimension, seed, budget).cones()) return *cones;
  }
}

}  // namespace whowins::count
