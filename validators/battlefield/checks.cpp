#include "validators/battlefield/checks.hpp"

#include <algorithm>
#include <utility>

#include "libgen/battlefield/map_refusals.hpp"
#include "libgen/battlefield/rule_ids.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/rule_ids.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

// Whether missions were found for the map. If so, they say who owns its traps, and it need not be a skirmish.
enum class Played : std::uint8_t { Alone, InMissions };

// `found` holds what reading the map has reported. `battlefield` is null where no ground could be built.
void check_map(const BattlefieldMap& map, const Battlefield* battlefield, Played played, Diagnostics found,
               Diagnostics& out) {
    const auto raised = [&](RuleId rule) {
        return std::any_of(found.begin(), found.end(), [&](const Diagnostic& fault) { return fault.rule == rule; });
    };
    const bool too_large = raised(map_too_large.id);
    const bool was_read = !too_large && !raised(rule_id::invalid_grid) && !raised(rule_id::invalid_value);
    if (was_read) {
        check_lists(map.source, map_shape(), found);
        check_landscape_fields(map, found);
        check_thing_fields(map, found);
        check_trap_fields(map, found);
        if (played == Played::Alone) {
            check_trap_owners(map, found);
            check_seats(map, found);
        }
    }
    Diagnostics general;
    if (map.source.is_object() && !too_large) check_shape(map.source, map_shape(), Dialect::Game, general);
    name_mistaken_keys(map.source, general);
    Misread misread = misread_entries(found);
    misread.merge(misread_entries(general));
    Diagnostics all;
    merge_findings(std::move(general), std::move(found), all);

    if (was_read && check_bounds(map, misread, all) && battlefield != nullptr) {
        const Footing footing = footing_of(*battlefield);
        const MapSurvey survey{*battlefield, footing, misread, all};
        check_cache_ids(survey);
        check_trap_trials(survey);
        check_placement(survey);
        check_ways(survey);
    }
    out.insert(out.end(), std::make_move_iterator(all.begin()), std::make_move_iterator(all.end()));
}

// Asked before the map is loaded, since loading copies the file's whole tree.
bool refuse_if_too_large(const Json& root, Diagnostics& out) {
    if (report_limits_passed(root, out)) return false;
    (void)report_game_refusals(root, out);
    return true;
}

// `setting` is null where the mission's map is missing, which `found` then says.
void check_mission(const Mission& mission, const MissionSetting* setting, Diagnostics found, Diagnostics& out) {
    check_mission_fields(mission, found);
    if (setting != nullptr) check_mission_on_map(mission, *setting, found);
    Diagnostics general;
    check_shape(mission.source, mission_shape(), Dialect::Game, general);
    name_mistaken_keys(mission.source, general);
    // `event-skipped` tells of a timer with no time, and any other trigger is skipped whether it has one or not.
    std::erase_if(general, [](const Diagnostic& finding) {
        return finding.rule == rule_id::missing_key && finding.pointer.ends_with("/trigger/time");
    });
    merge_findings(std::move(general), std::move(found), out);
}

const Ground* ground_for(const Mission& mission, const Battlefield& battlefield) {
    return names_a_hill_cache(mission) && battlefield.map.buildable ? &battlefield.ground : nullptr;
}

// Builds the ground only if the mission's checks need it. Throws Error for a map that the game would not load.
Battlefield read_mission_map(const Mission& mission, const std::string& path, const GroundOptions& options) {
    Document document = read_json_file(path);
    if (!document.parsed) throw_if_errors(document);
    Diagnostics faults;
    Battlefield battlefield;
    battlefield.map = read_map(document.root, faults);
    if (!faults.empty()) throw Error(located_message(document, faults.front()));
    return names_a_hill_cache(mission) ? load_battlefield(std::move(document), options, faults).battlefield
                                       : std::move(battlefield);
}

}  // namespace

std::vector<RelatedFindings> check_map_file(const Document& document, const GroundOptions& options, Diagnostics& out,
                                            const RulesOff& /*off*/) {
    if (refuse_if_too_large(document.root, out)) return {};
    Diagnostics found;
    const Battlefield battlefield = load_battlefield(document, options, found).battlefield;
    const bool is_loadable = !has_errors(found);
    const std::vector<MissionFile> missions = missions_of_map(document.path);
    check_map(battlefield.map, battlefield.map.buildable ? &battlefield : nullptr,
              missions.empty() ? Played::Alone : Played::InMissions, std::move(found), out);

    std::vector<RelatedFindings> related;
    for (const MissionFile& file : missions) {
        const MissionSetting setting{battlefield.map, ground_for(file.mission, battlefield),
                                     ticked(file_name_of(document.path)), missions};
        Diagnostics findings;
        check_mission(file.mission, is_loadable ? &setting : nullptr, {}, findings);
        related.push_back({file.document, std::move(findings)});
    }
    return related;
}

void check_mission_file(const Document& document, const GroundOptions& options, Diagnostics& out,
                        const RulesOff& /*off*/) {
    if (const auto refusal = mission_past_limit(document.root)) {
        out.push_back(*refusal);
        return;
    }
    const Mission mission = read_mission(document.root);
    Diagnostics found;
    const auto path = find_mission_map(document.path, mission.map_path);
    std::optional<Battlefield> battlefield;
    if (!path) {
        report(
            found, mission_map_missing, "/map_path",
            mission.map_path.empty() ? "the mission names no map" : "cannot find the map " + ticked(mission.map_path),
            missing_map_help(document.path, mission.map_path));
    } else {
        try {
            battlefield = read_mission_map(mission, *path, options);
        } catch (const Error& error) {
            report(found, mission_map_missing, "/map_path",
                   "the mission's map does not load: " + printable(error.what()),
                   "`deadfall validate` on the map lists all its faults");
        }
    }
    if (!path || !battlefield) {
        check_mission(mission, nullptr, std::move(found), out);
        return;
    }
    const std::vector<MissionFile> siblings = missions_of_map(*path);
    const MissionSetting setting{battlefield->map, ground_for(mission, *battlefield), ticked(file_name_of(*path)),
                                 siblings};
    check_mission(mission, &setting, std::move(found), out);
}

void check_battlefield(const Battlefield& battlefield, Diagnostics& out) {
    Diagnostics found;
    if (battlefield.map.source.is_object()) (void)report_game_refusals(battlefield.map.source, found);
    check_map(battlefield.map, &battlefield, Played::Alone, std::move(found), out);
}

std::vector<const Rule*> battlefield_rules() {
    Rules all;
    for (const Rules& subject : {refusal_rules(), form_rules(), landscape_field_rules(), thing_field_rules(),
                                 bounds_rules(), trap_field_rules(), trap_trial_rules(), placement_rules(), way_rules(),
                                 mission_field_rules(), mission_map_rules()}) {
        all.insert(all.end(), subject.begin(), subject.end());
    }
    return all;
}

}  // namespace deadfall
