#pragma once

#include <span>
#include <string_view>

// Files compiled into the library by cmake/embed.cmake, so that the program needs nothing beside it.
namespace deadfall {

struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

// Everything under libgen/generate/recipes, named by its path from there, in name order.
[[nodiscard]] std::span<const EmbeddedFile> embedded_recipes();
// libgen/battlefield/game/game.json alone.
[[nodiscard]] std::span<const EmbeddedFile> embedded_game();
// DejaVuSans.ttf alone.
[[nodiscard]] std::span<const EmbeddedFile> embedded_fonts();

}  // namespace deadfall
