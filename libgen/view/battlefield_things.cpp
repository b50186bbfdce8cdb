// What can be clicked on a battlefield.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "libgen/core/text.hpp"
#include "libgen/view/battlefield_parts.hpp"

namespace deadfall {
namespace {

// How near a click must come to something that has no size in the file.
constexpr double small_thing_m = 2;
constexpr double building_m = 4.5;
constexpr double most_draped_points = 1000;

class BattlefieldThings {
public:
    BattlefieldThings(const Battlefield& battlefield, ClickableList& list) : battlefield_(battlefield), list_(list) {}

    Json& add(std::string_view kind, std::string label, std::string pointer, std::span<const Vec2> path,
              double radius_m) {
        const Vec2 middle = lerp(path[(path.size() - 1) / 2], path[path.size() / 2], 0.5);
        Json& thing = list_.add({kind, std::move(label), battlefield_.map.frame.text_of(middle),
                                 on_surface(battlefield_.ground, middle), std::move(pointer)});
        thing.set("path", draped_json(battlefield_.ground, path));
        thing.set("radius_m", radius_m);
        return thing;
    }

    Json& add(std::string_view kind, std::string label, std::string pointer, Vec2 at, double radius_m = small_thing_m) {
        return add(kind, std::move(label), std::move(pointer), std::array{at}, radius_m);
    }

    void add_traps() {
        for (std::size_t index = 0; index < battlefield_.traps.size(); ++index) {
            const Trap& trap = battlefield_.traps[index];
            Json& thing = add(trap.hill_cache ? "cache" : "trap", trap.id, trap.pointer, trap.release, building_m);
            thing.set("replay", trap_replay(index));
            if (!trap.hill_cache)
                add("kill zone", "kill zone of " + trap.id, trap.pointer, trap.target, trap.radius_m)
                    .set("replay", trap_replay(index));
        }
    }

    void add_pieces() {
        const BattlefieldMap& map = battlefield_.map;
        for (const Structure& it : map.structures) add_structure(it);
        for (const Spawn& it : map.spawns) add("spawn", it.type, it.pointer, it.at).set("owner", it.player_id);
        for (const Prop& it : map.props) add("prop", it.type, it.pointer, it.at);
        for (const UndeadZone& it : map.undead_zones) add("undead zone", it.id, it.pointer, it.centre, it.radius_m);
    }

    void add_landscape() {
        const BattlefieldMap& map = battlefield_.map;
        for (const Feature& it : map.terrain) add_feature(it);
        for (const Lake& it : map.lakes) add("lake", "", it.pointer, it.centre, std::max(it.width_m, it.depth_m) / 2);
        for (const River& it : map.rivers) add("river", "", it.pointer, it.points, it.width_m / 2);
        for (const Road& it : map.roads) add("road", "", it.pointer, it.points, it.width_m / 2);
        for (const Ford& it : map.fords) add("ford", "", it.pointer, it.at, it.length_m / 2);
        for (const Raft& it : map.rafts) add("raft", "", it.pointer, it.at, building_m);
        for (const Forest& it : map.forests) add("forest", "", it.pointer, it.centre, it.radius_m);
        for (std::size_t index = 0; index < battlefield_.bridges.size(); ++index) {
            const BridgeSpan& span = battlefield_.bridges[index];
            add("bridge", "", map.bridges[index].pointer, std::array{span.start, span.end}, span.width_m / 2);
        }
        for (const Ramp& ramp : battlefield_.ground.ramps) {
            add("ramp", fmt::format("ramp of {} m", decimal(ramp.climb_m, 1)), ramp.pointer,
                std::array{ramp.foot, ramp.top}, ramp.half_width_m);
        }
    }

private:
    void add_structure(const Structure& it) {
        const std::string label = it.is_base() ? fmt::format("player {}", it.player_id) : it.type;
        Json& thing = it.wall_end ? add("structure", label, it.pointer, std::array{it.at, *it.wall_end}, small_thing_m)
                                  : add(it.is_base() ? "base" : "structure", label, it.pointer, it.at, building_m);
        thing.set("owner", it.player_id);
    }

    void add_feature(const Feature& it) {
        // In the order of FeatureType.
        constexpr std::array<std::string_view, 6> names{"flat", "hill", "mountain", "woodland", "river", "lake"};
        const std::string_view kind = names.at(static_cast<std::size_t>(it.type));
        if (it.shape == HillShape::Path) {
            add(kind, "", it.pointer, it.points, std::max(it.thickness_m / 2, building_m));
        } else {
            add(kind, "", it.pointer, it.centre, std::max({it.radius_m, it.width_m / 2, it.depth_m / 2}));
        }
        for (const Entrance& entrance : it.entrances) {
            add("entrance", "", entrance.pointer, entrance.at, std::max(entrance.radius_m, small_thing_m));
        }
    }

    const Battlefield& battlefield_;
    ClickableList& list_;
};

}  // namespace

std::string trap_replay(std::size_t index) { return fmt::format("trap-{}", index); }

Vec3 on_surface(const Ground& ground, Vec2 point) {
    const double y = ground.surface_m(point);
    return at_height(point, is_hole(y) ? 0 : y);
}

Json draped_json(const Ground& ground, std::span<const Vec2> line) {
    double length_m = 0;
    for (std::size_t index = 1; index < line.size(); ++index) length_m += distance(line[index - 1], line[index]);
    const double step_m = std::max(ground.field.cell_m, length_m / most_draped_points);
    std::vector<Vec3> points;
    for (std::size_t index = 0; index < line.size(); ++index) {
        const Vec2 from = line[index == 0 ? 0 : index - 1];
        const int steps = std::max(1, static_cast<int>(distance(from, line[index]) / step_m));
        for (int step = 1; step <= steps; ++step) {
            points.push_back(on_surface(ground, lerp(from, line[index], static_cast<double>(step) / steps)));
        }
    }
    return points_json(points);
}

void add_battlefield_things(const Battlefield& battlefield, ClickableList& list) {
    BattlefieldThings things(battlefield, list);
    things.add_traps();
    things.add_pieces();
    things.add_landscape();
}

void add_mission_things(const Battlefield& battlefield, const MissionCast& cast, ClickableList& list) {
    BattlefieldThings things(battlefield, list);
    // Their names end with their pointers, where they have any: "the wave at /ai_setups/0/waves/1".
    const auto add = [&](std::string_view kind, const std::string& name, Vec2 at) -> Json& {
        const std::size_t pointer = name.find(" at /");
        return things.add(kind, name.substr(0, pointer), pointer == std::string::npos ? "" : name.substr(pointer + 4),
                          at, building_m);
    };
    for (const Departure& it : cast.departures) add("departure", it.name, it.from).set("owner", it.owner_id);
    for (const PlayerGoal& it : cast.goals) add("objective", it.name, it.place.at);
    for (const Structure& it : std::span(cast.buildings).subspan(battlefield.map.structures.size())) {
        things.add("building", it.type, it.pointer, it.at, building_m).set("owner", it.player_id);
    }
}

}  // namespace deadfall
