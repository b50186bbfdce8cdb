#pragma once

#include <string>
#include <string_view>

namespace deadfall::test {

// A path within the build folder.
std::string build_path(std::string_view relative);

}  // namespace deadfall::test
