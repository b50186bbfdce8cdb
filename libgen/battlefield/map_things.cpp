#include <algorithm>
#include <utility>

#include "libgen/battlefield/map_entry.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

std::optional<Spawn> read_spawn(const MapEntry& entry) {
    Spawn spawn{{},
                lower_case(trimmed(entry.text("type"))),
                entry.place(),
                entry.integer("player_id"),
                entry.integer("team_id")};
    if (spawn.type.empty()) return std::nullopt;
    spawn.kind = entry.game->unit(spawn.type);
    spawn.nation = entry.choice("nation");
    const Json& player = entry.json()["player_id"];
    if (!player.is_null() && !player.is_integer()) spawn.player_id = 0;
    return spawn;
}

std::optional<Structure> read_structure(const MapEntry& entry) {
    Structure structure;
    structure.type = lower_case(trimmed(entry.json()["type"].text()));
    structure.kind = entry.game->structure(structure.type);
    if (structure.kind != nullptr) structure.type = structure.kind->name;
    structure.nation = entry.choice("nation");
    if (structure.kind != nullptr && structure.kind->role == StructureRole::Wall) {
        const auto start = game::read_pair(entry.value("start"));
        const auto end = game::read_pair(entry.value("end"));
        if (!start || !end) return std::nullopt;
        structure.at = entry.frame->to_world(*start);
        structure.wall_end = entry.frame->to_world(*end);
    } else {
        if (structure.type.empty() || !entry.has("x") || !entry.has("z")) return std::nullopt;
        structure.at = entry.place();
    }
    structure.rotation_deg = entry.measure("rotation");
    structure.player_id = entry.integer("player_id");
    structure.team_id = entry.integer("team_id");
    return structure;
}

// The game leaves out a wave that raises nobody, and gives a zone with none left a wave of its own.
int count_undead_waves(const MapEntry& zone) {
    const auto raises_any = [&](const Json& counts) {
        return std::any_of(counts.members().begin(), counts.members().end(), [&](const JsonMember& count) {
            return count.value.integer() > 0 && zone.game->unit(lower_case(trimmed(count.key))) != nullptr;
        });
    };
    const std::span<const Json> waves = zone.value("waves").items();
    const auto kept = std::count_if(waves.begin(), waves.end(),
                                    [&](const Json& wave) { return raises_any(wave) || raises_any(wave["units"]); });
    return std::max(static_cast<int>(kept), 1);
}

std::optional<UndeadZone> read_undead_zone(const MapEntry& entry) {
    return UndeadZone{{},
                      std::string(trimmed(entry.text("id"))),
                      entry.place(),
                      entry.measure("radius"),
                      entry.integer("owner_id"),
                      count_undead_waves(entry)};
}

std::optional<Prop> read_prop(const MapEntry& entry) {
    if (entry.choice("type").empty()) return std::nullopt;
    return Prop{
        {}, std::string(entry.choice("type")), entry.place(), entry.measure("scale"), entry.measure("rotation")};
}

std::optional<Prop> read_firecamp(const MapEntry& entry) {
    return Prop{{}, "firecamp", entry.place(), entry.measure("scale"), entry.measure("rotation")};
}

}  // namespace

void read_placed_sections(BattlefieldMap& map) {
    read_section(map, "spawns", read_spawn, map.spawns);
    read_section(map, "structures", read_structure, map.structures);
    read_section(map, "world_props", read_prop, map.props);
    read_section(map, "firecamps", read_firecamp, map.props);
    read_section(map, "undead_zones", read_undead_zone, map.undead_zones);
    int unnamed = 0;
    for (UndeadZone& zone : map.undead_zones) {
        if (zone.id.empty()) zone.id = "undead_zone_" + std::to_string(++unnamed);
    }
    const std::span<const Json> traps = map.source["rockfall_traps"].items();
    for (std::size_t index = 0; index < traps.size(); ++index) {
        if (auto trap = read_trap(traps[index], index, map.frame, map.trap_faults))
            map.traps.push_back(std::move(*trap));
    }
}

}  // namespace deadfall
