#include "libgen/battlefield/trap.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/battlefield/map.hpp"
#include "libgen/battlefield/rule_ids.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/rule_ids.hpp"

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

// Nothing where the game drops the trap for this point.
std::optional<MapPoint> read_trap_point(const Json& entry, const std::string& entry_pointer, std::string_view key,
                                        Diagnostics& faults) {
    const Json& point = entry[key];
    const std::string pointer = child_pointer(entry_pointer, key);
    const auto report = [&](std::string at, std::string message) {
        faults.push_back({rule_id::trap_point_unreadable, Severity::Error, std::move(at), std::move(message),
                          fmt::format(R"(write "{0}": [X, Z] or "{0}": {{"x": X, "z": Z}})", key)});
    };
    const std::optional<MapPoint> read = game::read_point(point);
    if (!read) {
        report(pointer, entry.has(key) ? fmt::format("`{}` is not a point, so the game drops this trap", key)
                                       : fmt::format("this trap has no `{}`, so the game drops it", key));
    } else if (point.size() == 0) {
        report(pointer, fmt::format("`{}` is empty, so the game reads it as (0, 0)", key));
    } else {
        const std::size_t z_index = point.size() > 2 ? 2 : 1;
        for (const std::string_view axis : {"x", "z"}) {
            const std::size_t index = axis == "x" ? 0 : z_index;
            if ((point.is_list() ? point.at(index) : point[axis]).is_number()) continue;
            report(point.is_list() ? child_pointer(pointer, index) : child_pointer(pointer, axis),
                   fmt::format("`{}` has no number for {}, so the game reads it as 0", key, axis));
        }
    }
    return read;
}

Trigger read_trigger(const Json& written, const std::string& entry_pointer, Diagnostics& faults) {
    const std::optional<Trigger> trigger = trigger_named(written.text());
    if (written.is_text() && !trigger) {
        faults.push_back(
            {rule_id::unknown_value, Severity::Warning, entry_pointer + "/trigger",
             ticked(written.text()) + " is no trigger, so the game uses `zone` and the trap fires by itself",
             "use zone, ai, scripted or claim"});
    }
    return trigger.value_or(Trigger::Zone);
}

double read_casualty_fraction(const Fields& fields, const std::string& entry_pointer, Diagnostics& faults) {
    const double written = fields.value("casualty_fraction").number();
    if (written > 1 && written <= 100) {
        faults.push_back(
            {rule_id::out_of_range, Severity::Warning, entry_pointer + "/casualty_fraction",
             fmt::format("`casualty_fraction` is {}, and the game uses 1, the whole troop", decimal(written, 4)),
             fmt::format("it is a share from 0 to 1: for {}%, write {}", decimal(written), decimal(written / 100, 4))});
    }
    return fields.number("casualty_fraction");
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
        field("trigger", trigger_shape(),
              "What fires the trap: an enemy in its zone, its AI owner (ai, ai_defender), a mission (scripted), or "
              "whoever holds it (claim, claimable).",
              name_of(usual.trigger)),
        integer_field("owner_id", "Whose trap it is. A neutral one (-1) strikes every side.", usual.owner_id),
        field("radius", shape::number(1), "Of the kill zone, in metres.", usual.radius_m),
        field("spread", shape::number(0), "Width of the row of boulders, in metres.", usual.spread_m),
        field("interval", shape::number(0), "Seconds from one boulder to the next.", usual.interval_s),
        field("boulders", shape::integer(1, most_boulders), "How many in a volley.", usual.boulders),
        field("boulder_radius", shape::number(0.3, 2.5), "In metres.", usual.boulder_radius_m),
        field("damage", shape::integer(0), "The least health that a strike takes, before speed.", usual.damage),
        field("casualty_fraction", shape::number(0, 1), "Share of a troop that a strike takes.",
              usual.casualty_fraction),
        field("rearm", shape::number(0), "Seconds until it can fire again, or 0 for never.", usual.rearm_s),
        field("ai_min_targets", shape::integer(1), "Troops in the zone that an AI waits for.", usual.ai_min_targets),
    });
    return table;
}

std::optional<Trap> read_trap(const Json& entry, std::size_t index, const MapFrame& frame, Diagnostics& faults) {
    if (!entry.is_object()) return std::nullopt;
    Trap trap;
    trap.pointer = child_pointer("/rockfall_traps", index);
    const auto release = read_trap_point(entry, trap.pointer, "release", faults);
    // An entry with neither point is one fault.
    const auto target =
        release || entry.has("target") ? read_trap_point(entry, trap.pointer, "target", faults) : std::nullopt;
    const Fields fields(entry, trap_shape());
    trap.trigger = read_trigger(entry["trigger"], trap.pointer, faults);
    trap.casualty_fraction = read_casualty_fraction(fields, trap.pointer, faults);
    if (!release || !target) return std::nullopt;

    const auto number = [&](std::string_view key) { return std::min(fields.number(key), limits::map_number); };
    trap.id = trimmed(fields.text("id"));
    if (trap.id.empty()) trap.id = "rockfall_" + std::to_string(index + 1);
    trap.release = frame.to_world(*release);
    trap.target = frame.to_world(*target);
    trap.owner_id = fields.integer("owner_id");
    trap.radius_m = number("radius");
    trap.spread_m = number("spread");
    trap.interval_s = number("interval");
    trap.boulders = fields.integer("boulders");
    trap.boulder_radius_m = number("boulder_radius");
    trap.damage = fields.integer("damage");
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
