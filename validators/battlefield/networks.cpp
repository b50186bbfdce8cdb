// Whether roads join up, rivers lead somewhere, and fords and rafts lie on them.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"
#include "validators/battlefield/clusters.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

// The game's own generator joins roads across this many cells.
constexpr double road_join_cells = 2.5;

// Roads and crossings, grouped by what touches what. Each is stamped onto a coarse grid, so that the work follows
// their length and not the number of pairs.
class RoadPieces {
public:
    RoadPieces(const GridFrame& frame, double total_m)
        : frame_(frame),
          square_m_(std::max({frame.cell_m, frame.cell_m * std::max(frame.width, frame.height) / most_squares_a_side,
                              total_m / most_stamps})) {
        stamped_ = Grid<std::uint32_t>(square_of(frame.centre_of({frame.width - 1, 0})).x + 1,
                                       square_of(frame.centre_of({0, frame.height - 1})).z + 1);
    }

    // Ways are numbered from 0, in the order in which they are added.
    void add(std::span<const Vec2> points, double width_m) {
        const auto way = static_cast<std::uint32_t>(parent_.size());
        parent_.push_back(way);
        const double reach_m =
            std::clamp(width_m / 2, 0.0, widest_half_squares * square_m_) + road_join_cells * frame_.cell_m / 2;
        for (std::size_t leg = 1; leg < points.size(); ++leg) {
            const int steps =
                1 + static_cast<int>(distance(points[leg - 1], points[leg]) / std::max(reach_m / 2, square_m_));
            for (int step = 0; step <= steps; ++step)
                stamp(way, lerp(points[leg - 1], points[leg], static_cast<double>(step) / steps), reach_m);
        }
    }

    [[nodiscard]] std::uint32_t piece_of(std::uint32_t way) {
        while (parent_[way] != way) way = parent_[way] = parent_[parent_[way]];
        return way;
    }

private:
    static constexpr double most_squares_a_side = 1024;
    static constexpr double most_stamps = 200'000;
    static constexpr double widest_half_squares = 12;

    [[nodiscard]] Cell square_of(Vec2 point) const {
        const Vec2 offset = (point - frame_.centre_of({0, 0})) / square_m_;
        return {static_cast<int>(std::lround(offset.x)), static_cast<int>(std::lround(offset.z))};
    }

    void stamp(std::uint32_t way, Vec2 point, double reach_m) {
        if (!frame_.contains(point)) return;
        const double reach = std::max(reach_m / square_m_, 1.0);
        const int whole = static_cast<int>(reach);
        const Cell centre = square_of(point);
        for (int z = -whole; z <= whole; ++z) {
            for (int x = -whole; x <= whole; ++x) {
                const Cell square = centre + Cell{x, z};
                if (x * x + z * z > reach * reach || !stamped_.contains(square)) continue;
                if (stamped_[square] != 0 && stamped_[square] != way + 1)
                    parent_[piece_of(stamped_[square] - 1)] = piece_of(way);
                stamped_[square] = way + 1;
            }
        }
    }

    GridFrame frame_;
    double square_m_;
    Grid<std::uint32_t> stamped_;  // one more than the number of the last way there, or 0
    std::vector<std::uint32_t> parent_;
};

// Those of the roads come first, in the map's order.
RoadPieces road_pieces_of(const MapSurvey& survey) {
    const BattlefieldMap& map = survey.map;
    double total_m = 0;
    for (const Road& road : map.roads) total_m += route_through(road.points).length_m;
    for (const BridgeSpan& span : survey.battlefield.bridges) total_m += distance(span.start, span.end);
    RoadPieces pieces(survey.ground.frame(), total_m);
    for (const Road& road : map.roads) pieces.add(road.points, road.width_m);
    for (const BridgeSpan& span : survey.battlefield.bridges)
        pieces.add(std::array{span.start, span.end}, span.width_m);
    for (const Ford& ford : map.fords) pieces.add(std::array{ford.at, ford.at}, ford.length_m);
    for (const RaftCrossing& raft : survey.navigation().rafts()) {
        if (raft.fault == RaftCrossing::Fault::None) pieces.add(raft.landings, Bridge{}.width_m);
    }
    // Roads that end at one barracks meet in its yard.
    for (const Structure& structure : map.structures) {
        if (structure.is_barracks())
            pieces.add(std::array{structure.at, structure.at}, 2 * structure.kind->blocked_m.x);
    }
    return pieces;
}

