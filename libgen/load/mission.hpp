#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/battlefield/mission.hpp"
#include "libgen/io/document.hpp"

// From a mission to its map, and from a map to its missions.
namespace deadfall {

struct MissionFile {
    Document document;
    Mission mission;
};

// Throws Error if the file cannot be read or is not a JSON object.
[[nodiscard]] MissionFile load_mission(const std::string& path);

// The file that a mission's `map_path` names. It is looked for as the game does, less any leading `:/`, from the
// mission's folder and the working folder and up to four parents of each; then by its file name alone, beside the
// mission and in ../maps/.
[[nodiscard]] std::optional<std::string> find_mission_map(const std::string& mission_path, const std::string& map_path);

// That search, in words for a user who has to find out why it failed.
inline constexpr std::string_view mission_map_search =
    "it is looked for from the mission's folder and the working folder, up to four folders above each, and then by "
    "name beside the mission and in ../maps/";

// The same, for commands that cannot go on without it: throws an Error that says where it was looked for.
[[nodiscard]] std::string require_mission_map(const MissionFile& file);

// The missions in ../missions/, as seen from the map's folder, whose `map_path` leads to this map, in name order.
// Files there that cannot be read are passed over.
[[nodiscard]] std::vector<MissionFile> missions_of_map(const std::string& map_path);

}  // namespace deadfall
