#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace deadfall {

// Takes a file's bytes piece by piece, since a mesh can be far larger than anything else that we write.
using ByteSink = std::function<void(std::string_view)>;

[[nodiscard]] inline ByteSink appending_to(std::string& bytes) {
    return [&bytes](std::string_view piece) { bytes += piece; };
}

}  // namespace deadfall