void check_road_network(const MapSurvey& survey, Reporter out) {
    const std::vector<Road>& roads = survey.map.roads;
    if (roads.size() < 2 || std::any_of(roads.begin(), roads.end(),
                                        [&](const Road& road) { return survey.misread.contains(road.pointer); }))
        return;
    RoadPieces pieces = road_pieces_of(survey);
    std::map<std::uint32_t, double> length_m;
    for (std::uint32_t road = 0; road < roads.size(); ++road)
        length_m[pieces.piece_of(road)] += route_through(roads[road].points).length_m;
    if (length_m.size() < 2) return;
    const std::uint32_t main =
        std::max_element(length_m.begin(), length_m.end(), [](const auto& one, const auto& other) {
            return one.second < other.second;
        })->first;
    std::vector<const Road*> loose;
    std::vector<const Road*> joined;
    for (std::uint32_t road = 0; road < roads.size(); ++road)
        (pieces.piece_of(road) == main ? joined : loose).push_back(&roads[road]);
    std::optional<std::array<Vec2, 2>> gap;
    for (const Vec2 end : {loose.front()->points.front(), loose.front()->points.back()}) {
        for (const Road* road : joined) {
            for (std::size_t leg = 1; leg < road->points.size(); ++leg) {
                const Vec2 near = lerp(road->points[leg - 1], road->points[leg],
                                       share_along(end, road->points[leg - 1], road->points[leg]));
                if (!gap || distance(end, near) < distance(gap->front(), gap->back())) gap = {end, near};
            }
        }
    }
    std::vector<std::string> others;
    for (const Road* road : std::span(loose).subspan(1)) others.push_back(road->pointer);
    const std::array<Vec2, 2> ends = gap.value_or(std::array<Vec2, 2>{});
    out.add(loose.front()->pointer,
            fmt::format("the roads lie in {} pieces, and this one does not join the longest{}", length_m.size(),
                        likewise_text(others)),
            fmt::format("its end at {} is {} m from {}", survey.where(ends[0]), decimal(distance(ends[0], ends[1]), 0),
                        survey.about(ends[1])));
}

constexpr Rule roads_in_pieces{
    .id = RuleId("roads-in-pieces"),
    .severity = Severity::Warning,
    .summary = "A map's roads, with its bridges, fords, rafts and barracks, do not make one network.",
    .why = "A road that leads nowhere misleads the player, and the game's own map tools reject it.",
    .bad = R"({"roads": [{"start": [0, 32], "end": [20, 32]}, {"start": [34, 32], "end": [63, 32]}]})",
    .mended = R"({"roads": [{"start": [0, 32], "end": [34, 32]}, {"start": [34, 32], "end": [63, 32]}]})",
    .setting = example::plain,
    .check = check_road_network,
};

bool comes_near(const Lake& lake, Vec2 point, double within_m) {
    const Vec2 along = portable::heading(portable::radians(lake.rotation_deg));
    const Vec2 offset = point - lake.centre;
    const Vec2 share{dot(offset, along) / (lake.width_m / 2 + within_m),
                     dot(offset, perpendicular(along)) / (lake.depth_m / 2 + within_m)};
    return lake.shape == LakeShape::Basin ? std::max(std::abs(share.x), std::abs(share.z)) <= 1 : length(share) <= 1;
}

