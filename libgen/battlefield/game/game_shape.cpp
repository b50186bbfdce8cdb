#include "libgen/battlefield/game/game.hpp"

namespace deadfall {
namespace {

constexpr double largest_footprint_m = 200;

std::vector<Field> troop_figure_fields() {
    return {{"soldiers", shape::integer(1, 1000), "Soldiers in a troop at full strength."},
            {"health", shape::integer(1, 1'000'000), "The whole troop's health."},
            {"speed_m_s", shape::number(0.1, 20), "Marching speed."}};
}

Shape unit_type_shape() {
    std::vector<Field> fields = troop_figure_fields();
    fields.insert(
        fields.end(),
        {
            {"by_nation", shape::table(shape::object(troop_figure_fields())), "Where a nation's figures differ."},
            {"enters_forests", shape::boolean(), "Whether it can leave the road in a forest.", false},
            {"rides_rafts", shape::boolean(), "Whether a player can send it over on a raft.", false},
            {"damages_structures", shape::boolean(), "Whether it can break down an enemy's wall.", true},
            {"commander", shape::boolean(), "Whether it leads its owner's forces.", false},
            {"nation", shape::text(), "A commander's nation."},
            {"harvests", shape::boolean(), "Whether it gathers resources and builds.", false},
            {"wildlife", shape::boolean(), "Whether it is an animal, which takes no orders.", false},
        });
    return shape::object(std::move(fields));
}

Shape metres_pair(double least) { return shape::list(shape::number(least, largest_footprint_m), 2, 2); }

Shape structure_type_shape() {
    return shape::object({
        {"role", shape::choice({"building", "barracks", "wall", "gate", "ladder"}, true),
         "A barracks trains troops and can be captured, a wall has two ends, a gate has a lane for its own side, and a "
         "ladder blocks nothing.",
         "building"},
        {"aliases", shape::list(shape::text()), "Other names for it."},
        {"footprint_m", metres_pair(0), "[x, z]: its size before it is turned, or that of one piece of a wall.",
         Json::list({4, 4})},
        {"blocked_m", metres_pair(0),
         "[x, z]: all that it closes to troops. By default 1 m more on each side, but not for a wall."},
        {"blocked_centre_m", metres_pair(-largest_footprint_m), "[x, z]: the middle of that, from its position.",
         Json::list({0, 0})},
    });
}

Shape prop_type_shape() {
    return shape::object({
        {"half_size_m", metres_pair(0), "[x, z]: half its size at scale 1.", Json::list({0.5, 0.5})},
        {"blocks", shape::boolean(), "Whether troops must go round it.", true},
        {"resource", shape::choice({"wood", "stone", "iron", "food", "gold"}, true),
         "What a builder harvests from it."},
        {"amount", shape::integer(0, 1'000'000), "How much of that.", 0},
        {"scattered_by", shape::text(),
         "The key of a map's biome that must be false, or the game scatters more of it."},
    });
}

Shape boulders_shape() {
    const Shape share = shape::number(0, 1);
    const Shape speed = shape::number(0.01, 100);
    return shape::object({
        {"gravity_m_s2", shape::number(0.1, 100), "The acceleration of a falling boulder."},
        {"rolling_resistance", share, "The share of its weight that holds a rolling boulder back."},
        {"top_speed_m_s", speed, "No boulder moves faster."},
        {"bend_keeps_share", share, "The least share of its speed that it keeps where the ground bends."},
        {"lift_off_gap_m", shape::number(0.01, 10), "It leaves the ground when one step would take it this far above."},
        {"landing_keeps_share", share, "The share of its speed along the ground that it keeps on landing."},
        {"bounce_restitution", share, "The share of its speed into the ground that it rebounds with."},
        {"least_bounce_m_s", speed, "A slower rebound is no bounce."},
        {"settle_speed_m_s", speed, "A slower boulder comes to rest."},
        {"lethal_speed_m_s", speed, "A slower boulder strikes nobody."},
        {"troop_reach_m", shape::number(0, 20), "It strikes a troop whose centre is this near its surface."},
        {"strike_headroom_m", shape::number(0, 20), "It passes over a troop when its underside is higher than this."},
        {"least_push_m_s", shape::number(0, 100), "The least speed at which it is let go."},
        {"most_push_m_s", shape::number(0, 100), "The greatest speed at which it is let go."},
    });
}

}  // namespace

const Shape& game_shape() {
    static const Shape places = shape::table(shape::list(shape::text()));
    static const Shape table = shape::object({
        {"nations", shape::list(shape::text()), "The names of the nations."},
        {"units", shape::table(unit_type_shape()), "The types of troop, by name."},
        {"structures", shape::table(structure_type_shape()), "The types of building and wall, by name."},
        {"props", shape::table(prop_type_shape()), "The types of scenery, by name."},
        {"boulders", boulders_shape(), "How boulders move and strike."},
        {"keys", shape::object({{"map", places, "Those of maps."}, {"mission", places, "Those of missions."}}),
         "Keys that are no typos, and whose values deadfall does not check. They are listed by where they stand: \"/\" "
         "for the top level, a path such as \"/ai_setups/waves\", or \"/*\" for the entries of every list."},
    });
    return table;
}

}  // namespace deadfall
