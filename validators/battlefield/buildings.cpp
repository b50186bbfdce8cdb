// Buildings that stand on blocked ground, in water, on a ramp or in each other. The game never moves one.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "libgen/battlefield/navigation/footprint.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"
#include "validators/battlefield/barracks.hpp"
#include "validators/battlefield/barriers.hpp"
#include "validators/battlefield/clusters.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

// Eaves may touch, and a corner may clip a bank or a ramp, without anyone minding.
constexpr double least_overlap_m = 0.5;
constexpr double least_covered_share = 0.15;
constexpr double one_spot_m = 1;
constexpr double one_camp_m = 16;

// A structure's body as a turned rectangle.
struct BuildingBody {
    const Structure* structure = nullptr;
    Vec2 centre;
    Vec2 axis{1, 0};
    Vec2 half_m;
    GroundBox box;
    bool is_checked = true;  // false for the map's own when a mission is checked

    [[nodiscard]] bool is_wall_work() const {
        return structure->kind->role == StructureRole::Wall || structure->kind->role == StructureRole::Gate;
    }
    // Whether it is no thicker than a wall, as a tower is.
    [[nodiscard]] bool fits_in_wall() const { return is_wall_work() || std::max(half_m.x, half_m.z) <= 1; }
    [[nodiscard]] double reach_along(Vec2 way) const {
        return std::abs(dot(axis, way)) * half_m.x + std::abs(dot(perpendicular(axis), way)) * half_m.z;
    }
};

struct BuildingBodies {
    std::vector<BuildingBody> all;

    explicit BuildingBodies(const MapSurvey& survey) { add(survey.match(), survey.misread, 0); }
    explicit BuildingBodies(const MissionSurvey& survey) {
        add(survey.match(), survey.misread, survey.map().structures.size());
    }

    void add(const Match& match, const Misread& misread, std::size_t first_checked) {
        const GridFrame frame = match.battlefield.ground.frame();
        for (std::size_t index = 0; index < match.structures.size(); ++index) {
            const Structure& structure = match.structures[index];
            const std::optional<StructureBoxes> footprint = footprint_of(structure, frame);
            if (!footprint || misread.contains(structure.pointer) || !frame.contains(structure.at)) continue;
            BuildingBody& body = all.emplace_back(BuildingBody{&structure,
                                                               footprint->body.centre(),
                                                               {1, 0},
                                                               footprint->body.half_size_m(),
                                                               footprint->body,
                                                               index >= first_checked});
            if (body.is_wall_work()) continue;
            body.axis = portable::heading(-portable::radians(structure.rotation_deg));
            body.half_m = structure.kind->footprint_m / 2;
        }
    }
};

double share_on(const Ground& ground, const BuildingBody& body, CellFlags flags) {
    constexpr int samples_a_side = 5;
    int covered = 0;
    for (int row = 0; row < samples_a_side; ++row) {
        for (int column = 0; column < samples_a_side; ++column) {
            const auto share = [](int step) { return (2 * step + 1.0) / samples_a_side - 1; };
            const Vec2 point = body.centre + body.axis * (share(column) * body.half_m.x) +
                               perpendicular(body.axis) * (share(row) * body.half_m.z);
            if (ground.has_at(point, flags) && !ground.has_at(point, cell_flag::bridge)) ++covered;
        }
    }
    return static_cast<double>(covered) / (samples_a_side * samples_a_side);
}

