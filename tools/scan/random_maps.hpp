#pragma once

#include <algorithm>
#include <array>
#include <tuple>

#include "libgen/battlefield/map.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/rng.hpp"

// Random maps with all that makes the game's own hard: hills that touch each other, mountains, clearings and rivers.
namespace deadfall::test {

inline Vec2 turned_by(Vec2 point, double angle_deg) {
    const Vec2 axis = portable::heading(portable::radians(angle_deg));
    return {point.x * axis.x - point.z * axis.z, point.x * axis.z + point.z * axis.x};
}

class RandomMap {
public:
    // From a skirmish to a battle. The game builds hills differently on a map under 128 cells a side.
    static BattlefieldMap drawn(Rng& rng, bool with_mountains) {
        constexpr std::array sizes{SizeClass{126, 8, 22, 12}, SizeClass{240, 20, 46, 14}, SizeClass{400, 36, 100, 11},
                                   SizeClass{400, 45, 170, 7}};
        RandomMap random(rng, sizes.at(rng.index(sizes.size())));
        for (int left = random.size_.features; left > 0; --left) {
            if (with_mountains && rng.chance(0.45)) {
                random.add_mountain();
            } else {
                random.add_hill();
            }
        }
        for (int left = rng.between(-2, 3); left > 0; --left) random.add_clearing();
        for (int left = rng.between(-1, 2); left > 0; --left) random.add_river();
        return std::move(random.map_);
    }

    // Hills so small that the ramps from their ends run into each other, among what may cut them.
    static BattlefieldMap of_ridges(Rng& rng) {
        RandomMap random(rng, SizeClass{150, 20, 50, 5});
        for (int left = random.size_.features; left > 0; --left) random.add_ridge();
        for (int left = rng.between(-1, 2); left > 0; --left) random.add_mountain();
        for (int left = rng.between(-1, 1); left > 0; --left) random.add_river();
        if (rng.chance(0.5)) random.add_river_beside(random.map_.terrain.front());
        return std::move(random.map_);
    }

private:
    struct SizeClass {
        int side = 0;
        double least_width_m = 0;
        double most_width_m = 0;
        int features = 0;
    };

    RandomMap(Rng& rng, SizeClass size)
        : rng_(&rng), size_(size), map_{.frame = {.width = size.side, .height = size.side}} {
        map_.biome.seed = static_cast<std::uint32_t>(rng.next());
        map_.biome.height_noise_m = rng.uniform(0.04, 0.3);
        map_.biome.height_noise_per_m = rng.uniform(0.02, 0.1);
        map_.biome.irregularity_m = rng.uniform(0.03, 0.2);
        map_.biome.irregularity_scale = rng.uniform(0.08, 0.22);
    }

    Vec2 any_point() {
        const double x = rng_->uniform(-0.38, 0.38);
        return Vec2{x, rng_->uniform(-0.38, 0.38)} * size_.side;
    }

    // Of a few points the one with most room, so that features come close and now and then overlap.
    Vec2 roomy_point() {
        constexpr int tries = 6;
        Vec2 best;
        double most_room_m = -size_.side;
        for (int left = tries; left > 0; --left) {
            const Vec2 point = any_point();
            double room_m = size_.side;
            for (const Feature& other : map_.terrain) {
                room_m = std::min(room_m, distance(point, other.centre) - std::max(other.radius_m, other.width_m / 2));
            }
            if (room_m > most_room_m) best = point;
            most_room_m = std::max(most_room_m, room_m);
        }
        return best;
    }

    void add_hill() {
        Feature hill{.type = FeatureType::Hill, .centre = roomy_point()};
        const double share = rng_->uniform(0, 1);
        const double width_m = std::lerp(size_.least_width_m, size_.most_width_m, share * share);
        const bool round = rng_->chance(0.15);
        const double depth_m = round ? width_m : width_m * rng_->uniform(0.33, 1);
        hill.radius_m = width_m / 2;
        if (!round) std::tie(hill.width_m, hill.depth_m) = std::pair{width_m, depth_m};
        hill.height_m = rng_->uniform(1.3, rng_->chance(0.6) ? 2.8 : 5.6);
        hill.rotation_deg = rng_->uniform(0, 360);

        const bool large = size_.least_width_m > 30;
        const bool broad = rng_->chance(large ? 0.75 : 0.1);
        const int entrances = large ? rng_->between(1, 2) : rng_->between(2, rng_->chance(0.3) ? 4 : 2);
        // Designers favour the ends and sides of a hill.
        double bearing_deg = rng_->chance(0.5) ? 90 * rng_->between(0, 3) : rng_->uniform(0, 360);
        for (int left = entrances; left > 0; --left) {
            const double reach = rng_->uniform(0.45, large ? 0.52 : 0.68);
            const Vec2 outward = portable::heading(portable::radians(bearing_deg + rng_->uniform(-20, 20))) * reach;
            Entrance entrance{.at = hill.centre +
                                    turned_by({outward.x * width_m, outward.z * depth_m}, hill.rotation_deg)};
            if (broad) entrance.radius_m = width_m * rng_->uniform(0.05, rng_->chance(0.2) ? 0.25 : 0.13);
            hill.entrances.push_back(entrance);
            bearing_deg += 360.0 / entrances;
        }
        if (rng_->chance(0.15)) make_unusual(hill);
        map_.terrain.push_back(hill);
        // A place for a building, which sinks a pit in the top.
        if (rng_->chance(0.08)) map_.terrain.push_back({.type = FeatureType::Flat, .centre = hill.centre});
    }

