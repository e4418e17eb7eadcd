#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace whowins {

/// In quotes. A byte that is not UTF-8 becomes U+FFFD.
inline std::string json_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace whowins
