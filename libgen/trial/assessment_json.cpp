#include "libgen/trial/assessment_json.hpp"

#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

using shape::required;

Shape assessment_shape() {
    const Shape share = shape::number(0, 1);
    return shape::object({
        required("id", shape::text(), "The trap's id."),
        required("verdict", shape::choice({"hits", "weak", "misses"}, true),
                 "`hits` needs a `reach_share` of a third and a `hurt_share` of a half; `misses` is under 0.05."),
        required("reach_share", share, "The share of boulders fast and low enough to strike in the kill zone."),
        required("hurt_share", share, "The share of runs in which the column is hurt."),
        required("column_loss", share, "The mean share of its health that the column loses."),
        required("column_loss_min", share, "The least of any run."),
        required("column_loss_max", share, "The most of any run."),
        required("soldiers_killed", shape::number(0), "The mean, of the column's 45."),
        required("trigger", shape::choice({"zone", "ai", "scripted", "claim"}, true), "The trap's trigger."),
        required("hill_cache", shape::boolean(), "False for an entry of `rockfall_traps`."),
        required("approximate", shape::boolean(), "Always false: the ground is the game's own."),
        {"reason", shape::text(), "Why it does not hit. The wording may change."},
    });
}

}  // namespace

Json assessment_json(const TrapAssessment& assessed) {
    Json json = Json::object({{"id", assessed.trap.id},
                              {"verdict", name_of(assessed.verdict)},
                              {"reach_share", rounded(assessed.reach.share, 4)},
                              {"hurt_share", assessed.hurt_share()},
                              {"column_loss", rounded(assessed.loss.mean, 4)},
                              {"column_loss_min", rounded(assessed.loss.least, 4)},
                              {"column_loss_max", rounded(assessed.loss.most, 4)},
                              {"soldiers_killed", rounded(assessed.loss.soldiers_killed, 2)},
                              {"trigger", name_of(assessed.trap.trigger)},
                              {"hill_cache", assessed.trap.hill_cache},
                              {"approximate", false}});
    if (!assessed.reason.empty()) json.set("reason", assessed.reason);
    return json;
}

const Shape& simulate_output_shape() {
    static const Shape check = shape::object({
        required("name", shape::text(), "What was expected."),
        required("passed", shape::boolean(), "Whether it held."),
        required("found", shape::text(), "What happened. The wording may change."),
    });
    static const Shape event = shape::object({
        required("time_s", shape::number(0), "Game time."),
        required("type", shape::text(), "What happened. The other fields are the event's own."),
    });
    static const Shape table = shape::object({
        required("passed", shape::boolean(),
                 "False if a check failed or an authored trap misses or is out of every troop's reach."),
        {"ground", shape::table(shape::any()), "On a battlefield: its ground, as `scan` gives it."},
        {"traps", shape::list(assessment_shape()), "For a map or mission: authored traps, and then hill caches."},
        {"checks", shape::list(check), "For a scenario or dungeon: each expectation."},
        {"events", shape::list(event), "For a scenario or dungeon: the log."},
    });
    return table;
}

}  // namespace deadfall