    // A band with the game's default entrance, or a blob with a broad top.
    void make_unusual(Feature& hill) {
        constexpr std::array shapes{HillShape::Blob, HillShape::Corridor, HillShape::Arc, HillShape::Elbow};
        hill.shape = shapes.at(rng_->index(shapes.size()));
        if (hill.shape == HillShape::Blob) hill.crown = rng_->uniform(0.5, 0.85);
        if (hill.shape == HillShape::Arc || hill.shape == HillShape::Elbow) {
            hill.thickness_m = hill.radius_m * rng_->uniform(0.4, 0.7);
            hill.entrances.clear();
        }
    }

    void add_ridge() {
        Feature ridge{.type = FeatureType::Hill, .centre = roomy_point()};
        ridge.width_m = rng_->uniform(size_.least_width_m, size_.most_width_m);
        ridge.depth_m = rng_->uniform(11, 20);
        ridge.height_m = rng_->uniform(2, 3.8);
        ridge.rotation_deg = rng_->uniform(0, 360);
        // Designers set entrances by eye, in a line through the hill.
        const double most_skew_deg = rng_->chance(0.3) ? 40 : 15;
        const double bearing_deg = ridge.rotation_deg + rng_->uniform(-most_skew_deg, most_skew_deg);
        const double reach_m = ridge.width_m * rng_->uniform(0.45, 0.62);
        for (const double end : {-1.0, 1.0}) {
            ridge.entrances.push_back({.at = ridge.centre + turned_by({end * reach_m, 0}, bearing_deg)});
        }
        map_.terrain.push_back(ridge);
    }

    void add_mountain() {
        Feature mountain{.type = FeatureType::Mountain, .centre = roomy_point()};
        mountain.radius_m = size_.least_width_m * rng_->uniform(0.7, 1.6);
        const double tallest_m = rng_->uniform(9, 18);
        mountain.height_m = std::min(mountain.radius_m * rng_->uniform(0.4, 0.7), tallest_m);
        mountain.rotation_deg = rng_->uniform(0, 360);
        map_.terrain.push_back(mountain);
    }

    void add_clearing() {
        Feature clearing{.type = FeatureType::Flat, .centre = any_point()};
        clearing.width_m = size_.least_width_m * rng_->uniform(1, 3);
        clearing.depth_m = clearing.width_m * rng_->uniform(0.6, 1);
        if (rng_->chance(0.2)) clearing.height_m = rng_->uniform(1, 3);
        map_.terrain.insert(map_.terrain.begin(), clearing);
    }

    void add_river() {
        River river{.width_m = rng_->uniform(3.5, 10)};
        river.points.push_back(roomy_point());
        river.points.push_back(roomy_point());
        map_.rivers.push_back(river);
    }

    // Designers lead rivers round hills, but a river's banks are wide enough to slice off a side or the top.
    void add_river_beside(const Feature& hill) {
        River river{.width_m = rng_->uniform(3.5, 8)};
        const double heading_deg = hill.rotation_deg + rng_->uniform(-25, 25);
        const double away_m = hill.depth_m / 2 + rng_->uniform(5, 20);
        for (const double end : {-1.0, 1.0}) {
            river.points.push_back(hill.centre + turned_by({end * hill.width_m, away_m}, heading_deg));
        }
        map_.rivers.push_back(river);
    }

    Rng* rng_;
    SizeClass size_;
    BattlefieldMap map_;
};

// The hill keeps its place. Its wavy outline follows from its place and height, so that is new too.
inline void reshape_hill(Feature& hill, Rng& rng) {
    const auto change = [&](double most) { return rng.uniform(-most, most); };
    const double turn_deg = change(15);
    const double size = 1 + change(0.15);
    hill.rotation_deg += turn_deg;
    for (double* length_m : {&hill.radius_m, &hill.width_m, &hill.depth_m}) *length_m *= size;
    hill.height_m *= 1 + change(0.15);
    for (Entrance& entrance : hill.entrances) {
        entrance.at = hill.centre + turned_by(entrance.at - hill.centre, turn_deg + change(5)) * size;
        entrance.radius_m *= 1 + change(0.25);
    }
}

// A new map in the manner of one of the game's. A score on nine maps moves by chance, and one on many of these much
// less. The layout is turned and perhaps mirrored as a whole, which keeps hills as clear of rivers and mountains as
// their designer left them.
inline BattlefieldMap altered(BattlefieldMap map, Rng& rng) {
    const double mirror = rng.chance(0.5) ? -1 : 1;
    const int quarter_turns = rng.between(0, 3);
    const double turn_deg = 90 * quarter_turns + rng.uniform(-10, 10);
    const auto move = [&](Vec2& point) { point = turned_by({point.x, mirror * point.z}, turn_deg); };
    for (Feature& feature : map.terrain) {
        move(feature.centre);
        feature.rotation_deg = mirror * feature.rotation_deg + turn_deg;
        for (Entrance& entrance : feature.entrances) move(entrance.at);
        if (feature.type == FeatureType::Hill) reshape_hill(feature, rng);
    }
    for (Lake& lake : map.lakes) {
        move(lake.centre);
        lake.rotation_deg = mirror * lake.rotation_deg + turn_deg;
    }
    for (River& river : map.rivers) std::for_each(river.points.begin(), river.points.end(), move);
    map.bridges.clear();
    map.fords.clear();
    map.roads.clear();
    map.biome.seed = static_cast<std::uint32_t>(rng.next());
    return map;
}

}  // namespace deadfall::test