// A river may also spring from a mountain, which no troop can get round.
bool leads_somewhere(const MapSurvey& survey, const River& river, Vec2 end) {
    const BattlefieldMap& map = survey.map;
    const double near_m = std::max(2 * map.frame.tile_size_m, river.width_m);
    for (const Cell step : eight_steps) {
        const Vec2 beyond = end + direction_of(step) * (near_m + map.frame.tile_size_m / 2 + 0.01);
        if (!map.frame.contains(beyond) || survey.ground.has_at(beyond, cell_flag::mountain)) return true;
    }
    const auto is_lake_there = [&](const Feature& feature) {
        const auto side = [&](double given_m) { return given_m > 0 ? given_m : 2 * feature.radius_m; };
        return (feature.type == FeatureType::Lake || feature.type == FeatureType::River) &&
               comes_near({{}, feature.centre, side(feature.width_m), side(feature.depth_m), feature.rotation_deg}, end,
                          near_m);
    };
    const auto is_met = [&](const River& other) {
        if (&other == &river)
            return distance(river.points.front(), river.points.back()) <= near_m && river.points.size() > 2;
        for (std::size_t leg = 1; leg < other.points.size(); ++leg) {
            if (distance_to_segment(end, other.points[leg - 1], other.points[leg]) <= other.width_m / 2 + near_m)
                return true;
        }
        return false;
    };
    return std::any_of(map.lakes.begin(), map.lakes.end(),
                       [&](const Lake& lake) { return comes_near(lake, end, near_m); }) ||
           std::any_of(map.terrain.begin(), map.terrain.end(), is_lake_there) ||
           std::any_of(map.rivers.begin(), map.rivers.end(), is_met);
}

void check_river_ends(const MapSurvey& survey, Reporter out) {
    for (const River& river : survey.map.rivers) {
        if (river.ring || survey.misread.contains(river.pointer)) continue;
        const bool starts_well = leads_somewhere(survey, river, river.points.front());
        const bool ends_well = leads_somewhere(survey, river, river.points.back());
        if (starts_well && ends_well) continue;
        out.add(river.pointer + (starts_well ? "/end" : "/start"),
                fmt::format("this river stops in the open at {}{}",
                            survey.where(starts_well ? river.points.back() : river.points.front()),
                            starts_well || ends_well ? "" : " and at " + survey.where(river.points.back())),
                "lead it to the map's edge, a lake, a mountain or another river");
    }
}

constexpr Rule river_ends_in_open{
    .id = RuleId("river-ends-in-open"),
    .severity = Severity::Warning,
    .summary = "A river ends at no edge, lake, mountain or other river.",
    .why =
        "Troops walk round its end, so its bridges and fords guard nothing. The game's own audit of maps rejects it.",
    .bad = R"({"rivers": [{"start": [32, 0], "end": [32, 40], "width": 4}]})",
    .mended = R"({"rivers": [{"start": [32, 0], "end": [32, 63], "width": 4}]})",
    .setting = example::plain,
    .check = check_river_ends,
};

void check_crossings(const MapSurvey& survey, Reporter out) {
    for (const std::size_t index : survey.battlefield.dropped_fords) {
        const Ford& ford = survey.map.fords[index];
        if (survey.misread.contains(ford.pointer)) continue;
        out.add(ford.pointer,
                fmt::format("this ford at {} is on no river, so the game drops it", survey.where(ford.at)),
                "put it on the water: unlike a bridge, a ford is never moved to a river nearby");
    }
    for (std::size_t index = 0; index < survey.map.rafts.size(); ++index) {
        const Raft& raft = survey.map.rafts[index];
        const RaftCrossing::Fault fault = survey.navigation().rafts()[index].fault;
        if (fault == RaftCrossing::Fault::None || survey.misread.contains(raft.pointer)) continue;
        std::string_view why = "is on no river";
        if (fault == RaftCrossing::Fault::NarrowRiver) why = "is on a river under 6 m wide";
        if (fault == RaftCrossing::Fault::NoLanding) why = "has no open ground within 14 m of one bank";
        out.add(raft.pointer, fmt::format("this raft at {} {}, so the game drops it", survey.where(raft.at), why),
                "put it on a river at least 6 m wide, where both banks are open");
    }
}

constexpr Rule crossing_dropped{
    .id = RuleId("crossing-dropped"),
    .summary = "A ford or a raft does not lie where the game can use it.",
    .why = "The game drops it with one log line, and the river cannot be crossed there.",
    .bad = R"({"fords": [{"position": [40, 32]}]})",
    .mended = R"({"fords": [{"position": [32, 32]}]})",
    .setting = example::river,
    .check = check_crossings,
};

}  // namespace

Rules network_rules() { return {&roads_in_pieces, &river_ends_in_open, &crossing_dropped}; }

}  // namespace deadfall
