#include <fmt/core.h>

#include <array>

#include "validators/dungeon/survey.hpp"

namespace deadfall::dungeon_lint {
namespace {

// The least move that parts two boxes; 0 or less if they are apart already.
double overlap_m(Footprint a, Footprint b) {
    const Vec2 apart = separation(a, b);
    return -std::max(apart.x, apart.z);
}

// A piece that is low enough to step on is also one that others may stand on.
void check_overlaps(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    std::vector<Obstacle> near;
    for (std::size_t index = 0; index < dungeon.furniture.size(); ++index) {
        const Furniture& piece = dungeon.furniture[index];
        if (!is_open(dungeon.tile(piece.at)) || !piece.blocks()) continue;
        near.clear();
        survey.obstacles.add_furniture(piece.at.floor, squares_under(dungeon, piece), near);
        const Footprint box = dungeon.footprint(piece);
        const Obstacle* first = nullptr;
        for (const Obstacle& other : near) {
            if (other.piece >= FurnitureId(index) || overlap_m(box, other.box) <= fit_tolerance_m) continue;
            if (first == nullptr || other.piece < first->piece) first = &other;
        }
        if (first == nullptr) continue;
        out.add(pointer_to("furniture", index),
                fmt::format("{} stands {} into {}", piece_text(dungeon, FurnitureId(index)),
                            metres_text(overlap_m(box, first->box)), piece_text(dungeon, first->piece)),
                "move one with `offset_m`, or make it smaller");
    }
}

constexpr Rule furniture_overlaps{.id = RuleId("furniture-overlaps"),
                                  .severity = Severity::Warning,
                                  .summary = "Two pieces of furniture stand in each other.",
                                  .why = "Every piece stands on the floor, so one shows through the other.",
                                  .bad = R"({"furniture": [{"kind": "crate", "at": [9, 0, 1]},
               {"kind": "safe", "at": [9, 0, 1], "offset_m": [0.9, 0]}]})",
                                  .mended = R"({"furniture": [{"kind": "crate", "at": [9, 0, 1]},
               {"kind": "safe", "at": [9, 0, 1], "offset_m": [1, 0]}]})",
                                  .setting = two_floors,
                                  .check = check_overlaps};

// What the piece reaches into, in words. Empty if it is clear.
std::string intrusion(const DungeonSurvey& survey, const Furniture& piece) {
    const Dungeon& dungeon = survey.dungeon;
    if (!dungeon.keeps_to_its_square(piece)) {
        const Footprint box = dungeon.footprint(piece);
        std::vector<Obstacle> rocks;
        survey.obstacles.add_rock(piece.at.floor, box, rocks);
        double deepest_m = 0;
        for (const Obstacle& rock : rocks) deepest_m = std::max(deepest_m, overlap_m(box, rock.box));
        if (deepest_m > fit_tolerance_m) return metres_text(deepest_m) + " into the wall";
    }
    const double over_m = piece.size_m.y - dungeon.ceiling_m;
    if (over_m > fit_tolerance_m) return metres_text(over_m) + " through the ceiling";
    const SquareRange range = squares_under(dungeon, piece);
    for (int z = range.first.z; z <= range.last.z; ++z) {
        for (int x = range.first.x; x <= range.last.x; ++x) {
            if (dungeon.tile({x, piece.at.floor, z}) == Tile::Lift) return "onto the lift";
        }
    }
    return {};
}

void check_intrusions(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    for (std::size_t index = 0; index < dungeon.furniture.size(); ++index) {
        if (!is_open(dungeon.tile(dungeon.furniture[index].at))) continue;
        const std::string reach = intrusion(survey, dungeon.furniture[index]);
        if (reach.empty() || survey.is_blamed(FurnitureId(index))) continue;
        out.add(pointer_to("furniture", index),
                fmt::format("{} reaches {}", piece_text(dungeon, FurnitureId(index)), reach),
                "move it with `offset_m`, or make it smaller with `size_m`");
    }
}

constexpr Rule furniture_in_wall{
    .id = RuleId("furniture-in-wall"),
    .severity = Severity::Warning,
    .summary = "A piece of furniture reaches into rock, through the ceiling, or onto the lift.",
    .why = "Part of it is buried, or is left hanging when the lift moves.",
    .bad = R"({"furniture": [{"kind": "crate", "at": [9, 0, 1], "offset_m": [0, -1.2]}]})",
    .mended = R"({"furniture": [{"kind": "crate", "at": [9, 0, 1], "offset_m": [0, -1]}]})",
    .setting = two_floors,
    .check = check_intrusions};

void check_in_furniture(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    std::vector<Obstacle> near;
    for_each_placed(dungeon, [&](const Placed& placed) {
        const bool is_start = placed.kind == Placed::Kind::Start;
        if (!is_start && placed.kind != Placed::Kind::Key && placed.kind != Placed::Kind::Lever) return;
        if (!is_open(dungeon.tile(placed.at))) return;
        const Vec2 centre = level(dungeon.centre_m(placed.at));
        const double radius_m = is_start ? passing_radius_m(party_standing.width_m) : fit_tolerance_m;
        near.clear();
        survey.obstacles.add_furniture(placed.at.floor, grown({centre, centre}, party_standing.width_m), near);
        std::erase_if(near, [&](const Obstacle& piece) { return passes(piece.box, centre, centre, radius_m); });
        if (near.empty() || survey.is_blamed(near.front().piece)) return;
        out.add(placed.pointer(),
                fmt::format("{} is inside {}", placed.text(dungeon), piece_text(dungeon, near.front().piece)),
                "move the piece off the middle of that square with `offset_m`, or use another square");
    });
}

constexpr Rule placed_in_furniture{
    .id = RuleId("placed-in-furniture"),
    .severity = Severity::Warning,
    .summary = "The start, a key or a lever is inside a piece of furniture.",
    .why = "Each is put on the middle of its square, so the player would start stuck, or never see the thing.",
    .bad = R"({"furniture": [{"kind": "statue", "at": [1, 0, 1]}]})",
    .mended = R"({"furniture": [{"kind": "statue", "at": [1, 0, 1], "offset_m": [-1, -1]}]})",
    .setting = two_floors,
    .check = check_in_furniture};

constexpr std::array all_furniture_rules{&furniture_overlaps, &furniture_in_wall, &placed_in_furniture};

}  // namespace

Rules furniture_rules() { return all_furniture_rules; }

}  // namespace deadfall::dungeon_lint
