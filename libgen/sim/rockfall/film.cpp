#include "libgen/sim/rockfall/film.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "libgen/core/text.hpp"
#include "libgen/sim/rockfall/kill_zone.hpp"
#include "libgen/sim/rockfall/play.hpp"

namespace deadfall {
namespace {

// None of these changes a run: they say how it is shown.
constexpr double fling_lasts_s = 0.6;
constexpr double dust_lasts_s = 0.7;
constexpr double trail_spacing_m = 0.4;
constexpr double view_margin_m = 5;
constexpr double view_round_zone_m = 14;
// A frame is taken this long after a strike or a release, when there is something to see.
constexpr Tick aftermath = ticks_per_second / 4;

std::size_t count_in(const Json& number) { return static_cast<std::size_t>(number.integer()); }

std::string firing_caption(const Event& event) {
    const std::string& cause = event.fields["cause"].text();
    const std::string& trap = event.fields["trap"].text();
    if (cause == "push") return fmt::format("The stones of {} go over the edge", trap);
    if (cause == "zone") return fmt::format("A troop enters the kill zone, and {} fires", trap);
    if (cause == "ai") return fmt::format("The AI has waited for the column, and releases {}", trap);
    return fmt::format("The {} releases {}", cause == "mission" ? "mission's timer" : "script", trap);
}

std::string strike_caption(const Event& event, const Event* next) {
    const bool kills = next != nullptr && next->type == "soldiers_die";
    return fmt::format("A boulder strikes {} at {} m/s: {}", event.fields["troop"].text(),
                       decimal(event.fields["speed_m_s"].number(), 1),
                       kills ? counted(count_in(next->fields["count"]), "soldier") + " dead"
                             : fmt::format("{} health lost", event.fields["damage"].integer()));
}

// A weight of 0 is for an event that is not worth a frame.
Moment moment_of(const Event& event, const Event* next) {
    const std::string& trap = event.fields["trap"].text();
    const std::string& troop = event.fields["troop"].text();
    const std::string& type = event.type;
    const Tick tick = event.tick;
    if (type == "trap_fires") return {tick + aftermath, firing_caption(event), 100};
    if (type == "troop_struck") return {tick + aftermath, strike_caption(event, next), 90};
    if (type == "troop_destroyed") return {tick + aftermath, fmt::format("Troop {} is destroyed", troop), 95};
    if (type == "push_starts") return {tick + aftermath, fmt::format("Troop {} heaves at the pile", troop), 80};
    if (type == "cache_claimed") return {tick + aftermath, fmt::format("Troop {} claims {}", troop, trap), 75};
    if (type == "alert") return {tick, fmt::format("Alert: \"{}\"", event.fields["message"].text()), 72};
    if (type == "push_cancelled") return {tick, "The push is off: " + event.fields["reason"].text(), 70};
    if (type == "order_refused") return {tick, "An order is refused: " + event.fields["reason"].text(), 70};
    if (type == "chevrons_change" && event.fields["colour"].text() == "red") {
        return {tick, fmt::format("Enemies are below {}: its chevrons turn red", trap), 71};
    }
    if (type == "boulder_lands" && event.fields.has("effect")) {
        return {tick, fmt::format("A boulder lands at {} m/s", decimal(event.fields["impact_m_s"].number(), 1)), 50};
    }
    if (type == "trap_spent") return {tick, fmt::format("The last boulder of {} is away", trap), 55};
    if (type == "trap_rearms") return {tick, fmt::format("{} is armed again", trap), 45};
    if (type == "boulder_settles") return {tick, fmt::format("A boulder of {} comes to rest", trap), 40};
    return {};
}

// Each repeat of a kind of event counts for less, so that twenty strikes do not crowd out the rest of the story.
std::vector<Moment> moments_of(const std::vector<Event>& events, Tick last) {
    constexpr int repeat_cost = 9;
    constexpr int least_weight = 35;
    std::vector<Moment> moments;
    std::vector<std::string_view> seen;
    for (std::size_t index = 0; index < events.size(); ++index) {
        const Event& event = events[index];
        Moment moment = moment_of(event, index + 1 < events.size() ? &events[index + 1] : nullptr);
        if (moment.weight == 0) continue;
        moment.weight -= repeat_cost * static_cast<int>(std::count(seen.begin(), seen.end(), event.type));
        if (moment.weight < least_weight) continue;
        seen.push_back(event.type);
        moment.tick = std::min(moment.tick, last);
        moments.push_back(std::move(moment));
        if (event.type != "trap_fires") continue;
        // Where nobody is struck, the boulders' run is the story.
        for (const double after_s : {1.5, 3.0, 4.5}) {
            moments.push_back({event.tick + ticks_in(after_s), "", least_weight});
        }
    }
    return moments;
}

std::string losses_in(const RockfallSetup& setup, const RockfallState& state) {
    std::size_t dead = 0;
    for (std::size_t index = 0; index < state.troops.size(); ++index) {
        dead += static_cast<std::size_t>(setup.troops[index].kind.soldiers - state.troops[index].soldiers);
    }
    if (state.strikes == 0) return "nobody is struck";
    return fmt::format("{}, {} dead", counted(static_cast<std::size_t>(state.strikes), "strike"),
                       counted(dead, "soldier"));
}

std::string caption_from(const RockfallSetup& setup, const RockfallState& state, Tick last) {
    const auto marches = [](const TroopState& troop) { return troop.pose == Pose::Marching; };
    if (state.tick == 0) return "The start";
    if (state.tick == last) return "The end: " + losses_in(setup, state);
    std::size_t rolling = 0;
    double fastest_m_s = 0;
    for (const BoulderState& boulder : state.boulders) {
        rolling += boulder.settled ? 0 : 1;
        fastest_m_s = std::max(fastest_m_s, length(boulder.body.velocity));
    }
    if (rolling > 0) {
        return fmt::format("{} {} m/s", counted(rolling, "boulder rolls at", "boulders roll, at up to"),
                           decimal(fastest_m_s, 1));
    }
    if (std::none_of(state.troops.begin(), state.troops.end(), marches)) return "The troops stand";
    return state.strikes > 0 ? "The survivors march on" : "The troops are on the march";
}

// Gathers what a frame shows of the run's past.
class Recorder {
public:
    void watch(const RockfallSim& sim) {
        for (const BoulderState& boulder : sim.state().boulders) {
            trails_.resize(std::max(trails_.size(), static_cast<std::size_t>(boulder.number)));
            std::vector<Vec2>& trail = trails_[static_cast<std::size_t>(boulder.number) - 1];
            const Vec2 at = level(boulder.body.position);
            if (trail.empty() || distance(trail.back(), at) >= trail_spacing_m) trail.push_back(at);
        }
    }

