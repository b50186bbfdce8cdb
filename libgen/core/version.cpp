#include "libgen/core/version.hpp"

namespace deadfall {

std::string_view program_version() { return DEADFALL_VERSION; }

}  // namespace deadfall
