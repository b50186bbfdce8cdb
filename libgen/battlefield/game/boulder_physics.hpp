#pragma once

namespace deadfall {

// How boulders move and strike. Each figure is described in game_shape.cpp, and has its value in game.json.
struct BoulderPhysics {
    double gravity_m_s2 = 0;
    double rolling_resistance = 0;
    double top_speed_m_s = 0;
    double bend_keeps_share = 0;
    double lift_off_gap_m = 0;
    double landing_keeps_share = 0;
    double bounce_restitution = 0;
    double least_bounce_m_s = 0;
    double settle_speed_m_s = 0;
    double lethal_speed_m_s = 0;
    double troop_reach_m = 0;
    double strike_headroom_m = 0;
    double least_push_m_s = 0;
    double most_push_m_s = 0;

    bool operator==(const BoulderPhysics&) const = default;
};

}  // namespace deadfall
