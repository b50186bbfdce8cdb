#include "tests/rockfall/proving_ground.hpp"

#include <algorithm>

namespace deadfall::test {

Ground ground_of(const std::function<double(double, double)>& height_m, int side, double cell_m) {
    Ground ground{.field = {Grid<float>(side, side), cell_m},
                  .flags = Grid<CellFlags>(side, side, cell_flag::walkable)};
    for (int z = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x) {
            const Vec2 at = ground.frame().centre_of({x, z});
            ground.field.heights_m[{x, z}] = static_cast<float>(height_m(at.x, at.z));
        }
    }
    return ground;
}

const Ground& flat_ground() {
    static const Ground ground = ground_of([](double, double) { return 0.0; });
    return ground;
}

Ground slope_down_to(double foot_x, double grade) {
    return ground_of([=](double x, double) { return std::max(foot_x - x, 0.0) * grade; });
}

Trap trap_of(Trigger trigger, int owner_id) {
    return {.id = "trap", .target = {20, 0}, .trigger = trigger, .owner_id = owner_id, .radius_m = 4, .boulders = 1};
}

Trap hill_cache() {
    Trap cache{.id = "cache", .target = {20, 0}, .trigger = Trigger::Claim, .radius_m = 10.9, .spread_m = 1.6};
    cache.interval_s = 0.22;
    cache.boulder_radius_m = 0.6;
    cache.damage = 60;
    cache.ai_min_targets = 1;
    cache.hill_cache = true;
    return cache;
}

Troop troop_at(std::string id, int owner_id, double x, double z, TroopKind kind) {
    return {.id = std::move(id), .owner_id = owner_id, .kind = kind, .start = {x, z}};
}

void run_ticks(RockfallSim& sim, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) sim.step();
}

std::vector<Event> events_of(const RockfallSim& sim, std::string_view type) {
    std::vector<Event> found;
    for (const Event& event : sim.events()) {
        if (event.type == type) found.push_back(event);
    }
    return found;
}

Tick first_tick_of(const RockfallSim& sim, std::string_view type) {
    const std::vector<Event> found = events_of(sim, type);
    return found.empty() ? -1 : found.front().tick;
}

void edit(RockfallSim& sim, const std::function<void(Json&)>& change) {
    Json snapshot = sim.save();
    change(snapshot);
    sim.restore(parse_json("edited.json", json_text(snapshot)));
}

void put_troop(RockfallSim& sim, std::size_t troop, Vec2 at) {
    edit(sim, [&](Json& snapshot) {
        Json troops = Json::list();
        for (const Json& saved : snapshot["troops"].items()) {
            Json& copy = troops.push(saved);
            if (troops.size() == troop + 1) copy.set("at", json_point(at, 6));
        }
        snapshot.set("troops", troops);
    });
}

void put_boulder(RockfallSim& sim, const Boulder& boulder) {
    edit(sim, [&](Json& snapshot) {
        Json& boulders = *snapshot.find("rockfall")->find("boulders");
        boulders.push(Json::object({{"number", boulders.size() + 1},
                                    {"trap", 0},
                                    {"position", json_point(boulder.position, 9)},
                                    {"velocity", json_point(boulder.velocity, 9)},
                                    {"spin_m_s", boulder.spin_m_s},
                                    {"orientation", Json::list({0, 0, 0, 1})},
                                    {"radius_m", boulder.radius_m},
                                    {"age", boulder.age},
                                    {"at_rest", 0},
                                    {"airborne", boulder.airborne},
                                    {"settled", false},
                                    {"look_seed", 0},
                                    {"struck", Json::list()}}));
    });
}

}  // namespace deadfall::test
