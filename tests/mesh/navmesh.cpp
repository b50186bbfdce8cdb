#include "tests/mesh/navmesh.hpp"

#include <Recast.h>

#include <algorithm>
#include <cmath>

#include "libgen/dungeon/rooms.hpp"

namespace deadfall::test {
namespace {

constexpr float cell_m = 0.1F;
constexpr float step_m = 0.025F;
constexpr int party_radius_cells = 4;
constexpr int climb_steps = 12;  // the 0.3 m that a body steps onto
constexpr float steepest_deg = 45;

template <typename T>
std::unique_ptr<T, void (*)(T*)> owned(T* pointer, void (*release)(T*)) {
    return {pointer, release};
}

}  // namespace

class Navmesh::Polygons {
public:
    Polygons(const Triangles& triangles, double party_height_m) {
        std::vector<float> points;
        std::vector<int> indices;
        for (const Triangle& triangle : triangles) {
            for (const Vec3 corner : triangle.corners) {
                indices.push_back(static_cast<int>(indices.size()));
                for (const double part : {corner.x, corner.y, corner.z}) points.push_back(static_cast<float>(part));
            }
        }
        build(points, indices, static_cast<int>(std::lround(party_height_m / step_m)));
        islands_.assign(static_cast<std::size_t>(mesh_->npolys), -1);
        for (int polygon = 0; polygon < mesh_->npolys; ++polygon) spread(polygon, polygon);
    }

    [[nodiscard]] std::optional<int> island_at(Vec3 point) const {
        for (int polygon = 0; polygon < mesh_->npolys; ++polygon) {
            if (holds(polygon, point)) return islands_[polygon];
        }
        return std::nullopt;
    }

private:
    void build(const std::vector<float>& points, const std::vector<int>& indices, int height_steps) {
        const int corners = static_cast<int>(indices.size());
        std::array<float, 3> low{};
        std::array<float, 3> high{};
        int width = 0;
        int depth = 0;
        rcCalcBounds(points.data(), corners, low.data(), high.data());
        rcCalcGridSize(low.data(), high.data(), cell_m, &width, &depth);
        rcContext context(false);
        const auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
        REQUIRE(rcCreateHeightfield(&context, *solid, width, depth, low.data(), high.data(), cell_m, step_m));
        std::vector<unsigned char> areas(indices.size() / 3);
        rcMarkWalkableTriangles(&context, steepest_deg, points.data(), corners, indices.data(), corners / 3,
                                areas.data());
        REQUIRE(rcRasterizeTriangles(&context, points.data(), corners, indices.data(), areas.data(), corners / 3,
                                     *solid, climb_steps));
        rcFilterLedgeSpans(&context, height_steps, climb_steps, *solid);
        rcFilterWalkableLowHeightSpans(&context, height_steps, *solid);
        const auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        REQUIRE(rcBuildCompactHeightfield(&context, height_steps, climb_steps, *solid, *open));
        REQUIRE(rcErodeWalkableArea(&context, party_radius_cells, *open));
        REQUIRE(rcBuildRegionsMonotone(&context, *open, 0, 0, 0));
        const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
        REQUIRE(rcBuildContours(&context, *open, 1, 0, *contours));
        REQUIRE(rcBuildPolyMesh(&context, *contours, 3, *mesh_));
    }

    // Three vertices, and then the neighbour across each edge.
    [[nodiscard]] const unsigned short* record(int polygon) const { return mesh_->polys + std::ptrdiff_t{6} * polygon; }

    void spread(int polygon, int island) {
        if (polygon >= mesh_->npolys || islands_[polygon] >= 0) return;
        islands_[polygon] = island;
        for (int edge = 0; edge < 3; ++edge) spread(record(polygon)[3 + edge], island);
    }

    [[nodiscard]] bool holds(int polygon, Vec3 point) const {
        const auto corner = [&](int at) {
            const unsigned short* cells = mesh_->verts + std::ptrdiff_t{3} * record(polygon)[at % 3];
            const auto metres = [&](int axis, double unit_m) { return mesh_->bmin[axis] + cells[axis] * unit_m; };
            return Vec3{metres(0, cell_m), metres(1, step_m), metres(2, cell_m)};
        };
        const auto inside = [&](int edge) {
            return cross(level(corner(edge + 1) - corner(edge)), level(point - corner(edge))) <= 1e-9;
        };
        return std::abs(corner(0).y - point.y) < 0.2 && inside(0) && inside(1) && inside(2);
    }

    std::unique_ptr<rcPolyMesh, void (*)(rcPolyMesh*)> mesh_ = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    std::vector<int> islands_;
};

Navmesh::Navmesh(const Triangles& triangles, double party_height_m)
    : polygons_(std::make_shared<const Polygons>(triangles, party_height_m)) {}

std::optional<int> Navmesh::island_at(Vec3 point) const { return polygons_->island_at(point); }

std::set<int> islands_of_rooms(const Navmesh& navmesh, const Dungeon& dungeon, int floor) {
    const Rooms rooms = find_rooms(dungeon);
    std::set<int> islands;
    for (std::size_t index = 0; index < rooms.list.size(); ++index) {
        if (rooms.list[index].first.floor != floor) continue;
        int footholds = 0;
        for (const Square square : rooms.squares_of(RoomId(index))) {
            const auto furnished = [&](const Furniture& piece) {
                return piece.at.floor == floor &&
                       squared_gap(dungeon.footprint(piece), grown(dungeon.footprint(square), -1.4)) == 0;
            };
            // Recast sees a box as hollow, and finds ground within it.
            if (std::any_of(dungeon.furniture.begin(), dungeon.furniture.end(), furnished)) continue;
            if (const auto island = navmesh.island_at(dungeon.centre_m(square))) {
                islands.insert(*island);
                ++footholds;
            }
        }
        CHECK(footholds > 0);
    }
    return islands;
}

}  // namespace deadfall::test
