// Paints the grid's layers in the game's order, each over the last: terrain, forests, props, structures, gate lanes.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/battlefield/game/game.hpp"
#include "libgen/battlefield/navigation/footprint.hpp"
#include "libgen/battlefield/navigation/nav_grid.hpp"
#include "libgen/core/portable_math.hpp"

namespace deadfall {
namespace {

constexpr double least_prop_half_size_m = 0.5;
// A wall that adjoins a gate covers the point this far along it from the gate's centre.
constexpr double gate_to_wall_m = 5;

// Cells from `low` to `high`, both included. It is empty if either part of `high` is the smaller.
struct CellSpan {
    Cell low;
    Cell high;

    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= low.x && cell.x <= high.x && cell.z >= low.z && cell.z <= high.z;
    }
};

// The cells of the map that the box overlaps by some area.
CellSpan cells_under(const GroundBox& box, const GridFrame& frame) {
    // Turning by a right angle leaves rounding errors, which must not count as overlap.
    constexpr double graze = 1e-6;
    const auto first = [](double at, int size) {
        return static_cast<int>(std::clamp(std::floor(at + 0.5 + graze), 0.0, 1.0 * size));
    };
    const auto last = [](double at, int size) {
        return static_cast<int>(std::clamp(std::ceil(at - 0.5 - graze), -1.0, size - 1.0));
    };
    const GridPoint low = frame.to_grid(box.low);
    const GridPoint high = frame.to_grid(box.high);
    return {{first(low.x, frame.width), first(low.z, frame.height)},
            {last(high.x, frame.width), last(high.z, frame.height)}};
}

GroundBox square_about(Vec2 centre, double half_m) { return box_about(centre, {half_m, half_m}); }

class CoverPainter {
public:
    CoverPainter(const Ground& ground, std::vector<NavObstacle>& obstacles)
        : ground_(ground), frame_(ground.frame()), obstacles_(obstacles), cover_(frame_.width, frame_.height) {
        const std::vector<CellFlags>& flags = ground.flags.values();
        for (std::size_t index = 0; index < flags.size(); ++index) {
            if ((flags[index] & cell_flag::walkable) == 0) cover_.values()[index] = CellCover::BlockedTerrain;
        }
    }

    [[nodiscard]] Grid<std::uint32_t> finished() && { return std::move(cover_); }

    // Roads block nothing, but keep forests and props off their cells.
    void add(const Road& road) {
        if (on_road_.width() == 0) on_road_ = Grid<std::uint8_t>(frame_.width, frame_.height);
        for (std::size_t leg = 1; leg < road.points.size(); ++leg) {
            add_road_leg(road.points[leg - 1], road.points[leg], road.width_m / 2, road.pointer);
        }
    }

    void add(const Forest& forest, const MapFrame& map_frame) {
        const ForestOutline outline(forest, map_frame);
        begin_obstacle({.kind = Barrier::Kind::Forest, .pointer = forest.pointer});
        for_each_cell(square_about(forest.centre, outline.greatest_radius_m()), forest.pointer, [&](Cell cell) {
            const bool cleared = is_road(cell) || is_deck_or_ramp(cell) || ground_.has(cell, cell_flag::fields);
            if (!cleared && outline.contains(frame_.centre_of(cell))) lay(cell, CellCover::InForest);
        });
    }

    void add(const Prop& prop, const PropType& type) {
        const Vec2 half_m{std::max(type.half_size_m.x * prop.scale, least_prop_half_size_m),
                          std::max(type.half_size_m.z * prop.scale, least_prop_half_size_m)};
        // A turn about the upward axis takes local +x towards -z.
        const Vec2 axis = portable::heading(-prop.rotation_rad);
        const Cell own = frame_.contains(prop.at) ? frame_.nearest_cell(prop.at) : Cell{-1, -1};
        begin_obstacle({.kind = Barrier::Kind::Prop, .type = prop.type, .pointer = prop.pointer});
        for_each_cell(square_about(prop.at, length(half_m)), prop.pointer, [&](Cell cell) {
            const Vec2 offset = frame_.centre_of(cell) - prop.at;
            const bool inside = std::abs(dot(offset, axis)) <= half_m.x && std::abs(cross(axis, offset)) <= half_m.z;
            if ((cell == own || (inside && !is_road(cell))) && !is_deck_or_ramp(cell)) lay(cell, CellCover::UnderProp);
        });
    }

