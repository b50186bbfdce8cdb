#include "libgen/generate/battlefield/mission_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libgen/battlefield/mission.hpp"
#include "libgen/core/text.hpp"
#include "libgen/trial/column_trial.hpp"

namespace deadfall::compose {
namespace {

constexpr int mission_waves = 3;
constexpr double goal_radius_m = 6;
constexpr double past_narrows_m = 24;
constexpr double warning_lead_s = 4;
constexpr const char* player_commander = "roman_field_commander";

Json place_json(const MapFrame& frame, Vec2 world) {
    const MapPoint at = frame.to_map(world);
    return Json::object({{"x", rounded(at.x, 2)}, {"z", rounded(at.z, 2)}});
}

Json troops_json(const char* type, int count) { return Json::object({{"type", type}, {"count", count}}); }

// On the road that leaves a base, which no forest or prop closes.
Vec2 up_the_road(const MapDraft& draft, Vec2 base, double along_m) {
    const auto gap_m = [&](const Road& road) {
        return std::min(distance(road.points.front(), base), distance(road.points.back(), base));
    };
    const Route road = route_through(std::ranges::min_element(draft.map.roads, {}, gap_m)->points);
    const bool starts_there = distance(road.points.front(), base) <= distance(road.points.back(), base);
    return point_along(road, starts_there ? along_m : road.length_m - along_m);
}

Json player_setup(const MapDraft& draft, const OpeningMarch& march) {
    Json placed = Json::list();
    const auto add = [&](const char* type, int count, Vec2 at) {
        Json unit = troops_json(type, count);
        unit.set("position", place_json(draft.map.frame, at));
        placed.push(std::move(unit));
    };
    add("swordsman", 3, march.start);
    add("archer", 2, up_the_road(draft, draft.bases.front(), muster_radius_m / 2));
    return Json::object({{"nation", "roman_republic"}, {"color", "red"}, {"starting_units", std::move(placed)}});
}

// Each is a troop larger than the last.
Json wave_json(const MapDraft& draft, Vec2 base, int index, double timing_s, Rng& rng) {
    constexpr std::array labels{"Scouts", "The vanguard", "The main host"};
    constexpr std::array line{"swordsman", "spearman"};
    constexpr std::array support{"archer", "horse_swordsman", "horse_archer"};
    Json composition = Json::list({troops_json(line[rng.index(line.size())], 1 + index)});
    composition.push(troops_json(support[rng.index(support.size())], 1));
    return Json::object({{"timing", timing_s},
                         {"label", labels[static_cast<std::size_t>(index)]},
                         {"entry_point", place_json(draft.map.frame, up_the_road(draft, base, muster_radius_m))},
                         {"composition", std::move(composition)}});
}

// The waves take turns among the other seats, who are allies. The first sets out once the rockfall is over.
Json ai_setups(const MapDraft& draft, double rockfall_s, Rng rng) {
    constexpr std::array colours{"blue", "green", "yellow"};
    const int enemies = static_cast<int>(draft.bases.size()) - 1;
    const double first_s = 30 * std::ceil((rockfall_s + 45) / 30);
    const double between_s = 15.0 * rng.between(6, 9);
    Json setups = Json::list();
    for (int enemy = 0; enemy < enemies; ++enemy) {
        const auto seat = static_cast<std::size_t>(enemy) + 1;
        Json waves = Json::list();
        for (int wave = enemy; wave < mission_waves; wave += enemies) {
            waves.push(wave_json(draft, draft.bases[seat], wave, first_s + wave * between_s, rng));
        }
        setups.push(Json::object({{"id", fmt::format("camp_{}", seat + 1)},
                                  {"nation", "carthage"},
                                  {"color", colours[seat - 1]},
                                  {"difficulty", "normal"},
                                  {"team_id", 1},
                                  {"waves", std::move(waves)}}));
    }
    return setups;
}

Json stages_json(const MapDraft& draft, const OpeningMarch& march) {
    return Json::list({
        Json::object({{"id", "advance"},
                      {"title", march.climbs ? "Take the heights" : "March up the road"},
                      {"type", "reach_position"},
                      {"target", place_json(draft.map.frame, march.goal)},
                      {"target_radius", goal_radius_m}}),
        Json::object({{"id", "hold"},
                      {"title", "Beat off the attacks"},
                      {"type", "survive_waves"},
                      {"wave_count", mission_waves}}),
        Json::object({{"id", "storm"},
                      {"title", "Destroy the enemy's barracks"},
                      {"type", "destroy_structures"},
                      {"structure_types", Json::list({"barracks"})},
                      {"required_count", draft.bases.size() - 1}}),
    });
}

Json timer_json(double time_s, Json action) {
    return Json::object({{"trigger", Json::object({{"type", "timer"}, {"time", time_s}})},
                         {"actions", Json::list({std::move(action)})}});
}

Json message_json(const char* id, const char* trigger, const char* text) {
    return Json::object(
        {{"id", id}, {"speaker", player_commander}, {"trigger", Json::object({{"type", trigger}})}, {"text", text}});
}

Json condition_json(const char* type, const char* description) {
    return Json::object({{"type", type}, {"description", description}});
}

Json mission_timed(const MapDraft& draft, const BattlefieldMap& map, const OpeningMarch& march, const Trap& trap,
                   double rockfall_s, const Rng& rng) {
    std::string id = lower_case(map.name);
    std::ranges::replace(id, ' ', '_');
    Json hold = condition_json("survive_waves", "Beat off every attack.");
    hold.set("wave_count", mission_waves);
    const Json warning = Json::object({{"type", "show_message"}, {"text", "Stones are shifting on the slope above!"}});
    return Json::object({
        {"id", id},
        {"title", map.name},
        {"summary", "March out under the falling rocks, beat off three attacks, and destroy the enemy's barracks."},
        {"map_path", ""},
        {"player_setup", player_setup(draft, march)},
        {"ai_setups", ai_setups(draft, rockfall_s, rng)},
        {"victory_mode", "all"},
        {"victory_conditions",
         Json::list({hold, condition_json("destroy_all_enemies", "Destroy the enemy's barracks.")})},
        {"defeat_conditions", Json::list({condition_json("lose_commander", "Your commander fell."),
                                          condition_json("only_commander_remaining", "Your army is gone.")})},
        {"stages", stages_json(draft, march)},
        {"events", Json::list({timer_json(std::max(0.0, std::floor(rockfall_s - warning_lead_s)), warning),
                               timer_json(rockfall_s, Json::object({{"type", "rockfall"}, {"trap", trap.id}}))})},
        {"commander_messages",
         Json::list({message_json("start", "mission_start", "We march at once. Watch the slopes."),
                     message_json("victory", "mission_victory", "The road is ours."),
                     message_json("defeat", "mission_defeat", "Fall back!")})},
    });
}

}  // namespace

OpeningMarch opening_march(const MapDraft& draft, const Ground& ground) {
    const Vec2 start = draft.snapped(up_the_road(draft, draft.bases.front(), muster_radius_m));
    if (!draft.narrows.empty()) {
        const Route gorge = route_through(draft.map.roads.front().points);
        return {start, draft.snapped(point_along(
                           gorge, nearest_on_route(gorge, draft.narrows.front().at).along_m + past_narrows_m))};
    }
    if (draft.summits.empty()) return {start, draft.map.roads.front().points.back()};
    const auto walk_m = [&](const StoneCache& cache) { return distance(ground.ramps[cache.ramp.index()].foot, start); };
    return {start, draft.snapped(std::ranges::min_element(ground.caches, {}, walk_m)->at), true};
}

Json mission_json(const MapDraft& draft, const Battlefield& battlefield, const OpeningMarch& march, Rng rng) {
    const BattlefieldMap& map = battlefield.map;
    const Trap& trap = *std::ranges::find(map.traps, Trigger::Scripted, &Trap::trigger);
    const auto cast_at = [&](double rockfall_s) {
        const Mission mission = read_mission(mission_timed(draft, map, march, trap, rockfall_s, rng), map.game);
        return cast_of(Match(battlefield, mission));
    };
    const Playfield field(battlefield);
    const ColumnTrial first_guess = column_trial(field, trap, cast_at(0));
    const std::optional<double> time_s = first_guess.timed ? timer_that_meets(field, first_guess) : std::nullopt;
    if (!time_s || !hurts_in_half_of_runs(field, column_trial(field, trap, cast_at(rounded(*time_s, 1))))) {
        throw Unmet("no timer makes the scripted trap meet the column");
    }
    return mission_timed(draft, map, march, trap, rounded(*time_s, 1), rng);
}

}  // namespace deadfall::compose
