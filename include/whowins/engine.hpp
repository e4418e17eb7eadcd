#pragma once

#include <cstdint>

namespace whowins {

enum class Engine : std::uint8_t {
  automatic,  ///< A search where that is quick, and otherwise a formula if one can be proved.
  reference,  ///< The plain, obviously right search.
  search,     ///< The fastest search for the shape of these rules.
  formula,    ///< Only from a proof.
};

}  // namespace whowins