    void add(const Structure& structure) {
        const auto footprint = footprint_of(structure, frame_);
        if (!footprint) return;
        const CellSpan body = cells_under(footprint->body, frame_);
        const GroundBox& blocked = footprint->blocked;
        const CellSpan unpadded = cells_under({blocked.low + Vec2{1, 1}, blocked.high - Vec2{1, 1}}, frame_);
        begin_obstacle(obstacle_of(structure));
        if (structure.kind->role == StructureRole::Wall) is_wall_.back() = true;
        for_each_cell(blocked, structure.pointer, [&](Cell cell) {
            // Padding gives way at the brink of a hill, so that a building does not close the path round it.
            const bool gives_way = !body.contains(cell) && !unpadded.contains(cell) && is_beside_hill_slope(cell);
            if (!gives_way) build_on(cell, body.contains(cell));
        });
    }

    // Call after every other structure is added, since those can turn the gate or cover its lane.
    void add_gate(Structure gate) {
        const bool wall_along_x = has_wall_beside(gate, {gate_to_wall_m, 0});
        if (wall_along_x != has_wall_beside(gate, {0, gate_to_wall_m})) gate.rotation_deg = wall_along_x ? 0 : 90;
        const StructureBoxes footprint = footprint_of(gate, frame_).value();
        const CellSpan body = cells_under(footprint.body, frame_);
        const bool along_x = footprint.body.half_size_m().x >= footprint.body.half_size_m().z;
        const Cell middle = frame_.nearest_cell(gate.at);
        begin_obstacle(obstacle_of(gate));
        for_each_cell(footprint.blocked, gate.pointer, [&](Cell cell) {
            if (along_x ? cell.x != middle.x : cell.z != middle.z) {
                build_on(cell, body.contains(cell));
            } else if (!CellCover{cover_[cell]}.has(CellCover::BuiltOn)) {
                cover_[cell] = current_ | CellCover::BuiltOn | CellCover::GateLane;
            }
        });
    }

private:
    static NavObstacle obstacle_of(const Structure& structure) {
        return {Barrier::Kind::Structure, structure.type, structure.pointer, structure.player_id};
    }

    void begin_obstacle(NavObstacle obstacle) {
        current_ = static_cast<std::uint32_t>(obstacles_.size()) << CellCover::flag_bits;
        obstacles_.push_back(std::move(obstacle));
        is_wall_.push_back(false);
    }

    void count_cells(const CellSpan& span, const std::string& pointer) {
        // An empty span is counted too, so that a road far off the map is not free.
        cells_counted_ += static_cast<std::size_t>(std::max(span.high.x - span.low.x + 1, 1)) *
                          static_cast<std::size_t>(std::max(span.high.z - span.low.z + 1, 1));
        if (cells_counted_ <= limits::obstacle_cells) return;
        throw GroundLimitError(
            fmt::format("the map's roads, forests, props and structures cover more than the limit of {} cells",
                        limits::obstacle_cells),
            "use fewer or smaller ones: cells are counted once for each that covers them", pointer);
    }

    // Leaves out blocked terrain, which nothing that stands on it can open.
    template <typename Visit>
    void for_each_cell(const GroundBox& box, const std::string& pointer, Visit visit) {
        const CellSpan span = cells_under(box, frame_);
        count_cells(span, pointer);
        for (int z = span.low.z; z <= span.high.z; ++z) {
            for (int x = span.low.x; x <= span.high.x; ++x) {
                if (cover_[{x, z}] != CellCover::BlockedTerrain) visit(Cell{x, z});
            }
        }
    }