// A wall may well run into a cliff or a river: that is how it closes a gap.
template <typename Survey>
void check_building_ground(const Survey& survey, Reporter out) {
    const Battlefield& battlefield = survey.match().battlefield;
    const Ground& ground = battlefield.ground;
    WayOutFinder finder(battlefield);
    FindingClusters found(one_camp_m);
    for (const BuildingBody& body : survey.template measured<BuildingBodies>().all) {
        const Structure& structure = *body.structure;
        if (!body.is_checked || structure.wall_end) continue;
        if (!ground.walkable_at(structure.at)) {
            const std::string what = survey.navigation().of().barrier_at(structure.at).value_or(Barrier{}).what;
            found.add(
                {what, structure.at, structure.pointer,
                 fmt::format("this {} stands on {}, and the game never moves a building", ticked(structure.type), what),
                 finder.help_from(structure.at),
                 is_on_or_beside_walkable_ground(ground, structure) ? Severity::Warning : Severity::Error});
        } else if (const double wet = share_on(ground, body, cell_flag::water);
                   wet > least_covered_share && !body.is_wall_work()) {
            found.add({"water", structure.at, structure.pointer,
                       fmt::format("{}% of this {} stands in water", decimal(100 * wet, 0), ticked(structure.type)),
                       "move it back from the bank"});
        }
    }
    found.report(out);
}

constexpr Rule structure_blocked{
    .id = RuleId("structure-blocked"),
    .summary = "A building stands on ground that cannot be walked on.",
    .why =
        "The game never moves a building. One at the very edge of walkable ground may still serve, as may one that "
        "stands partly in water, and is only a "
        "warning.",
    .bad = R"({"structures": [{"type": "barracks", "x": 32, "z": 20, "player_id": 1}]})",
    .mended = R"({"structures": [{"type": "barracks", "x": 32, "z": 50, "player_id": 1}]})",
    .setting = example::ridge,
    .check = check_building_ground<MapSurvey>,
};

template <typename Survey>
void check_buildings_on_ramps(const Survey& survey, Reporter out) {
    // The game marks a wide apron and part of the plateau as ramp too, and a building does no harm on the level.
    constexpr double least_fall_m = 1;
    const Ground& ground = survey.match().battlefield.ground;
    FindingClusters found(one_camp_m);
    for (const BuildingBody& body : survey.template measured<BuildingBodies>().all) {
        const Structure& structure = *body.structure;
        if (!body.is_checked || body.is_wall_work() || !ground.walkable_at(structure.at)) continue;
        const double share = share_on(ground, body, cell_flag::ramp);
        if (share <= least_covered_share) continue;
        std::array<double, 4> heights_m{};
        for (std::size_t corner = 0; corner < heights_m.size(); ++corner) {
            heights_m[corner] =
                ground.field.height_at(body.centre + body.axis * (corner % 2 == 0 ? body.half_m.x : -body.half_m.x) +
                                       perpendicular(body.axis) * (corner < 2 ? body.half_m.z : -body.half_m.z));
        }
        const auto [lowest, highest] = std::minmax_element(heights_m.begin(), heights_m.end());
        const double fall_m = *highest - *lowest;
        if (is_hole(fall_m)) continue;
        found.add({{},
                   structure.at,
                   structure.pointer,
                   fmt::format("{}% of this {} stands on a hill's ramp, and the ground falls {} m under it",
                               decimal(100 * share, 0), ticked(structure.type), decimal(fall_m, 1)),
                   "move it onto the plateau, or clear of the ramp's foot",
                   fall_m < least_fall_m ? Severity::Note : Severity::Warning});
    }
    found.report(out);
}

constexpr Rule structure_on_ramp{
    .id = RuleId("structure-on-ramp"),
    .severity = Severity::Warning,
    .summary = "Over 15% of a building stands on a hill's ramp.",
    .why =
        "It narrows the only way up, and hangs over the slope. Where the ground under it falls less than 1 m it is a "
        "note.",
    .bad = R"({"structures": [{"type": "home", "x": 32, "z": 32}]})",
    .mended = R"({"structures": [{"type": "home", "x": 10, "z": 10}]})",
    .setting = example::hill,
    .check = check_buildings_on_ramps<MapSurvey>,
};

// How far one must be moved to clear the other, or 0 or less if they are apart.
double overlap_m(const BuildingBody& one, const BuildingBody& other) {
    double least_m = one.half_m.x + one.half_m.z + other.half_m.x + other.half_m.z;
    for (const Vec2 way : {one.axis, perpendicular(one.axis), other.axis, perpendicular(other.axis)}) {
        least_m = std::min(
            least_m, one.reach_along(way) + other.reach_along(way) - std::abs(dot(other.centre - one.centre, way)));
    }
    return least_m;
}

