#include "libgen/battlefield/map.hpp"
#include "libgen/sim/rockfall/scenario.hpp"

namespace deadfall {
namespace {

using shape::required;

Shape point() { return shape::list(shape::number(-limits::map_number, limits::map_number), 2, 2); }

Shape owner_shape() {
    return shape::object({
        required("id", shape::integer(0, 1000), "The number that traps and troops know it by."),
        {"team", shape::integer(0, 1000), "Equal teams above 0 are allies; everyone else is an enemy.", 0},
        {"ai", shape::boolean(), "Whether it rolls its own caches and fires its `ai` traps.", false},
        {"undead", shape::boolean(), "The undead cannot claim a cache.", false},
    });
}

Shape troop_shape() {
    return shape::object({
        required("id", shape::text(), "Its name in steps and events."),
        {"group", shape::text(), "A name that it shares with other troops, such as `column`."},
        required("owner", shape::integer(neutral_owner, 1000), "Its owner's id, or -1 for a neutral troop."),
        {"type", shape::text(),
         "swordsman, spearman, archer, or another unit with figures in the game's data. It gives the next three their "
         "defaults.",
         "swordsman"},
        {"soldiers", shape::integer(1, 1000),
         "Soldiers at full strength. The size of a strike still goes by the type's."},
        {"health", shape::integer(1, 1'000'000), "The whole troop's health at full strength."},
        {"speed_m_s", shape::number(0.1, 20), "Marching speed."},
        required("at", point(), "Where it starts: [x, z] in the map's coordinates."),
    });
}

Shape when_shape() {
    return shape::object({
        required("troop", shape::text(), "A troop or a group. Any one of a group will do."),
        {"near", point(), "A place, in the map's coordinates."},
        {"within_m", shape::number(0, limits::map_number), "How near.", 2},
        {"in_reach_of", shape::text(),
         "In place of `near`, a trap's id: its kill zone, or for a hill cache the upper 70% of its ramp."},
    });
}

Shape step_shape() {
    constexpr double most_waypoints = 64;
    return shape::object({
        required("command", shape::choice({rockfall_command_names.begin(), rockfall_command_names.end()}, true),
                 "The order to give."),
        {"at_s", shape::number(0, longest_run_s), "The earliest time to give it.", 0},
        {"when", when_shape(), "Wait for a troop to come somewhere."},
        {"troop", shape::text(), "For Move, Stop and RollStones: a troop or a group."},
        {"to", point(), "For Move: the goal, in the map's coordinates."},
        {"via", shape::list(point(), 0, most_waypoints), "For Move: places to pass on the way."},
        {"zone_id", shape::text(), "For TriggerRockfall: the trap's id."},
    });
}

}  // namespace

std::span<const EventType> rockfall_event_types() {
    static const std::vector<EventType> types{
        {"cache_claimed", {"trap", "owner", "troop", "from_owner"}},
        {"cache_hint", {"trap", "owner", "message"}},
        {"stones_ready", {"troop", "group", "trap", "action"}},
        {"chevrons_change", {"trap", "owner", "colour"}},
        {"alert", {"trap", "owner", "message"}},
        {"roll_ordered", {"trap", "troop", "by"}},
        {"push_starts", {"trap", "troop", "pose"}},
        {"push_cancelled", {"trap", "troop", "reason"}},
        {"trap_fires", {"trap", "owner", "cause", "at", "cue"}},
        {"trap_spent", {"trap"}},
        {"trap_rearms", {"trap"}},
        {"boulder_released", {"trap", "boulder", "at", "radius_m"}},
        {"boulder_lifts_off", {"trap", "boulder", "at"}},
        {"boulder_lands", {"trap", "boulder", "at", "impact_m_s", "bounces", "effect", "cue"}},
        {"boulder_settles", {"trap", "boulder", "at"}},
        {"boulder_sinks", {"trap", "boulder"}},
        {"boulder_removed", {"trap", "boulder", "reason"}},
        {"troop_struck", {"troop", "group", "trap", "boulder", "at", "speed_m_s", "damage", "health", "cue"}},
        {"soldiers_die", {"troop", "group", "count", "soldiers"}},
        {"casualties_flung", {"troop", "group", "count", "at", "direction", "speed_m_s"}},
        {"troop_knocked_down", {"troop", "group", "duration_s"}},
        {"troop_destroyed", {"troop", "group"}},
        {"troop_marches", {"troop", "group", "to"}},
        {"troop_arrives", {"troop", "group", "at"}},
        {"troop_stops", {"troop", "group", "at"}},
        {"order_refused", {"command", "troop", "trap", "reason"}},
        {"step_missed", {"step", "command"}},
    };
    return types;
}

std::optional<std::vector<std::string_view>> rockfall_event_words(std::string_view field) {
    using Words = std::vector<std::string_view>;
    if (field == "action") return Words{"roll_stones"};
    if (field == "by") return Words{"order", "ai"};
    if (field == "cause") return Words{"push", "zone", "ai", "script", "mission"};
    if (field == "colour") return Words(chevron_names.begin(), chevron_names.end());
    if (field == "command") return Words(rockfall_command_names.begin(), rockfall_command_names.end());
    if (field == "cue") return Words{"hazard.rockfall", "combat.siege_impact", "combat.hit.siege"};
    if (field == "effect") return Words{"stone_impact"};
    if (field == "pose") return Words{"crew_push"};
    return std::nullopt;
}

const Shape& rockfall_scenario_shape() {
    static const Shape table = scenario_shape(
        {
            {"owners", shape::list(owner_shape(), 0, most_troops), "One that is not listed is a human with no allies."},
            required("troops", shape::list(troop_shape(), 0, most_troops),
                     "Everyone on the field. A scenario in a dungeon has `party` instead."),
            {"jitter_seed", shape::integer(0, 1e9), "Another number gives the boulders other jitter.", 0},
        },
        step_shape(), rockfall_event_types());
    return table;
}

}  // namespace deadfall