    // Row by row, since the box round a long slanted leg is mostly empty.
    void add_road_leg(Vec2 from, Vec2 to, double half_m, const std::string& pointer) {
        const CellSpan rows =
            cells_under({{0, std::min(from.z, to.z) - half_m}, {0, std::max(from.z, to.z) + half_m}}, frame_);
        for (int row = rows.low.z; row <= rows.high.z; ++row) {
            const double z = frame_.centre_of({0, row}).z;
            const bool is_level = from.z == to.z;
            const double one_x = is_level ? from.x : lerp(from, to, clamp01((z - half_m - from.z) / (to.z - from.z))).x;
            const double other_x = is_level ? to.x : lerp(from, to, clamp01((z + half_m - from.z) / (to.z - from.z))).x;
            const GroundBox strip{{std::min(one_x, other_x) - half_m, z}, {std::max(one_x, other_x) + half_m, z}};
            for_each_cell(strip, pointer, [&](Cell cell) {
                if (distance_to_segment(frame_.centre_of(cell), from, to) <= half_m) on_road_[cell] = 1;
            });
        }
    }

    [[nodiscard]] bool is_road(Cell cell) const { return on_road_.value_or(cell, 0) != 0; }
    [[nodiscard]] bool is_deck_or_ramp(Cell cell) const {
        return ground_.has(cell, cell_flag::bridge | cell_flag::ramp);
    }
    [[nodiscard]] bool is_beside_hill_slope(Cell cell) const {
        return std::any_of(eight_steps.begin(), eight_steps.end(), [&](Cell step) {
            return ground_.has(cell + step, cell_flag::hill) && !ground_.walkable(cell + step);
        });
    }

    [[nodiscard]] bool has_wall_beside(const Structure& gate, Vec2 offset) const {
        const auto is_own_wall = [&](Vec2 point) {
            const CellCover cover{cover_[frame_.nearest_cell(point)]};
            return cover.has(CellCover::BuiltOn) && is_wall_[cover.obstacle()] &&
                   obstacles_[cover.obstacle()].owner_id == gate.player_id;
        };
        return is_own_wall(gate.at + offset) || is_own_wall(gate.at - offset);
    }

    // What grows or lies beneath is kept, since it is still there once a structure is broken down.
    void lay(Cell cell, std::uint32_t flags) {
        cover_[cell] = (cover_[cell] & (CellCover::InForest | CellCover::UnderProp)) | flags | current_;
    }

    void build_on(Cell cell, bool in_body) {
        const CellCover before{cover_[cell]};
        const bool was_body = before.has(CellCover::BuiltOn) && !before.has(CellCover::Padding | CellCover::GateLane);
        if (in_body) {
            lay(cell, CellCover::BuiltOn);
        } else if (!was_body) {
            lay(cell, CellCover::BuiltOn | CellCover::Padding);
        }
    }

    const Ground& ground_;
    GridFrame frame_;
    std::vector<NavObstacle>& obstacles_;
    std::vector<bool> is_wall_;  // for each obstacle
    Grid<std::uint32_t> cover_;
    Grid<std::uint8_t> on_road_;  // empty until there is a road
    std::uint32_t current_ = 0;   // the obstacle being painted, as CellCover holds it
    std::size_t cells_counted_ = 0;
};

bool is_gate(const Structure& structure) {
    return structure.kind != nullptr && structure.kind->role == StructureRole::Gate;
}

}  // namespace

Grid<std::uint32_t> paint_cover(const Ground& ground, const BattlefieldMap& map, std::span<const Structure> more,
                                std::vector<NavObstacle>& obstacles) {
    CoverPainter painter(ground, obstacles);
    if (!map.forests.empty() || !map.props.empty()) {
        for (const Road& road : map.roads) painter.add(road);
    }
    for (const Forest& forest : map.forests) painter.add(forest, map.frame);
    for (const Prop& prop : map.props) {
        const PropType* type = map.game->prop(prop.type);
        if (type != nullptr && type->blocks) painter.add(prop, *type);
    }
    const std::array lists{std::span<const Structure>(map.structures), more};
    for (const std::span<const Structure> list : lists) {
        for (const Structure& structure : list) {
            if (!is_gate(structure)) painter.add(structure);
        }
    }
    for (const std::span<const Structure> list : lists) {
        for (const Structure& structure : list) {
            if (is_gate(structure)) painter.add_gate(structure);
        }
    }
    return std::move(painter).finished();
}

}  // namespace deadfall