    [[nodiscard]] RockfallFrame frame(const RockfallSim& sim) const {
        RockfallFrame frame{.state = sim.state(), .trails = trails_};
        for (const Event& event : sim.events()) {
            const double since_s = seconds_in(sim.state().tick - event.tick);
            const Json& at = event.fields["at"];
            const Vec2 place = sim.setup().frame.to_world({at.at(0).number(), at.at(1).number()});
            const bool dusty = event.type == "troop_struck" || event.fields.has("effect");
            if (dusty && since_s <= dust_lasts_s) frame.dust.push_back(place);
            if (event.type == "casualties_flung") add_flung(frame, sim, event, place, since_s);
        }
        return frame;
    }

private:
    static void add_flung(RockfallFrame& frame, const RockfallSim& sim, const Event& event, Vec2 from, double since_s) {
        constexpr double fan_width_m = 1.8;
        const Json& direction = event.fields["direction"];
        const Vec2 heading{direction.at(0).number(), direction.at(1).number()};
        const double flown_m = event.fields["speed_m_s"].number() * std::min(since_s, fling_lasts_s);
        const std::size_t count = count_in(event.fields["count"]);
        for (std::size_t index = 0; index < count; ++index) {
            const double place = (static_cast<double>(index) + 0.5) / static_cast<double>(count) - 0.5;
            const Vec2 stood = from + perpendicular(heading) * (place * fan_width_m);
            frame.casualties.push_back(
                {sim.troop_named(event.fields["troop"].text()), stood, stood + heading * flown_m});
        }
    }

    std::vector<std::vector<Vec2>> trails_;
};

// The traps that act, their boulders, and troops near them. Where no trap acts, the troops wherever they go.
void frame_the_action(RockfallFilm& film) {
    constexpr double far = std::numeric_limits<double>::max();
    film.view_min = {far, far};
    film.view_max = {-far, -far};
    const auto show = [&](Vec2 at, double round_m) {
        film.view_min = {std::min(film.view_min.x, at.x - round_m), std::min(film.view_min.z, at.z - round_m)};
        film.view_max = {std::max(film.view_max.x, at.x + round_m), std::max(film.view_max.z, at.z + round_m)};
    };
    const RockfallFrame& last = film.frames.back();
    std::vector<KillZone> zones;
    for (std::size_t index = 0; index < film.setup.traps.size(); ++index) {
        if (last.state.traps[index].times_fired == 0 && film.setup.traps.size() > 1) continue;
        const KillZone& zone = zones.emplace_back(kill_zone_of(film.setup.traps[index]));
        show(zone.release, view_margin_m);
        show(zone.centre, std::min(zone.radius_m, 2 * view_round_zone_m) + 1);
    }
    for (const std::vector<Vec2>& trail : last.trails) {
        for (const Vec2 at : trail) show(at, view_margin_m / 2);
    }
    for (const RockfallFrame& frame : film.frames) {
        for (const TroopState& troop : frame.state.troops) {
            const auto near = [&](const KillZone& zone) {
                return distance(troop.at, zone.centre) <= zone.radius_m + view_round_zone_m;
            };
            if (zones.empty() || std::any_of(zones.begin(), zones.end(), near)) show(troop.at, view_margin_m);
        }
    }
    if (film.view_min.x > film.view_max.x) show({}, view_round_zone_m);
}

}  // namespace

RockfallFilm record_film(const Playfield& field, const RockfallScenario& scenario) {
    const RunResult run = play(field, scenario);
    const std::vector<Moment> moments = key_moments(moments_of(run.events, run.ticks), run.ticks);
    RockfallFilm film{.title = scenario.title, .setup = scenario.setup};
    Recorder recorder;
    (void)play(field, scenario, {}, [&](const RockfallSim& sim) {
        recorder.watch(sim);
        for (const Moment& moment : moments) {
            if (moment.tick != sim.state().tick) continue;
            RockfallFrame& frame = film.frames.emplace_back(recorder.frame(sim));
            frame.caption = moment.caption.empty() ? caption_from(film.setup, frame.state, run.ticks) : moment.caption;
        }
    });
    frame_the_action(film);
    return film;
}

}  // namespace deadfall
