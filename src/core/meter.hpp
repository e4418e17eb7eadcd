#pragma once

#include <memory>

#include "core/budget.hpp"
#include "core/integer.hpp"

namespace whowins {

/// What a value takes beyond `sizeof(Integer)`.
inline double extra_bytes(const Integer& value) {
  constexpr double overhead = 64;
  return value.is_word() ? 0 : overhead + static_cast<double>(value.bit_length()) / 8;
}

/// Charges a budget for something that is built of many small pieces: for its memory, and for the
/// time that filling so much takes. The charge moves in blocks, so a small thing costs nothing.
class Meter {
 public:
  /// `what` is as for a `Reservation`.
  Meter(Budget& budget, const char* what) : budget_(budget), what_(what) {}

  void add(double bytes) {
    constexpr double block = 1 << 14;
    constexpr double bytes_for_a_step = 8;
    bytes_ += bytes;
    if (bytes_ > charged_ + block) {
      if (!reservation_) reservation_ = std::make_shared<Reservation>(budget_, what_);
      reservation_->resize(bytes_);
      charged_ = bytes_;
    }
    budget_.tick(static_cast<std::int64_t>(bytes / bytes_for_a_step));
  }

  [[nodiscard]] double bytes() const { return bytes_; }
  /// Says that all that was added since `bytes()` gave `earlier` has been freed.
  void rewind(double earlier) { bytes_ = earlier; }

  /// Keeps the charge after the meter has gone. It may be null.
  [[nodiscard]] std::shared_ptr<const Reservation> charge() const { return reservation_; }

 private:
  Budget& budget_;
  const char* what_;
  double bytes_ = 0;
  double charged_ = 0;
  std::shared_ptr<Reservation> reservation_;
};

}  // namespace whowins
