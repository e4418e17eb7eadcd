#pragma once

#include <fmt/format.h>

#include <utility>

#include "whowins/error.hpp"

namespace whowins {

template <typename... Args>
Error bad_input(fmt::format_string<Args...> format, Args&&... args) {
  return {Error::Kind::bad_input, fmt::format(format, std::forward<Args>(args)...)};
}

template <typename... Args>
Error over_limit(fmt::format_string<Args...> format, Args&&... args) {
  return {Error::Kind::limit, fmt::format(format, std::forward<Args>(args)...)};
}

}  // namespace whowins
