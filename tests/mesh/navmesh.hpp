#pragma once

#include <memory>
#include <optional>
#include <set>

#include "libgen/dungeon/dungeon.hpp"
#include "tests/mesh/read_back.hpp"

namespace deadfall::test {

// Recast's navigation mesh for a party 0.8 m wide, with its polygons sorted into connected islands.
class Navmesh {
public:
    Navmesh(const Triangles& triangles, double party_height_m);

    // Nothing where the party cannot stand.
    [[nodiscard]] std::optional<int> island_at(Vec3 point) const;

private:
    class Polygons;
    std::shared_ptr<const Polygons> polygons_;
};

// The islands that the middles of a floor's room squares lie on. Every room must have one.
std::set<int> islands_of_rooms(const Navmesh& navmesh, const Dungeon& dungeon, int floor);

}  // namespace deadfall::test
