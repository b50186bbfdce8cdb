#include "libgen/battlefield/mission.hpp"

#include <algorithm>
#include <utility>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

using namespace game;
using shape::list;

std::vector<Field> setup_fields(std::vector<Field> own) {
    const Shape unit = object_with(
        {
            shape::required("type", shape::text(), "A unit type, such as swordsman."),
            integer_field("count", "How many troops.", 1),
            field("position", xz_shape(), "Where they start."),
            field("behavior", behaviours(), "What they do until they are given an order."),
        },
        {"guard_radius", "patrol_waypoints"});
    const Shape building = object_with(
        {
            shape::required("type", structure_types(), "What is built."),
            field("position", xz_shape(), "Where it stands."),
        },
        {"max_population"});
    own.push_back(field("nation", nations(), "The nation that it plays."));
    own.push_back(integer_field("team_id", "Equal teams above 0 are allies."));
    own.push_back(field("starting_units", list(unit), "Troops besides those in the map."));
    own.push_back(field("starting_buildings", list(building), "Buildings besides those in the map."));
    own.push_back(field("starting_resources", resources(), "What it starts with."));
    own.push_back(field("commander_troop", shape::any(), "Ignored: commanders stand in the map's spawns."));
    return own;
}

Shape ai_setup_shape() {
    const Shape troops = shape::object({
        shape::required("type", shape::text(), "A unit type, such as swordsman."),
        integer_field("count", "How many troops.", 1),
    });
    const Shape wave = object_with(
        {
            number_field("timing", "Seconds into the mission."),
            field("entry_point", xz_shape(), "Where it arrives."),
            field("entry_points", list(xz_shape()), "Where it arrives, if in several places."),
            field("composition", list(troops), "Who comes."),
        },
        {"label", "phase", "warning_seconds"});
    return object_with(setup_fields({field("waves", list(wave), "Timed attacks.")}),
                       {"id", "faction", "color", "difficulty", "strategy", "personality"});
}

Shape event_shape() {
    const Shape trigger = shape::object({
        shape::required("type", shape::choice({"timer"}, true), "The only kind of trigger."),
        number_field("time", "Seconds since the mission began. A timer needs it."),
    });
    const Shape action = shape::object({
        shape::required("type", shape::choice({"show_message", "rockfall"}, true), "What happens."),
        text_field("text", "For show_message."),
        text_field("trap", "For rockfall: the id of a trap or hill cache in the map."),
    });
    return object_with({shape::required("trigger", trigger, "When the event fires. It fires once."),
                        field("actions", list(action), "What it does.")},
                       {"id", "description"});
}

std::vector<MissionOwner> read_owners(const Fields& root) {
    std::vector<MissionOwner> owners{
        {"/player_setup", human_owner, root.object("player_setup").integer("team_id"), false}};
    int next_team = 1;
    for (const Fields& setup : root.objects("ai_setups")) {
        const std::size_t index = owners.size() - 1;
        const int team = setup.has("team_id") ? setup.integer("team_id") : next_team++;
        owners.push_back({child_pointer("/ai_setups", index), owners.back().owner_id + 1, team, true});
    }
    return owners;
}

bool is_timer(const Json& trigger) { return trigger["type"].text() == "timer" && trigger["time"].is_number(); }

std::vector<TrapRelease> read_releases(const Json& events) {
    std::vector<TrapRelease> releases;
    for (std::size_t event = 0; event < events.items().size(); ++event) {
        const Json& trigger = events.at(event)["trigger"];
        const bool timed = is_timer(trigger);
        const std::span<const Json> actions = events.at(event)["actions"].items();
        for (std::size_t action = 0; action < actions.size(); ++action) {
            if (actions[action]["type"].text() != "rockfall") continue;
            releases.push_back({child_pointer(child_pointer("/events", event) + "/actions", action),
                                std::string(trimmed(actions[action]["trap"].text())),
                                timed ? std::optional(bounded(trigger["time"])) : std::nullopt});
        }
    }
    return releases;
}

bool skips_any(const Json& events) {
    const auto is_unknown = [](const Json& action) {
        return action["type"].text() != "rockfall" && action["type"].text() != "show_message";
    };
    return events.is_object() || std::any_of(events.items().begin(), events.items().end(), [&](const Json& event) {
               const std::span<const Json> actions = event["actions"].items();
               return !is_timer(event["trigger"]) || std::any_of(actions.begin(), actions.end(), is_unknown);
           });
}

}  // namespace

const MissionOwner* Mission::owner(int owner_id) const {
    if (owner_id < human_owner) return nullptr;
    const auto index = static_cast<std::size_t>(owner_id - human_owner);
    return index < owners.size() ? &owners[index] : nullptr;
}

const Shape& mission_shape() {
    static const Shape table = object_with(
        {
            text_field("title", "Shown to the player."),
            shape::required("map_path", shape::text(), "The map, such as :/assets/maps/NAME.json."),
            field("player_setup", object_with(setup_fields({}), {"faction", "color"}), "The human, who is owner 1."),
            field("ai_setups", list(ai_setup_shape()), "Owners 2, 3 and so on, in this order."),
            field("events", list(event_shape()), "What happens at set times."),
        },
        {"id", "summary", "theme", "terrain_type", "teaching_goal", "narrative_intent", "historical_context",
         "tutorial", "include_ambient_undead", "victory_mode", "victory_conditions", "defeat_conditions",
         "optional_objectives", "stages", "commander_messages", "$schema"});
    return table;
}

Mission read_mission(Json root) {
    Mission mission;
    mission.source = std::move(root);
    const Fields fields(mission.source, mission_shape());
    mission.title = fields.text("title");
    mission.map_path = fields.text("map_path");
    mission.owners = read_owners(fields);
    mission.releases = read_releases(mission.source["events"]);
    mission.skips_events = skips_any(mission.source["events"]);
    return mission;
}

}  // namespace deadfall
