#include "libgen/load/aim_input.hpp"

#include <utility>

namespace deadfall {

AimSubject AimInput::subject() const {
    AimSubject subject{map.battlefield, map.document, mission ? &*mission : nullptr};
    if (mission) subject.played_in.push_back(&*mission);
    for (const Mission& other : played_in) subject.played_in.push_back(&other);
    return subject;
}

AimInput load_aim_input(const std::string& path, const GroundOptions& options) {
    OpenedFile file = open_input(path, options);
    AimInput input;
    if (file.kind == FileKind::Mission) {
        throw_if_errors(file.document);
        MissionFile named = load_mission(std::move(file.document), options.settings_file);
        input.map = load_battlefield(require_mission_map(named), options);
        input.mission = std::move(named.mission);
    } else {
        input.map = load_battlefield(std::move(file), options);
    }
    if (input.map.bare) return input;
    const MissionIndex index;
    for (const MissionFile& other : index.of_map(input.map.document.path, options.settings_file).files) {
        input.played_in.push_back(other.mission);
    }
    return input;
}

}  // namespace deadfall
