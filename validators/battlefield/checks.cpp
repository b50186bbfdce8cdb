#include "validators/battlefield/checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "libgen/battlefield/map_refusals.hpp"
#include "libgen/battlefield/rule_ids.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/rule_ids.hpp"
#include "libgen/load/game.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

Rules all_of_these(std::initializer_list<Rules> subjects) {
    Rules all;
    for (const Rules& subject : subjects) all.insert(all.end(), subject.begin(), subject.end());
    return all;
}

Rules rules_without_ground() {
    return all_of_these({landscape_field_rules(), thing_rules(), bounds_rules(), zone_id_rules(), trap_field_rules()});
}

// Rules that need the ground to have been built.
struct GroundRules {
    Rules resting_on_it;  // whose findings name it
    Rules others;
};

GroundRules map_ground_rules() {
    return {all_of_these({trap_trial_rules(), placement_rules(), building_rules(), cut_off_rules(), troop_route_rules(),
                          way_rules()}),
            all_of_these({overlap_rules(), network_rules(), objective_rules()})};
}

Rules mission_rules_without_map() {
    return all_of_these({mission_field_rules(), mission_setup_rules(), convoy_field_rules()});
}

Rules mission_rules_with_map() { return all_of_these({mission_map_rules(), mission_owner_rules()}); }

GroundRules mission_ground_rules() {
    return {all_of_these({trap_mission_rules(), mission_placement_rules(), mission_building_rules(),
                          mission_route_rules(), convoy_ground_rules()}),
            all_of_these({mission_overlap_rules(), mission_objective_rules()})};
}

template <typename Survey>
void run_on_ground(const GroundRules& rules, const Survey& survey, const Ground& ground, const RulesOff& off,
                   Diagnostics& out) {
    try {
        Diagnostics found;
        run_rules<Survey>(rules.resting_on_it, survey, off, found);
        for (Diagnostic& finding : found) name_ground(out.emplace_back(std::move(finding)), ground);
        run_rules<Survey>(rules.others, survey, off, out);
    } catch (const GroundLimitError& error) {
        report(out, map_too_large, error.pointer(), error.what(), error.help());
    }
}

std::optional<Diagnostic> frame_slip_in(const Diagnostics& general) {
    for (const Diagnostic& finding : general) {
        const std::string place = meant_pointer(finding);
        const std::string section = place.substr(0, place.find('/', 1));
        if (finding.severity == Severity::Warning && (section == "/grid" || section == "/coord_system")) return finding;
    }
    return std::nullopt;
}

// `found` holds what loading the map has reported. Returns the navigation grid, if a rule needed it.
std::optional<Navigation> check_map(const Battlefield& battlefield, bool in_missions, const RulesOff& off,
                                    Diagnostics found, Diagnostics& out) {
    const BattlefieldMap& map = battlefield.map;
    const auto raised = [&](RuleId rule) {
        return std::any_of(found.begin(), found.end(), [&](const Diagnostic& fault) { return fault.rule == rule; });
    };
    const bool too_large = raised(rule_id::map_too_large);
    const bool was_read = !too_large && !raised(rule_id::invalid_grid) && !raised(rule_id::invalid_value);
    Diagnostics general;
    if (map.source.is_object() && !too_large) check_shape(map.source, map.game->map_shape(), Dialect::Game, general);
    name_mistaken_keys(map.source, general);
    say_how_to_declare(map.source, "map", general);
    if (!was_read) {
        merge_findings(std::move(general), std::move(found), out);
        return std::nullopt;
    }
    check_lists(map.source, map.game->map_shape(), found);
    check_landscape_fields(map, found);
    check_thing_fields(map, found);
    found.insert(found.end(), map.trap_faults.begin(), map.trap_faults.end());

    const std::optional<Diagnostic> frame_slip = frame_slip_in(general);
    MapSurvey survey{battlefield, in_missions, misread_entries(found), frame_slip ? &*frame_slip : nullptr};
    survey.misread.merge(misread_entries(general));
    run_rules<MapSurvey>(rules_without_ground(), survey, off, found);
    merge_findings(std::move(general), std::move(found), out);

    std::optional<Misread> off_the_map = entries_off_map(survey);
    if (!off_the_map || !map.buildable) return std::nullopt;
    survey.misread.merge(*off_the_map);
    run_on_ground(map_ground_rules(), survey, battlefield.ground, off, out);
    return survey.skirmish ? std::optional(survey.skirmish->navigation) : std::nullopt;
}

// Asked before the map is loaded, since loading copies the file's whole tree.
bool refuse_if_too_large(const Json& root, Diagnostics& out) {
    if (report_limits_passed(root, out)) return false;
    (void)report_game_refusals(root, *built_in_game(), out);
    return true;
}

// `found` says why, if the survey has no battlefield.
void check_mission(MissionSurvey& survey, const RulesOff& off, Diagnostics found, Diagnostics& out) {
    const Mission& mission = survey.mission;
    Diagnostics general;
    check_shape(mission.source, mission.game->mission_shape(), Dialect::Game, general);
    name_mistaken_keys(mission.source, general);
    say_how_to_declare(mission.source, "mission", general);
    check_mission_fields(mission, found);
    survey.misread = misread_entries(found);
    survey.misread.merge(misread_entries(general));
    run_rules<MissionSurvey>(mission_rules_without_map(), survey, off, found);
    if (survey.battlefield != nullptr) run_rules<MissionSurvey>(mission_rules_with_map(), survey, off, found);
    merge_findings(std::move(general), std::move(found), out);
    if (survey.battlefield == nullptr || !survey.map().buildable) return;
    run_on_ground(mission_ground_rules(), survey, survey.battlefield->ground, off, out);
}

