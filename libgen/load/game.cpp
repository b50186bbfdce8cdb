#include "libgen/load/game.hpp"

#include "libgen/io/files.hpp"
#include "libgen/io/folders.hpp"

namespace deadfall {

std::optional<std::string> nearest_settings(const std::string& file) {
    for (std::string above = canonical_path(beside(file, "."));; above.erase(above.rfind('/'))) {
        if (is_file(above + "/.deadfall.json")) return above + "/.deadfall.json";
        if (above.find('/') == std::string::npos) return std::nullopt;
    }
}

std::shared_ptr<const Game> game_of_settings(const Document& settings) {
    Diagnostics faults;
    if (auto refusal = newer_format(settings.root, "settings", settings_format)) faults.push_back(*refusal);
    const Json* changes = settings.root.find("game");
    auto game = changes != nullptr ? game_with(*changes, "/game", faults) : built_in_game();
    throw_if_errors(settings, faults);
    return game;
}

std::shared_ptr<const Game> game_for(const std::string& file, const std::string& settings_file) {
    const std::string path = settings_file.empty() ? nearest_settings(file).value_or("") : settings_file;
    return path.empty() ? built_in_game() : game_of_settings(read_json_file(path));
}

}  // namespace deadfall
