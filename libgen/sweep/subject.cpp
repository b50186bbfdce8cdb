#include "libgen/sweep/subject.hpp"

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/metrics.hpp"
#include "libgen/measure/battlefield_metrics.hpp"

namespace deadfall {
namespace {

template <typename Metrics>
std::vector<MetricName> names_of(const Metrics& metrics) {
    std::vector<MetricName> names;
    for (const auto& metric : metrics) names.push_back({metric.name, metric.description});
    return names;
}

}  // namespace

std::optional<std::size_t> SweepKind::index_of(std::string_view metric) const {
    for (std::size_t index = 0; index < metrics.size(); ++index) {
        if (metrics[index].name == metric) return index;
    }
    return std::nullopt;
}

const SweepKind& sweep_kind(std::string_view name) {
    static const SweepKind dungeon{
        .name = "dungeon",
        .metrics = names_of(dungeon_metrics()),
        .rates = {{"vent_share", "climbing ducts that are vents", "vents", "climbing_ducts", "/ducts/vent_chance"},
                  {"ambush_share", "vents that hold an ambush", "ambushes", "vents", "/ducts/ambush_chance"},
                  {"no_vent_share", "dungeons with no vent", "vents"},
                  {"no_ambush_share", "dungeons with no ambush", "ambushes"},
                  {"sprung_share", "ambushes that spring on the shortest play", "ambushes_sprung", "ambushes"},
                  {"repeated_door_share", "doors on that play that were passed before", "repeated_doors",
                   "route_doors"},
                  {"optional_room_share", "rooms that that play never enters", "optional_rooms", "rooms"},
                  {"commonest_pattern_share", "floors that share the commonest main pattern"}},
        .telling = {"rooms", "loops", "ambushes", "route_m"}};
    static const SweepKind battlefield{.name = "battlefield",
                                       .metrics = names_of(battlefield_metrics()),
                                       .rates = {{"no_cache_share", "maps with no hill cache", "caches"},
                                                 {"no_river_share", "maps with no river", "rivers"}},
                                       .telling = {"caches", "traps", "open_percent", "road_m"}};
    if (name != dungeon.name && name != battlefield.name) throw Error(ticked(name) + " is no kind of map");
    return name == dungeon.name ? dungeon : battlefield;
}

}  // namespace deadfall
