#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "libgen/battlefield/mission.hpp"
#include "libgen/io/document.hpp"

// From a mission to its map, and from a map to its missions.
namespace deadfall {

struct MissionFile {
    Document document;
    Mission mission;
};

// The `past-limit` finding for a mission that is too large to read.
[[nodiscard]] std::optional<Diagnostic> mission_past_limit(const Json& root);

// Throws Error if the file is not a JSON object, or is past that limit. Its game is that of game_for().
[[nodiscard]] MissionFile load_mission(Document document, const std::string& settings_file = {});

// The file that a mission's `map_path` names. It is looked for as the game does, less any leading `:/`, from the
// mission's folder and the working folder and up to four parents of each; then by its file name alone, beside the
// mission and in ../maps/.
[[nodiscard]] std::optional<std::string> find_mission_map(const std::string& mission_path, const std::string& map_path);

// Whether that search ends at a file that the game would not find, even with the mission's folder in its `assets`.
[[nodiscard]] bool is_found_only_by_name(const std::string& mission_path, const std::string& map_path);

// The `map_path` by which a mission saved at `mission_path` names the map file. From `missions/` to a `maps/` beside
// it, that is the form that the game's own missions have, and otherwise it is a relative path.
[[nodiscard]] std::string map_path_for(const std::string& mission_path, const std::string& map_file);

// What to try when that search fails: the likely slip in `map_path` if there is one, or else where it looked.
[[nodiscard]] std::string missing_map_help(const std::string& mission_path, const std::string& map_path);

// The mission's map, for commands that cannot go on without it. Throws Error.
[[nodiscard]] std::string require_mission_map(const MissionFile& file);

struct MissionsOfMap {
    std::vector<MissionFile> files;                  // in name order
    std::set<std::string, std::less<>> fired_traps;  // the ids that any of them fires
    std::vector<Document> unreadable;  // those that seem to name the map, with the faults that stop them being read
};

// Finds the missions in ../missions/, as seen from a map's folder, whose `map_path` leads to that map. Each folder
// is read once, with the settings that the first caller gives. Several threads may ask at once.
class MissionIndex {
public:
    [[nodiscard]] const MissionsOfMap& of_map(const std::string& map_path, const std::string& settings_file) const;

private:
    mutable std::mutex mutex_;
    // By canonical path: of the folder, and then of the map.
    mutable std::map<std::string, std::map<std::string, MissionsOfMap>> folders_;
};

}  // namespace deadfall