// Calls `visit` with each square of the map that the body's box touches.
template <typename Visit>
void for_each_square(const GridFrame& frame, const BuildingBody& body, Visit visit) {
    constexpr int square_cells = 16;
    const Cell low = frame.nearest_cell(body.box.low);
    const Cell high = frame.nearest_cell(body.box.high);
    for (int z = low.z / square_cells; z <= high.z / square_cells; ++z) {
        for (int x = low.x / square_cells; x <= high.x / square_cells; ++x) visit(Cell{x, z});
    }
}

// Walls and gates are meant to meet each other. A tower may be set into a wall.
template <typename Survey>
void check_overlaps(const Survey& survey, Reporter out) {
    // More bodies than this in one square must overlap, and enough of them will have been reported.
    constexpr std::size_t most_in_a_square = 256;
    const Match& match = survey.match();
    const GridFrame frame = match.battlefield.ground.frame();
    std::map<Cell, std::vector<const BuildingBody*>> earlier_in;
    FindingClusters found(one_camp_m);
    for (const BuildingBody& body : survey.template measured<BuildingBodies>().all) {
        const BuildingBody* worst = nullptr;
        double worst_m = least_overlap_m;
        for_each_square(frame, body, [&](Cell square) {
            std::vector<const BuildingBody*>& earlier = earlier_in[square];
            for (const BuildingBody* other : earlier) {
                const bool is_meant =
                    (body.is_wall_work() && other->fits_in_wall()) || (other->is_wall_work() && body.fits_in_wall());
                if (is_meant || overlap_m(body, *other) <= worst_m) continue;
                worst = other;
                worst_m = overlap_m(body, *other);
            }
            if (earlier.size() < most_in_a_square) earlier.push_back(&body);
        });
        if (worst == nullptr || !body.is_checked) continue;
        const bool with_wall = body.is_wall_work() || worst->is_wall_work();
        const BuildingBody& building = body.is_wall_work() ? *worst : body;
        const Severity severity =
            !with_wall && distance(body.centre, worst->centre) <= one_spot_m ? Severity::Error : Severity::Warning;
        found.add({{},
                   building.centre,
                   body.structure->pointer,
                   fmt::format("this {} overlaps the {} at {}{} by {} m", ticked(body.structure->type),
                               ticked(worst->structure->type), worst->structure->pointer,
                               worst->is_checked ? "" : " in the map", decimal(worst_m, 1)),
                   "move one of them: the game builds both where they are",
                   severity});
    }
    found.report(out);
}

constexpr Rule structures_overlap{
    .id = RuleId("structures-overlap"),
    .summary = "Two buildings stand on one spot, or cut into each other.",
    .why =
        "The game builds both, and one hides the other from sight and from the mouse. Where their centres are over 1 m "
        "apart, or one is a wall, it is a warning. Walls, gates and towers may meet.",
    .bad =
        R"({"structures": [{"type": "barracks", "x": 10, "z": 10, "player_id": 1}, {"type": "home", "x": 10, "z": 10, "player_id": 1}]})",
    .mended =
        R"({"structures": [{"type": "barracks", "x": 10, "z": 10, "player_id": 1}, {"type": "home", "x": 20, "z": 10, "player_id": 1}]})",
    .setting = example::plain,
    .check = check_overlaps<MapSurvey>,
};

}  // namespace

Rules building_rules() { return {&structure_blocked, &structure_on_ramp}; }

Rules overlap_rules() { return {&structures_overlap}; }

Rules mission_building_rules() {
    static const Rule blocked = for_missions(structure_blocked, check_building_ground<MissionSurvey>);
    static const Rule on_ramp = for_missions(structure_on_ramp, check_buildings_on_ramps<MissionSurvey>);
    return {&blocked, &on_ramp};
}

Rules mission_overlap_rules() {
    static const Rule overlap = for_missions(structures_overlap, check_overlaps<MissionSurvey>);
    return {&overlap};
}

}  // namespace deadfall
