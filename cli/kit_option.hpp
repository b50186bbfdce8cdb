#pragma once

#include "cli/command.hpp"
#include "libgen/mesh/kit.hpp"

namespace deadfall::cli {

[[nodiscard]] inline Option kit_option() {
    return {"--kit", "DIR|FILE", "Dress the map in a kit: a folder of OBJ, glTF or GLB pieces, or a kit file"};
}

// It has no pieces without the flag.
[[nodiscard]] inline Kit kit_from(const Arguments& arguments) {
    const std::optional<std::string> path = arguments.text("--kit");
    return path ? read_kit(*path) : Kit{};
}

}  // namespace deadfall::cli