Diagnostics doubts_of_path(const std::string& mission_path, const Mission& mission, const std::string& map_path) {
    Diagnostics doubts;
    if (is_found_only_by_name(mission_path, mission.map_path)) {
        report(doubts, mission_map_missing, "/map_path",
               fmt::format("the game would not find {}, so the mission was checked on {}, which has that name",
                           ticked(mission.map_path), ticked(path_from(mission_path, map_path))),
               R"(put the map in the game's assets/maps/, and write ":/assets/maps/NAME.json")")
            .severity = Severity::Warning;
    }
    return doubts;
}

// Throws Error for a map that the game would not load.
Battlefield load_mission_map(const std::string& path, const GroundOptions& options, Diagnostics& doubts) {
    Document document = read_json_file(path);
    if (!document.parsed) throw_if_errors(document);
    Diagnostics faults;
    LoadedBattlefield loaded = load_battlefield(std::move(document), options, faults);
    for (const Diagnostic& fault : faults) {
        if (fault.severity == Severity::Error) throw Error(located_message(loaded.document, fault));
        doubts.emplace_back(fault).pointer = "/map_path";
    }
    return std::move(loaded.battlefield);
}

}  // namespace

std::vector<RelatedFindings> check_map_file(const Document& document, const LintRun& run, Diagnostics& out) {
    if (refuse_if_too_large(document.root, out)) return {};
    Diagnostics found;
    LoadedBattlefield loaded = load_battlefield(document, run.ground, found);
    const Battlefield& battlefield = loaded.battlefield;
    const bool is_loadable = !has_errors(found);
    const MissionsOfMap& missions = run.missions.of_map(document.path, run.ground.settings_file);
    const std::optional<Navigation> navigation =
        check_map(battlefield, !missions.files.empty(), run.rules_off(document.path), std::move(found), out);

    std::vector<RelatedFindings> related;
    for (const MissionFile& file : missions.files) {
        MissionSurvey survey{file.mission, is_loadable ? &battlefield : nullptr, ticked(file_name_of(document.path)),
                             &missions.fired_traps, navigation ? &*navigation : nullptr};
        Diagnostics findings;
        check_mission(survey, run.rules_off(file.document.path),
                      doubts_of_path(file.document.path, file.mission, document.path), findings);
        related.push_back({file.document, std::move(findings), is_loadable});
    }
    for (const Document& broken : missions.unreadable) related.push_back({broken, {}, false});
    if (is_loadable && run.keep_map) run.keep_map(std::move(loaded));
    return related;
}

void check_mission_file(const Document& document, const LintRun& run, Diagnostics& out) {
    if (const auto refusal = mission_past_limit(document.root)) {
        out.push_back(*refusal);
        return;
    }
    const Mission mission = read_mission(document.root, game_for(document.path, run.ground.settings_file));
    MissionSurvey survey{mission};
    Diagnostics found;
    Battlefield battlefield;
    if (const auto path = find_mission_map(document.path, mission.map_path)) {
        found = doubts_of_path(document.path, mission, *path);
        try {
            battlefield = load_mission_map(*path, run.ground, found);
            survey.battlefield = &battlefield;
            survey.map_name = ticked(file_name_of(*path));
            survey.fired_by_any = &run.missions.of_map(*path, run.ground.settings_file).fired_traps;
        } catch (const Error& error) {
            report(found, mission_map_missing, "/map_path",
                   "the mission's map does not load: " + printable(error.what()),
                   "`deadfall validate` on the map lists all its faults");
        }
    } else {
        report(
            found, mission_map_missing, "/map_path",
            mission.map_path.empty() ? "the mission names no map" : "cannot find the map " + ticked(mission.map_path),
            missing_map_help(document.path, mission.map_path));
    }
    check_mission(survey, run.rules_off(document.path), std::move(found), out);
}

void check_battlefield(const Battlefield& battlefield, Diagnostics& out) {
    Diagnostics found;
    if (battlefield.map.source.is_object()) {
        (void)report_game_refusals(battlefield.map.source, *battlefield.map.game, found);
        report_unknown_structures(battlefield.map.source, *battlefield.map.game, found);
    }
    check_map(battlefield, false, {}, std::move(found), out);
}

std::vector<const Rule*> battlefield_rules() {
    const GroundRules of_maps = map_ground_rules();
    const GroundRules of_missions = mission_ground_rules();
    Rules all = all_of_these({refusal_rules(), form_rules(), rules_without_ground(), of_maps.resting_on_it,
                              of_maps.others, mission_rules_without_map(), mission_rules_with_map(),
                              of_missions.resting_on_it, of_missions.others});
    // A rule that checks both maps and missions is listed for each.
    std::set<RuleId> listed_already;
    std::erase_if(all, [&](const Rule* rule) { return !listed_already.insert(rule->id).second; });
    return all;
}

}  // namespace deadfall
