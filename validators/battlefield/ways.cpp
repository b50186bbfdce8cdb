// Ramps, bridges and roads: whether each takes troops where it seems to.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "libgen/core/text.hpp"
#include "validators/battlefield/blocked_stretches.hpp"
#include "validators/battlefield/clusters.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

constexpr double most_samples_on_a_map = 4'000'000;

constexpr std::string_view sound_hill =
    R"({"terrain": [{"type": "hill", "x": 44, "z": 32, "radius": 12, "height": 8, "entrances": [{"x": 32, "z": 32}]}]})";
constexpr std::string_view sound_bridge = R"({"bridges": [{"start": [26, 32], "end": [38, 32]}]})";

// The thing itself and not the bank before it, where a stretch begins with one.
std::string obstacle_of(const MapSurvey& survey, const BlockedStretch& blockage) {
    return survey.obstacle_at(lerp(blockage.from, blockage.to, 0.5));
}

void check_entrances(const MapSurvey& survey, Reporter out) {
    for (const DeadEntrance& entrance : survey.battlefield.dead_entrances) {
        const std::string hill = entrance.pointer.substr(0, entrance.pointer.find("/entrances"));
        if (survey.misread.contains(entrance.pointer) || survey.misread.contains(hill) || hill == entrance.pointer) {
            continue;
        }
        const bool off_grid = entrance.why == DeadEntrance::Why::OffGrid;
        out.add(entrance.pointer,
                fmt::format("this entrance at {} is {}, so the game cuts no ramp for it", survey.where(entrance.at),
                            off_grid ? "off the grid" : "on its hill's centre"),
                off_grid ? "put it at the hill's foot: " + survey.map.frame.extent_text()
                         : "put it at the hill's foot, on the side that troops should climb");
    }
}

constexpr Rule entrance_without_ramp{
    .id = RuleId("entrance-without-ramp"),
    .summary = "A hill's entrance is off the grid or on the hill's centre.",
    .why = "The game silently cuts no ramp for it, and a hill can be climbed only by its ramps.",
    .bad =
        R"({"terrain": [{"type": "hill", "x": 44, "z": 32, "radius": 12, "height": 8, "entrances": [{"x": 44, "z": 32}]}]})",
    .mended = sound_hill,
    .setting = example::plain,
    .check = check_entrances,
};

// The lowest part of a ramp is an embankment on the plain, which troops can step onto from the side.
std::vector<BlockedStretch> blockages_of(const Ground& ground, const Ramp& ramp) {
    constexpr double embankment_share = 0.35;
    const Vec2 climb[]{lerp(ramp.foot, ramp.top, embankment_share), ramp.crest};
    return blockages_along(ground, climb, ramp.half_width_m, ground.field.cell_m / 2);
}

// An entrance may have a fan of ramps, and serves if any of them does.
struct EntranceRamps {
    struct Fan {
        std::vector<const Ramp*> ramps;
        const Ramp* open = nullptr;  // the first that nothing lies across
    };
    std::map<std::string, Fan> by_entrance;

    explicit EntranceRamps(const MapSurvey& survey) {
        for (const Ramp& ramp : survey.ground.ramps) {
            if (ramp.pointer.empty() || survey.misread.contains(ramp.pointer)) continue;
            Fan& fan = by_entrance[ramp.pointer];
            fan.ramps.push_back(&ramp);
            if (fan.open == nullptr && blockages_of(survey.ground, ramp).empty()) fan.open = &ramp;
        }
    }
};

void check_blocked_ramps(const MapSurvey& survey, Reporter out) {
    for (const auto& [pointer, fan] : survey.measured<EntranceRamps>().by_entrance) {
        if (fan.open != nullptr) continue;
        const BlockedStretch blockage = blockages_of(survey.ground, *fan.ramps.front()).front();
        out.add(
            pointer,
            fmt::format("this ramp is blocked by {} at {}", obstacle_of(survey, blockage), survey.about(blockage.from)),
            "move the entrance to an open side of the hill");
    }
}

