#include <fmt/core.h>

#include <array>

#include "validators/dungeon/subjects.hpp"

namespace deadfall::dungeon_lint {
namespace {

constexpr Rule furniture_overlaps{.id = RuleId("furniture-overlaps"),
                                  .severity = Severity::Warning,
                                  .summary = "Two pieces of furniture stand in each other.",
                                  .why = "Every piece stands on the floor, so one shows through the other.",
                                  .bad = R"({"furniture": [{"kind": "crate", "at": [9, 0, 1]},
               {"kind": "safe", "at": [9, 0, 1], "offset_m": [0.9, 0]}]})",
                                  .mended = R"({"furniture": [{"kind": "crate", "at": [9, 0, 1]},
               {"kind": "safe", "at": [9, 0, 1], "offset_m": [1, 0]}]})",
                                  .setting = two_floors};

constexpr Rule furniture_in_wall{
    .id = RuleId("furniture-in-wall"),
    .severity = Severity::Warning,
    .summary = "A piece of furniture reaches into rock, through the ceiling, or onto the lift.",
    .why = "Part of it is buried, or is left hanging when the lift moves.",
    .bad = R"({"furniture": [{"kind": "crate", "at": [9, 0, 1], "offset_m": [0, -1.2]}]})",
    .mended = R"({"furniture": [{"kind": "crate", "at": [9, 0, 1], "offset_m": [0, -1]}]})",
    .setting = two_floors};

constexpr std::array all_furniture_rules{&furniture_overlaps, &furniture_in_wall};

// The least move that parts two boxes; 0 or less if they are apart already.
double overlap_m(Footprint a, Footprint b) {
    const Vec2 apart = separation(a, b);
    return -std::max(apart.x, apart.z);
}

void check_overlap(const Dungeon& dungeon, FurnitureId piece, std::span<const Obstacle> near, Diagnostics& out) {
    const Footprint box = dungeon.footprint(dungeon.furniture[piece.index()]);
    const Obstacle* first = nullptr;
    for (const Obstacle& other : near) {
        if (!other.piece.valid() || other.piece >= piece || overlap_m(box, other.box) <= fit_tolerance_m) continue;
        if (first == nullptr || other.piece < first->piece) first = &other;
    }
    if (first == nullptr) return;
    report(out, furniture_overlaps, pointer_to("furniture", piece.index()),
           fmt::format("{} stands {} into {}", piece_text(dungeon, piece), metres_text(overlap_m(box, first->box)),
                       piece_text(dungeon, first->piece)),
           "move one with `offset_m`, or make it smaller");
}

// What the piece reaches into, in words. Empty if it is clear.
std::string intrusion(const Dungeon& dungeon, const Furniture& piece, std::span<const Obstacle> near) {
    const Footprint box = dungeon.footprint(piece);
    double deepest_m = 0;
    for (const Obstacle& rock : near) {
        if (!rock.piece.valid()) deepest_m = std::max(deepest_m, overlap_m(box, rock.box));
    }
    if (deepest_m > fit_tolerance_m) return metres_text(deepest_m) + " into the wall";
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

}  // namespace

Rules furniture_rules() { return all_furniture_rules; }

void check_furniture(const Survey& survey, Diagnostics& out) {
    const Dungeon& dungeon = survey.dungeon;
    std::vector<Obstacle> near;
    for (std::size_t index = 0; index < dungeon.furniture.size(); ++index) {
        const Furniture& piece = dungeon.furniture[index];
        if (!is_open(dungeon.tile(piece.at))) continue;
        near.clear();
        survey.obstacles.add_furniture(piece.at.floor, squares_under(dungeon, piece), near);
        if (!dungeon.keeps_to_its_square(piece))
            survey.obstacles.add_rock(piece.at.floor, dungeon.footprint(piece), near);
        check_overlap(dungeon, FurnitureId(index), near, out);
        const std::string reach = intrusion(dungeon, piece, near);
        if (reach.empty() || blocks_the_way(survey, FurnitureId(index))) continue;
        report(out, furniture_in_wall, pointer_to("furniture", index),
               fmt::format("{} reaches {}", piece_text(dungeon, FurnitureId(index)), reach),
               "move it with `offset_m`, or make it smaller with `size_m`");
    }
}

}  // namespace deadfall::dungeon_lint
