#include "libgen/load/mission.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/folders.hpp"
#include "libgen/io/rule_ids.hpp"
#include "libgen/load/game.hpp"

namespace deadfall {
namespace {

constexpr int parents_searched = 4;
constexpr std::size_t most_mission_values = 100'000;

std::size_t count_values(const Json& value) {
    std::size_t count = 1;
    for (const Json& item : value.items()) count += count_values(item);
    for (const JsonMember& member : value.members()) count += count_values(member.value);
    return count;
}

std::vector<std::string> places_for_map(const std::string& mission_path, const std::string& map_path) {
    const std::string relative = map_path.starts_with(":/") ? map_path.substr(2) : map_path;
    std::vector<std::string> places;
    // The mission's folder stands in for the game's, which holds it. It comes first so that the answer does not
    // depend on where we are run from.
    for (const bool from_mission : {true, false}) {
        std::string up;
        for (int parent = 0; parent <= parents_searched; ++parent, up += "../") {
            places.push_back(from_mission ? beside(mission_path, up + relative) : up + relative);
        }
    }
    // The game's `assets` may have been checked out under another name.
    if (constexpr std::string_view assets = "assets/"; relative.starts_with(assets)) {
        places.push_back(beside(mission_path, "../" + relative.substr(assets.size())));
    }
    return places;
}

std::optional<std::string> first_map_among(const std::vector<std::string>& places, const std::string& mission_path) {
    for (const std::string& place : places) {
        // A mission often has its map's file name, and must not be taken for it.
        if (is_file(place) && !same_file(place, mission_path)) return place;
    }
    return std::nullopt;
}

std::vector<std::string> json_files_in(const std::string& folder) {
    if (!is_folder(folder)) return {};
    std::vector<std::string> files = files_in(folder);
    std::erase_if(files, [](const std::string& path) { return extension_of(path) != ".json" || !is_file(path); });
    return files;
}

// Also in a file that does not parse, where it is the text between the next quotes after the key.
std::string map_path_in(const Document& document) {
    if (document.parsed) return document.root["map_path"].text();
    const std::size_t key = document.text.find("\"map_path\"");
    if (key == std::string::npos) return {};
    constexpr std::size_t longest_read = 4096;
    const std::vector<std::string_view> parts = split(std::string_view(document.text).substr(key, longest_read), '"');
    return parts.size() > 3 ? std::string(parts[3]) : std::string();
}

std::map<std::string, MissionsOfMap> index_missions(const std::string& folder, const std::string& settings_file) {
    std::map<std::string, MissionsOfMap> by_map;
    for (const std::string& path : json_files_in(folder)) {
        Document document;
        try {
            document = read_json_file(path);
        } catch (const Error&) {
            continue;  // Nothing says which map it is for.
        }
        const auto map = find_mission_map(path, map_path_in(document));
        if (!map) continue;
        MissionsOfMap& missions = by_map[canonical_path(*map)];
        const std::optional<Diagnostic> refusal = mission_past_limit(document.root);
        if (refusal) document.diagnostics.push_back(*refusal);
        if (refusal || !document.parsed) {
            missions.unreadable.push_back(std::move(document));
            continue;
        }
        const MissionFile& file = missions.files.emplace_back(load_mission(std::move(document), settings_file));
        for (const TrapRelease& release : file.mission.releases) missions.fired_traps.insert(release.trap_id);
    }
    return by_map;
}

}  // namespace

std::optional<Diagnostic> mission_past_limit(const Json& root) {
    const std::size_t values = count_values(root);
    if (values <= most_mission_values) return std::nullopt;
    return Diagnostic{
        .rule = rule_id::past_limit,
        .message = fmt::format("the mission holds {} values, past the limit of {}", values, most_mission_values),
        .help = "split it into several missions"};
}

MissionFile load_mission(Document document, const std::string& settings_file) {
    if (!document.parsed) throw_if_errors(document);
    if (!document.root.is_object()) throw Error(document.path + ": a mission must be a JSON object");
    if (const auto refusal = mission_past_limit(document.root)) throw_if_errors(document, {*refusal});
    Mission mission = read_mission(document.root, game_for(document.path, settings_file));
    return {std::move(document), std::move(mission)};
}

std::optional<std::string> find_mission_map(const std::string& mission_path, const std::string& map_path) {
    if (map_path.empty()) return std::nullopt;
    if (auto found = first_map_among(places_for_map(mission_path, map_path), mission_path)) return found;
    const std::string name = file_name_of(map_path);
    return first_map_among({beside(mission_path, name), beside(mission_path, "../maps/" + name)}, mission_path);
}

bool is_found_only_by_name(const std::string& mission_path, const std::string& map_path) {
    return !first_map_among(places_for_map(mission_path, map_path), mission_path) &&
           find_mission_map(mission_path, map_path);
}

std::string map_path_for(const std::string& mission_path, const std::string& map_file) {
    std::string relative = path_from(mission_path, map_file);
    const bool in_missions = file_name_of(canonical_path(folder_of(mission_path))) == "missions";
    if (in_missions && relative == "../maps/" + file_name_of(map_file))
        return ":/assets/maps/" + file_name_of(map_file);
    return relative;
}

std::string missing_map_help(const std::string& mission_path, const std::string& map_path) {
    if (map_path.empty()) return R"(add "map_path": ":/assets/maps/NAME.json")";
    if (map_path.find('\\') != std::string::npos) return "write / between folders: a backslash works on Windows only";
    if (trimmed(map_path) != map_path) return "take out the spaces round the path";
    std::vector<std::string> names;
    for (const char* folder : {"../maps", "."}) {
        for (const std::string& path : json_files_in(beside(mission_path, folder))) {
            if (!same_file(path, mission_path)) names.push_back(file_name_of(path));
        }
    }
    const std::vector<std::string_view> known(names.begin(), names.end());
    const std::string name = file_name_of(map_path);
    if (const auto meant = closest(extension_of(name).empty() ? name + ".json" : name, known)) {
        return "did you mean " + ticked(*meant) + "?";
    }
    return "it is looked for from the mission's folder and the working folder, up to four folders above each, and "
           "then by name beside the mission and in ../maps/";
}

std::string require_mission_map(const MissionFile& file) {
    if (const auto found = find_mission_map(file.document.path, file.mission.map_path)) return *found;
    Diagnostic missing;
    missing.pointer = "/map_path";
    missing.message = file.mission.map_path.empty() ? "the mission names no map in `map_path`"
                                                    : "cannot find the map " + ticked(file.mission.map_path);
    throw Error(located_message(file.document, missing), missing_map_help(file.document.path, file.mission.map_path));
}

const MissionsOfMap& MissionIndex::of_map(const std::string& map_path, const std::string& settings_file) const {
    const std::string folder = beside(map_path, "../missions");
    const std::string key = canonical_path(folder);
    const std::scoped_lock lock(mutex_);
    if (!folders_.contains(key)) folders_[key] = index_missions(folder, settings_file);
    return folders_[key][canonical_path(map_path)];
}

}  // namespace deadfall