constexpr Rule ramp_blocked{
    .id = RuleId("ramp-blocked"),
    .severity = Severity::Warning,
    .summary = "Water, a mountain or another hill lies across a ramp.",
    .why = "The ramp looks like a way up and is not one.",
    .bad =
        R"({"terrain": [{"type": "hill", "x": 44, "z": 32, "radius": 12, "height": 8, "entrances": [{"x": 32, "z": 32}]}],
 "rivers": [{"start": [33, 0], "end": [33, 63], "width": 4}]})",
    .mended = sound_hill,
    .setting = example::plain,
    .check = check_blocked_ramps,
};

void check_unreachable_ramps(const MapSurvey& survey, Reporter out) {
    const auto is_reached = [&](const Ramp* ramp) {
        return survey.navigation().troops_can_reach({ramp->crest, ramp->half_width_m});
    };
    std::set<AreaId> reported;
    for (const auto& [pointer, fan] : survey.measured<EntranceRamps>().by_entrance) {
        if (fan.open == nullptr || std::any_of(fan.ramps.begin(), fan.ramps.end(), is_reached)) continue;
        const AreaId land = survey.navigation().of().area_at(fan.open->crest);
        if (!land.valid() || !reported.insert(land).second) continue;
        out.add(pointer,
                fmt::format("no troop can walk to this ramp, whose foot is at {}", survey.about(fan.open->foot)),
                "open a way to it, or move the entrance to a side that troops can reach");
    }
}

constexpr Rule ramp_unreachable{
    .id = RuleId("ramp-unreachable"),
    .severity = Severity::Warning,
    .summary = "No troop can walk to a ramp.",
    .why = "Its hill and its stone cache take no part in the match.",
    .bad =
        R"({"terrain": [{"type": "hill", "x": 48, "z": 48, "radius": 10, "height": 8, "entrances": [{"x": 48, "z": 38}]}],
 "rivers": [{"start": [16, 0], "end": [16, 63]}],
 "structures": [{"type": "barracks", "x": 5, "z": 32, "player_id": 1}]})",
    .mended =
        R"({"terrain": [{"type": "hill", "x": 48, "z": 48, "radius": 10, "height": 8, "entrances": [{"x": 48, "z": 38}]}],
 "rivers": [{"start": [16, 0], "end": [16, 63]}],
 "structures": [{"type": "barracks", "x": 5, "z": 32, "player_id": 1}],
 "bridges": [{"start": [12, 10], "end": [20, 10]}]})",
    .setting = example::plain,
    .check = check_unreachable_ramps,
};

// Whether there is walkable ground beside the end of the deck that is not the deck itself.
bool has_landing(const Ground& ground, Vec2 end, Vec2 outward, double width_m) {
    const double cell_m = ground.field.cell_m;
    for (int ahead = -1; ahead <= 2; ++ahead) {
        for (const double side : {0.0, 0.25, -0.25, 0.5, -0.5}) {
            const Vec2 point =
                end + outward * (ahead * cell_m) + perpendicular(outward) * (side * (width_m + 2 * cell_m));
            if (ground.walkable_at(point) && !ground.has_at(point, cell_flag::bridge)) return true;
        }
    }
    // One bridge may lead onto another.
    return ground.walkable_at(end + outward * (3 * cell_m));
}

bool spans_water(const Ground& ground, const BridgeSpan& span) {
    constexpr int samples = 64;
    for (int sample = 0; sample <= samples; ++sample) {
        if (ground.has_at(lerp(span.start, span.end, static_cast<double>(sample) / samples), cell_flag::water)) {
            return true;
        }
    }
    return false;
}

// The game resizes every bridge, and its own maps end many at the water's very edge.
bool stops_short(const Ground& ground, const Bridge& bridge) {
    constexpr double edge_m = 1.5;
    const Vec2 onward = normalized(bridge.end - bridge.start) * edge_m;
    const auto is_wet = [&](Vec2 point) { return ground.has_at(point, cell_flag::water); };
    return (is_wet(bridge.start) && is_wet(bridge.start - onward)) ||
           (is_wet(bridge.end) && is_wet(bridge.end + onward));
}

enum class BridgeFault : std::uint8_t { None, Misread, StartMissesBank, EndMissesBank, Moved, Dry, Short };

