#include "libgen/core/error.hpp"

#include <utility>

namespace deadfall {

Error::Error(const std::string& message, std::string help) : std::runtime_error(message), help_(std::move(help)) {}

}  // namespace deadfall
