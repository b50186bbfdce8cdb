#pragma once

#include <memory>
#include <optional>
#include <string>

#include "libgen/battlefield/game/game.hpp"
#include "libgen/io/document.hpp"

// From a file to the game that its project's settings describe.
namespace deadfall {

// The newest version of .deadfall.json. Version 2 added `game`.
inline constexpr int settings_format = 2;

// The .deadfall.json in the file's folder, or in the nearest folder above it.
[[nodiscard]] std::optional<std::string> nearest_settings(const std::string& file);

// The built-in game with the `game` key of these settings laid over it. Throws Error at the first fault in that key.
[[nodiscard]] std::shared_ptr<const Game> game_of_settings(const Document& settings);

// The game that a file is made for, which need not exist yet: that of `settings_file`, or else of the nearest
// settings. Throws Error if those cannot be read.
[[nodiscard]] std::shared_ptr<const Game> game_for(const std::string& file, const std::string& settings_file = {});

}  // namespace deadfall