BridgeFault fault_of(const MapSurvey& survey, std::size_t index) {
    const Ground& ground = survey.ground;
    const Bridge& bridge = survey.map.bridges[index];
    const BridgeSpan& span = survey.battlefield.bridges[index];
    const Vec2 along = normalized(span.end - span.start);
    if (survey.misread.contains(bridge.pointer)) return BridgeFault::Misread;
    if (!has_landing(ground, span.start, -along, span.width_m)) return BridgeFault::StartMissesBank;
    if (!has_landing(ground, span.end, along, span.width_m)) return BridgeFault::EndMissesBank;
    if (span.fit == BridgeSpan::Fit::Moved) return BridgeFault::Moved;
    if (span.fit == BridgeSpan::Fit::NoRiver) return spans_water(ground, span) ? BridgeFault::None : BridgeFault::Dry;
    return stops_short(ground, bridge) ? BridgeFault::Short : BridgeFault::None;
}

std::string span_text(const MapSurvey& survey, const BridgeSpan& span) {
    return fmt::format("{} to {}", survey.about(span.start), survey.about(span.end));
}

void check_bridge_landings(const MapSurvey& survey, Reporter out) {
    for (std::size_t index = 0; index < survey.battlefield.bridges.size(); ++index) {
        const BridgeFault fault = fault_of(survey, index);
        if (fault != BridgeFault::StartMissesBank && fault != BridgeFault::EndMissesBank) continue;
        const BridgeSpan& span = survey.battlefield.bridges[index];
        const Vec2 end = fault == BridgeFault::EndMissesBank ? span.end : span.start;
        const Vec2 beyond = end + normalized(end - lerp(span.start, span.end, 0.5)) * (2 * survey.ground.field.cell_m);
        const bool fitted = span.fit != BridgeSpan::Fit::NoRiver;
        Diagnostic& found = out.add(
            survey.map.bridges[index].pointer,
            fmt::format("this bridge ends at {}, {}", survey.about(end),
                        survey.map.frame.contains(beyond) ? fmt::format("against {}", survey.obstacle_at(beyond))
                                                          : "off the map"),
            fitted ? "the game fits it to the river from " + span_text(survey, span) +
                         ": move it to where both banks are open"
                   : "lengthen it to reach both banks: the game fits bridges to rivers only");
        if (fitted) found.severity = Severity::Warning;
    }
}

constexpr Rule bridge_misses_bank{
    .id = RuleId("bridge-misses-bank"),
    .summary = "A bridge ends where no troop can step off it.",
    .why =
        "It carries nobody across. One that the game has fitted to a river does span that river, and a cell or two "
        "decide whether it lands, so it is only a warning.",
    .bad = R"({"lakes": [{"x": 32, "z": 32, "radius": 14}], "bridges": [{"start": [12, 32], "end": [34, 32]}]})",
    .mended = R"({"lakes": [{"x": 32, "z": 32, "radius": 14}], "bridges": [{"start": [12, 32], "end": [52, 32]}]})",
    .setting = example::plain,
    .check = check_bridge_landings,
};

void check_bridge_places(const MapSurvey& survey, Reporter out) {
    for (std::size_t index = 0; index < survey.battlefield.bridges.size(); ++index) {
        const BridgeFault fault = fault_of(survey, index);
        const std::string built = span_text(survey, survey.battlefield.bridges[index]);
        const auto tell = [&](std::string message) -> Diagnostic& {
            return out.add(survey.map.bridges[index].pointer, std::move(message),
                           "put `start` and `end` on opposite banks");
        };
        if (fault == BridgeFault::Moved) {
            tell("this bridge crosses no river, so the game moves it to run from " + built).severity = Severity::Note;
        } else if (fault == BridgeFault::Short) {
            tell("this bridge stops short of a bank, so the game stretches it to run from " + built).severity =
                Severity::Note;
        } else if (fault == BridgeFault::Dry) {
            tell("this bridge crosses no water, and no river is near enough for the game to move it to");
        }
    }
}

constexpr Rule bridge_misplaced{
    .id = RuleId("bridge-misplaced"),
    .severity = Severity::Warning,
    .summary = "A bridge does not span a river where the file puts it.",
    .why =
        "The game leaves it on dry land. Where it moves the bridge to a river nearby, or stretches it to the banks, "
        "this is a note.",
    .bad = R"({"bridges": [{"start": [20, 32], "end": [27, 32]}]})",
    .mended = sound_bridge,
    .setting = example::river,
    .check = check_bridge_places,
};

