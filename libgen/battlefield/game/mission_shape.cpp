// The fields of a mission file.
#include <utility>

#include "libgen/battlefield/game/file_shapes.hpp"
#include "libgen/battlefield/game_values.hpp"
#include "libgen/battlefield/mission.hpp"

namespace deadfall {
namespace {

using namespace game;
using shape::choice;
using shape::list;
using shape::object;
using shape::required;

Field troop_type_field() {
    return required("type", shape::text(), "A unit type, such as swordsman. Letter case counts.");
}

Field troop_count_field() { return integer_field("count", "How many troops.", 1); }

std::vector<Field> setup_fields(const Game& game) {
    const Shape unit = object({
        troop_type_field(),
        troop_count_field(),
        required("position", xz_shape(), "Where they start."),
        field("nation", game.nation_names, "By default their owner's."),
        number_field("facing", "In degrees."),
        field("behavior", behaviours(), "What they do until they are given an order."),
        number_field("guard_radius", "In metres."),
        field("patrol_waypoints", list(xz_shape()), "For the behavior patrol."),
    });
    const Shape building = object({
        required("type", choice(game.structure_names.choices, true), "What is built."),
        required("position", xz_shape(), "Where it stands."),
    });
    return {field("nation", game.nation_names, "The nation that it plays.", default_nation),
            integer_field("team_id", "Equal teams above 0 are allies."),
            field("starting_units", list(unit), "Troops besides those in the map."),
            field("starting_buildings", list(building), "Buildings besides those in the map."),
            field("starting_resources", resources(), "What it starts with."),
            field("commander_troop", shape::any(), "Ignored: commanders stand in the map's spawns.")};
}

Shape wave_shape(const Game& game) {
    const Shape troops = object({
        troop_type_field(),
        troop_count_field(),
        field("nation", game.nation_names, "By default their owner's."),
        boolean_field("elite", "Whether they are stronger than usual."),
        text_field("title", "Shown to the player."),
    });
    return object({
        field("trigger",
              choice({"time", "timer", "timed", "after_previous_cleared", "after_previous", "on_cleared", "cleared"}),
              "Whether it comes at its timing, or once the wave before it is cleared.", "time"),
        field("timing", shape::number(0), "Seconds into the mission, or since the convoy reached its checkpoint.", 0),
        field("grace_seconds", shape::number(0), "After the wave before it is cleared.", 25),
        field("warning_seconds", shape::number(0), "How long before it the player is warned."),
        integer_field("phase", "Waves of one phase count as one."),
        field("entry_point", xz_shape(), "Where it arrives."),
        field("entry_points", list(xz_shape()),
              "In place of entry_point: the entries of composition take these in turn."),
        field("composition", list(troops), "Who comes."),
        field("archetype",
              choice({"probe", "assault", "cavalry_flank", "skirmish_screen", "siege_column", "elite_guard"}),
              "Adds a set of troops."),
        number_field("strength", "Scales its numbers."),
        text_field("label", "Shown to the player."),
        field("clear_reward", resources(), "Paid when it is cleared."),
        text_field("convoy_checkpoint", "The id of the point of the convoy's route that calls it."),
    });
}

Shape event_shape() {
    const Shape trigger = object({
        required("type", choice({"timer"}, true), "The only kind of trigger."),
        number_field("time", "Seconds since the mission began. A timer needs it."),
    });
    const Shape action = object({
        required("type", choice({"show_message", "rockfall"}, true), "What happens."),
        text_field("text", "For show_message."),
        text_field("trap", "For rockfall: the id of a trap or hill cache in the map."),
    });
    return object({required("trigger", trigger, "When the event fires. It fires once."),
                   field("actions", list(action), "What it does.")});
}

// What conditions and stages have in common, after `own`.
Shape objective_shape(const Game& game, std::vector<Field> own) {
    own.insert(own.end(), {
                              field("structure_types", list(game.structure_names), "The structures that count."),
                              field("structure_type", game.structure_names, "In place of structure_types."),
                              number_field("duration", "In seconds."),
                              field("wave_count", shape::integer(1), "How many waves.", 1),
                              field("resources", resources(), "How much must be harvested."),
                          });
    return object(std::move(own));
}

Shape condition_shape(const Game& game, Shape types) {
    return objective_shape(game, {required("type", std::move(types), "What must happen."),
                                  field("min_count", shape::integer(1), "How many structures or wagons.", 1),
                                  text_field("zone_id", "The id of an undead zone of the map.")});
}

Shape stage_shape(const Game& game) {
    return objective_shape(game,
                           {
                               required("type", choice(condition_names(ConditionList::Stages)), "What completes it."),
                               text_field("title", "Shown to the player."),
                               text_field("hint", "Shown to the player."),
                               field("required_count", shape::integer(1), "How many structures or commanders.", 1),
                               field("target", xz_shape(), "Where the player is pointed."),
                               number_field("target_radius", "In metres.", default_stage_radius_m),
                               field("route", list(xz_shape()), "Points that are drawn for the player."),
                           });
}

Shape message_shape(const Game& game) {
    const Shape trigger = object({
        field("type", choice({"mission_start",      "mission_victory", "mission_defeat",       "structure_captured",
                              "commander_defeated", "match_start",     "attack_launched",      "under_attack",
                              "first_contact",      "heavy_losses",    "near_defeat",          "owner_eliminated",
                              "wave_incoming",      "wave_cleared",    "request_granted",      "request_refused",
                              "call_accepted",      "call_refused",    "ally_needs_resources", "gift_received"}),
              "When it is said.", "mission_start"),
        field("delay", shape::number(0), "In seconds."),
        field("cooldown", shape::number(0), "Seconds before it can be said again."),
        field("structure_type", game.structure_names, "Only for such a structure."),
        field("unit_type", game.unit_names, "Only for such a troop."),
        field("nation", game.nation_names, "Only for this nation."),
        field("at", xz_shape(), "Only near this point."),
        number_field("radius", "Metres round that point.", 30),
    });
    return object({
        text_field("speaker", "A commander's unit type."),
        text_field("text", "What is said."),
        number_field("duration", "Seconds for which it is shown.", 9),
        integer_field("priority", "The higher is said first.", 0),
        boolean_field("once", "Whether it is said only once.", true),
        field("trigger", trigger, "When it is said."),
    });
}

Shape convoy_shape(const Game& game) {
    const Shape point = placed_entry({text_field("id", "Makes it a checkpoint, where the wagons wait."),
                                      text_field("name", "Shown to the player.")});
    return object({
        field("wagons", list(shape::text()), "Their names."),
        field("route", list(point), "The wagons slide straight from each point to the next."),
        number_field("speed", "In metres a second.", 1.15),
        number_field("wagon_spacing", "In metres.", 5),
        number_field("wagon_health", "Of each wagon.", 1400),
        field("reinforcements", list(wave_shape(game)), "Troops that join the player at checkpoints."),
    });
}

}  // namespace

Shape make_mission_shape(const Game& game) {
    std::vector<Field> ai_fields = setup_fields(game);
    ai_fields.push_back(field("waves", list(wave_shape(game)), "Its attacks."));
    const auto conditions = [&](ConditionList which) {
        return list(condition_shape(game, choice(condition_names(which))));
    };
    return object({
        text_field("id", "The mission's name in campaigns and saves."),
        text_field("title", "Shown to the player."),
        required("map_path", shape::text(), "The map, such as :/assets/maps/NAME.json."),
        field("player_setup", object(setup_fields(game)), "The human, who is owner 1."),
        field("ai_setups", list(object(std::move(ai_fields))), "Owners 2, 3 and so on, in this order."),
        field("events", list(event_shape()), "What happens at set times."),
        field("victory_mode", choice({"any", "all"}), "How many of the victory conditions must be met.", "any"),
        field("victory_conditions", conditions(ConditionList::Victory), "How the mission is won."),
        field("defeat_conditions", conditions(ConditionList::Defeat), "How it is lost."),
        field("optional_objectives", list(condition_shape(game, shape::text())),
              "Shown to the player. They decide nothing."),
        boolean_field("include_ambient_undead", "Whether the undead count as enemies in its conditions.", false),
        field("stages", list(stage_shape(game)), "Steps that guide the player. They decide nothing."),
        field("commander_messages", list(message_shape(game)), "What commanders say."),
        field("convoy", convoy_shape(game), "Wagons to be escorted."),
    });
}

}  // namespace deadfall
