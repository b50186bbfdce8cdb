#include "libgen/battlefield/trap.hpp"

#include <algorithm>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/battlefield/map.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

const Shape& trigger_shape() {
    static const Shape triggers = shape::choice({"zone", "ai", "scripted", "claim", "ai_defender", "claimable"});
    return triggers;
}

Json point_json(Vec2 world, const MapFrame& frame) {
    const MapPoint point = frame.to_map(world);
    return json_point(Vec2{point.x, point.z}, trap_places);
}

}  // namespace

std::string_view name_of(Trigger trigger) {
    switch (trigger) {
        case Trigger::Ai:
            return "ai";
        case Trigger::Scripted:
            return "scripted";
        case Trigger::Claim:
            return "claim";
        case Trigger::Zone:
            break;
    }
    return "zone";
}

std::optional<Trigger> trigger_named(std::string_view name) {
    const auto known = match_choice(name, trigger_shape());
    if (!known) return std::nullopt;
    if (*known == "ai" || *known == "ai_defender") return Trigger::Ai;
    if (*known == "claim" || *known == "claimable") return Trigger::Claim;
    return *known == "scripted" ? Trigger::Scripted : Trigger::Zone;
}

bool is_hill_cache_id(std::string_view id) {
    constexpr std::string_view prefix = "hill_cache_";
    return id.starts_with(prefix) && parse_integer(id.substr(prefix.size())) > 0;
}

const Shape& trap_shape() {
    using namespace game;
    static const Trap usual;
    static const Shape table = entry({
        text_field("id", "What missions and saves call the trap. By default rockfall_N, for the Nth entry."),
        shape::required("release", point_shape(), "Where the boulders start: on the slope, not on its crest."),
        shape::required("target", point_shape(), "The centre of the kill zone. Boulders are pushed towards it."),
        field("trigger", trigger_shape(), "What fires the trap.", name_of(usual.trigger)),
        integer_field("owner_id", "Whose trap it is. A neutral one (-1) strikes every side.", usual.owner_id),
        field("radius", shape::number(1), "Of the kill zone, in metres.", usual.radius_m),
        field("spread", shape::number(0), "Width of the row of boulders, in metres.", usual.spread_m),
        field("interval", shape::number(0), "Seconds from one boulder to the next.", usual.interval_s),
        field("boulders", shape::integer(1, 24), "How many in a volley.", usual.boulders),
        field("boulder_radius", shape::number(0.3, 2.5), "In metres.", usual.boulder_radius_m),
        field("damage", shape::integer(0), "The least health that a strike takes, before speed.", usual.damage),
        field("casualty_fraction", shape::number(0, 1), "Share of a troop that a strike takes.",
              usual.casualty_fraction),
        field("rearm", shape::number(0), "Seconds until it can fire again, or 0 for never.", usual.rearm_s),
        field("ai_min_targets", shape::integer(1), "Troops in the zone that an AI waits for.", usual.ai_min_targets),
    });
    return table;
}

std::optional<Trap> read_trap(const Json& entry, std::size_t index, const MapFrame& frame) {
    const auto release = game::read_point(entry["release"]);
    const auto target = game::read_point(entry["target"]);
    if (!release || !target) return std::nullopt;

    const Fields fields(entry, trap_shape());
    const auto number = [&](std::string_view key) { return std::min(fields.number(key), limits::map_number); };
    Trap trap;
    trap.id = trimmed(fields.text("id"));
    if (trap.id.empty()) trap.id = "rockfall_" + std::to_string(index + 1);
    trap.pointer = child_pointer("/rockfall_traps", index);
    trap.release = frame.to_world(*release);
    trap.target = frame.to_world(*target);
    trap.trigger = trigger_named(fields.text("trigger")).value_or(Trigger::Zone);
    trap.owner_id = fields.integer("owner_id");
    trap.radius_m = number("radius");
    trap.spread_m = number("spread");
    trap.interval_s = number("interval");
    trap.boulders = fields.integer("boulders");
    trap.boulder_radius_m = number("boulder_radius");
    trap.damage = fields.integer("damage");
    trap.casualty_fraction = number("casualty_fraction");
    trap.rearm_s = number("rearm");
    trap.ai_min_targets = fields.integer("ai_min_targets");
    return trap;
}

Json trap_json(const Trap& trap, const MapFrame& frame) {
    Json entry = Json::object();
    const auto unless_default = [&](std::string_view key, const Json& value) {
        if (!(value == trap_shape().field(key).fallback)) entry.set(key, value);
    };
    entry.set("id", trap.id);
    entry.set("release", point_json(trap.release, frame));
    entry.set("target", point_json(trap.target, frame));
    entry.set("radius", rounded(trap.radius_m, trap_places));
    entry.set("trigger", name_of(trap.trigger));
    unless_default("owner_id", trap.owner_id);
    entry.set("boulders", trap.boulders);
    entry.set("spread", rounded(trap.spread_m, trap_places));
    unless_default("boulder_radius", trap.boulder_radius_m);
    unless_default("interval", trap.interval_s);
    unless_default("damage", trap.damage);
    unless_default("casualty_fraction", trap.casualty_fraction);
    unless_default("rearm", trap.rearm_s);
    unless_default("ai_min_targets", trap.ai_min_targets);
    return entry;
}

}  // namespace deadfall
