#include "libgen/sim/rockfall/sim.hpp"
#include "libgen/sim/rockfall/snapshot.hpp"
#include "libgen/sim/run.hpp"

namespace deadfall {
namespace {

Shape count() { return shape::integer(0, 1e9); }
Shape numbers(double size) { return shape::list(shape::number(-1e9, 1e9), size, size); }
Shape one_of(std::span<const std::string_view> names) { return shape::choice({names.begin(), names.end()}, true); }

Shape trap_state_shape() {
    using shape::required;
    return shape::object({
        required("id", shape::text(), "The trap's id in the map."),
        required("trigger", shape::text(), "Its trigger."),
        required("owner", shape::integer(), "Its present owner, or -1."),
        required("armed", shape::boolean(), "Whether it can fire."),
        required("spent", shape::boolean(), "Whether it is gone for good."),
        required("times_fired", count(), "Volleys so far."),
        required("rearm_left", count(), "Ticks until it is armed again."),
        required("boulders_waiting", shape::integer(0, most_boulders), "Boulders of this volley still on the pile."),
        required("boulders_released", shape::integer(0, most_boulders), "Boulders of this volley that have gone."),
        required("volley_age", count(), "Ticks since it fired."),
        required("patience_used", count(), "Ticks that an AI has waited with a hostile in reach."),
        required("pusher", shape::integer(-1), "The index of the troop that is rolling it, or -1."),
        required("approaching", shape::boolean(), "Whether that troop is still walking to the pile."),
        required("approach_left", count(), "Ticks that it may yet walk."),
        required("push_left", count(), "Ticks that it has yet to push."),
        required("warning_given", shape::boolean(), "Whether the holder has had the alert."),
        required("chevrons", one_of(chevron_names), "The colour of its chevrons."),
    });
}

Shape boulder_state_shape() {
    using shape::required;
    return shape::object({
        required("number", count(), "Its place among all boulders released, from 1."),
        required("trap", count(), "The index of its trap."),
        required("position", numbers(3), "Its centre, in world metres."),
        required("velocity", shape::list(shape::number(-100, 100), 3, 3), "In metres a second."),
        required("spin_m_s", shape::number(0, 100), "The speed of its surface."),
        required("orientation", shape::list(shape::number(-1, 1), 4, 4), "A quaternion: x, y, z, w."),
        required("radius_m", shape::number(0.01, 100), "Its radius."),
        required("age", count(), "Ticks that it has moved."),
        required("at_rest", count(), "Ticks that it has lain as rubble."),
        required("airborne", shape::boolean(), "Whether it is in flight."),
        required("settled", shape::boolean(), "Whether it has come to rest."),
        required("look_seed", shape::integer(0, 4294967295.0), "For its lumps and its shade."),
        required("struck", shape::list(count(), 0, most_troops), "The indices of the troops that it has struck."),
    });
}

Shape troop_state_shape() {
    using shape::required;
    return shape::object({
        required("id", shape::text(), "The troop's id."),
        required("at", numbers(2), "Its centre, in world metres."),
        required("facing", numbers(2), "The way that it faces."),
        required("health", count(), "The health that it has left."),
        required("route", shape::list(numbers(2)), "The corners still ahead, the next one last."),
        required("knockdown_left", count(), "Ticks until it is up again."),
        required("pose", one_of(pose_names), "What it is seen doing."),
        required("stones_ready", shape::boolean(), "Whether Roll Stones is on offer to it."),
    });
}

}  // namespace

const Shape& rockfall_snapshot_shape() {
    using shape::required;
    static const Shape table = snapshot_shape({
        {"field", shape::text(), "A fingerprint of the boulders' figures and of what stands on the ground."},
        required("rockfall",
                 shape::object({
                     required("traps", shape::list(trap_state_shape()), "Each trap, in the map's order."),
                     required("boulders", shape::list(boulder_state_shape()), "Boulders in motion, and rubble."),
                     required("boulders_released", count(), "All boulders so far, which fixes the next one's jitter."),
                     required("strikes", count(), "All strikes so far."),
                 }),
                 "Traps and boulders."),
        required("troops", shape::list(troop_state_shape()), "Each troop, the destroyed included."),
        {"script",
         shape::object({required("steps", shape::text(), "A fingerprint of the scenario's steps."),
                        required("done", shape::list(shape::boolean()), "Whether each step has been taken.")}),
         "Where a scenario has got to."},
    });
    return table;
}

}  // namespace deadfall