// A road may stop at the water where a raft takes over, or where its bridge is the thing at fault.
std::vector<Vec2> excused_crossings(const MapSurvey& survey) {
    std::vector<Vec2> excused;
    for (const Raft& raft : survey.map.rafts) excused.push_back(raft.at);
    for (std::size_t index = 0; index < survey.battlefield.bridges.size(); ++index) {
        const Bridge& bridge = survey.map.bridges[index];
        if (fault_of(survey, index) != BridgeFault::None) excused.insert(excused.end(), {bridge.start, bridge.end});
    }
    return excused;
}

void check_roads(const MapSurvey& survey, Reporter out) {
    constexpr double one_blockage_m = 15;
    // A road only clips an edge if troops can pass this near its side.
    constexpr double side_step_m = 6;
    // A shorter stretch of a hill is the side of a ramp or the tip of a spur, and the way round it is short too.
    constexpr double widest_rim_m = 10;
    // A road that is blocked more often than this is reported on those places alone.
    constexpr std::size_t most_blockages = 16;
    const std::vector<Vec2> excused = excused_crossings(survey);
    double total_m = 0;
    for (const Road& road : survey.map.roads) total_m += route_through(road.points).length_m;
    const double step_m = std::max(survey.ground.field.cell_m / 2, total_m / most_samples_on_a_map);
    FindingClusters found(one_blockage_m);
    for (const Road& road : survey.map.roads) {
        if (survey.misread.contains(road.pointer)) continue;
        const double half_width_m = std::max(road.width_m, 0.0) / 2;
        const auto unexcused = [&](std::vector<BlockedStretch> stretches) {
            stretches.resize(std::min(stretches.size(), most_blockages));
            std::erase_if(stretches, [&](const BlockedStretch& stretch) {
                return std::any_of(excused.begin(), excused.end(), [&](Vec2 point) {
                    return distance_to_segment(point, stretch.from, stretch.to) < one_blockage_m;
                });
            });
            return stretches;
        };
        std::vector<BlockedStretch> blockages =
            unexcused(cuts_along(survey.ground, road.points, half_width_m + side_step_m, step_m));
        const auto is_real = [&](const BlockedStretch& stretch) {
            return stretch.length_m >= widest_rim_m ||
                   !survey.ground.has_at(lerp(stretch.from, stretch.to, 0.5), cell_flag::hill);
        };
        const bool is_cut = std::stable_partition(blockages.begin(), blockages.end(), is_real) != blockages.begin();
        if (blockages.empty()) blockages = unexcused(blockages_along(survey.ground, road.points, half_width_m, step_m));
        if (blockages.empty()) continue;
        const BlockedStretch& worst = blockages.front();
        const std::string obstacle = obstacle_of(survey, worst);
        const bool is_wet = survey.ground.has_at(lerp(worst.from, worst.to, 0.5), cell_flag::water);
        found.add(
            {obstacle, worst.from, road.pointer,
             fmt::format(
                 "this road {} {} for {} m from {}{}", is_cut ? "runs across" : "clips", obstacle,
                 decimal(worst.length_m, 0), survey.about(worst.from),
                 blockages.size() > 1 ? ", and is blocked in " + counted(blockages.size() - 1, "more place") : ""),
             is_wet ? "add a bridge there, or lead the road round" : "lead the road round, or up a ramp",
             is_cut ? Severity::Warning : Severity::Note});
    }
    found.report(out);
}

constexpr Rule road_blocked{
    .id = RuleId("road-blocked"),
    .severity = Severity::Warning,
    .summary = "A road runs across water or a cliff.",
    .why =
        "A road does not make ground walkable, so troops that seem to have a way must go round. Where troops can pass "
        "within 6 m of its side, or it crosses under 10 m of a hill, this is a note.",
    .bad = R"({"roads": [{"start": [5, 32], "end": [58, 32]}]})",
    .mended = R"({"roads": [{"start": [5, 32], "end": [58, 32]}], "bridges": [{"start": [26, 32], "end": [38, 32]}]})",
    .setting = example::river,
    .check = check_roads,
};

}  // namespace

Rules way_rules() {
    return {&entrance_without_ramp, &ramp_blocked,     &ramp_unreachable,
            &bridge_misses_bank,    &bridge_misplaced, &road_blocked};
}

}  // namespace deadfall
