#include "libgen/sim/vent/film.hpp"

#include <fmt/core.h>

#include <set>

#include "libgen/sim/vent/play.hpp"

namespace deadfall {
namespace {

// The film tells one vent's story in full before it shows anything of another's.
constexpr int story_weight = 100;

// The first vent whose ambush springs, or else the first that is climbed.
std::string story_duct(std::span<const Event> events) {
    for (const std::string_view type : {"grate_falls", "drop_finishes", "grate_off"}) {
        for (const Event& event : events) {
            if (event.type == type) return event.fields["duct"].text();
        }
    }
    return {};
}

// A frame stands a little after an event that starts something, when there is more to see.
std::optional<Moment> moment_of(const Event& event, const Dungeon& dungeon) {
    const Json& fields = event.fields;
    const auto after = [&](double delay_s) { return event.tick + ticks_in(delay_s); };
    const std::string& member = fields["member"].text();
    const bool first = fields["index"].integer() == 0;
    const bool upwards = fields["direction"].text() == "up";
    const bool in_vent = fields["vent"].boolean();
    if (event.type == "ambush_springs") {
        const auto size = static_cast<std::size_t>(fields["members"].integer());
        return Moment{event.tick - 1, fmt::format("An ambush of {} waits in the shaft, unseen", size), 8};
    }
    if (event.type == "grate_falls")
        return Moment{after(0.4), "The ambush springs, and the grate falls with a clatter", 10};
    if (event.type == "member_drops") {
        return Moment{after(0.45), fmt::format("{} {} drops from the shaft", first ? "The first" : "Another", member),
                      first ? 10 : 7};
    }
    if (event.type == "member_lands")
        return Moment{event.tick, (first ? "The first " : "Another ") + member + " lands with a wet thump",
                      first ? 4 : 7};
    if (event.type == "member_engages") return Moment{after(0.7), "The " + member + " closes on the party", 6};
    if (event.type == "drop_finishes") return Moment{event.tick, "A load finishes the drop at once", 10};
    if (event.type == "climb_starts") {
        const double half_s = dungeon.storey_m / 2 / vent_figures::crouched_m_per_s;
        return Moment{
            after(half_s),
            fmt::format("The party climbs {} {}, crouched", upwards ? "up" : "down", in_vent ? "the rungs" : "a shaft"),
            in_vent ? 9 : 1};
    }
    if (event.type == "climb_ends" && in_vent) {
        if (upwards) return Moment{after(2), "Over the shaft, the party crawls along the duct", 8};
        return Moment{event.tick, "Down in the room, the party stands again", 8};
    }
    if (event.type == "key_taken") return Moment{event.tick, "The party takes the key " + fields["key"].text(), 2};
    if (event.type == "key_spent") return Moment{event.tick, "The party spends the key " + fields["key"].text(), 3};
    if (event.type == "lever_thrown") {
        return Moment{
            event.tick,
            fmt::format("The party throws the lever {} {}", fields["lever"].text(), fields["position"].text()), 3};
    }
    if (event.type == "stairs_start") {
        return Moment{after(1),
                      fmt::format("The party goes {} the stairs {}", upwards ? "up" : "down", fields["stairs"].text()),
                      2};
    }
    if (event.type == "party_falls")
        return Moment{after(0.4), "The party falls through the drop " + fields["drop"].text(), 3};
    if (event.type == "shortcut_opens") return Moment{event.tick, "The party opens a shortcut", 2};
    if (event.type == "party_stranded")
        return Moment{event.tick - 1, "The party is stranded: the goal is out of reach", 2 * story_weight};
    if (event.type == "play_restarts") return Moment{event.tick, "A new play begins at the start", 5};
    if (event.type == "door_opens") return Moment{event.tick, "The party opens a door", 0};
    if (event.type == "order_refused") return Moment{event.tick, "An order is refused: " + fields["reason"].text(), 5};
    return std::nullopt;
}

std::vector<Moment> choose_moments(const Dungeon& dungeon, const RunResult& run, Tick first) {
    const std::string story = story_duct(run.events);
    std::vector<Moment> candidates;
    std::set<std::string> shown;
    for (const Event& event : run.events) {
        // A frame of a fall is taken before the load that cuts it short.
        if (event.type == "drop_finishes") {
            for (Moment& earlier : candidates)
                earlier.tick = std::min(earlier.tick, std::max(event.tick - 1 - first, 0));
        }
        std::optional<Moment> moment = moment_of(event, dungeon);
        if (!moment || moment->tick < first) continue;
        const bool in_story = event.fields.has("duct") && event.fields["duct"].text() == story;
        // What has been shown once in the same words counts for little.
        if (in_story && moment->weight > 1)
            moment->weight = shown.insert(moment->caption).second ? moment->weight + story_weight : 1;
        moment->tick -= first;
        candidates.push_back(std::move(*moment));
    }
    std::vector<Moment> chosen = key_moments(std::move(candidates), run.ticks - first);
    for (Moment& moment : chosen) moment.tick += first;
    return chosen;
}

// The vent whose duct or room the party is in. Of several in the room, one that is dropping, and then the nearest.
Id<PlannedVent> vent_in_view(const Dungeon& dungeon, const Plan& plan, const VentSimState& state) {
    const PartyState& party = state.party;
    const RoomId room = plan.rooms.at(dungeon.square_at(level(party.at_m), party.floor));
    Id<PlannedVent> best;
    std::pair<bool, double> best_rank;
    for (std::size_t index = 0; index < plan.vents.size(); ++index) {
        const PlannedVent& vent = plan.vents[index];
        if (party.duct.valid() ? vent.duct != party.duct : vent.room != room) continue;
        const std::pair rank(!state.vents[index].sprung_at, distance(party.at_m, dungeon.centre_m(vent.foot)));
        if (best.valid() && best_rank <= rank) continue;
        best = Id<PlannedVent>(index);
        best_rank = rank;
    }
    return best;
}

// For a frame that shows no event.
std::string state_caption(const Dungeon& dungeon, const VentFrame& frame) {
    const PartyState& party = frame.party;
    const Square at = dungeon.square_at(level(party.at_m), party.floor);
    if (party.duct.valid())
        return fmt::format("The party is in the duct {}, crouched", dungeon.ducts[party.duct.index()].id);
    if (at == dungeon.start && party.at_m.y == dungeon.floor_y_m(at.floor)) return "The party is at the start";
    if (party.move == Move::Lift) return "The party rides the lift";
    if (at == dungeon.goal) return "The party is at the goal";
    const std::vector<AmbushMember>& members = frame.state.members;
    if (std::any_of(members.begin(), members.end(), [](const AmbushMember& member) { return member.engaged; })) {
        return "The ambush is upon the party";
    }
    if (!members.empty() && members.front().phase == MemberPhase::Hunting) return "The ambush hunts the party";
    return fmt::format("The party {} {}", party.route.empty() ? "stands at" : "walks past", square_text(at));
}

VentFrame frame_of(const Dungeon& dungeon, const VentSim& sim, const Moment& moment) {
    const VentSimState& state = sim.state();
    VentFrame frame{.caption = moment.caption,
                    .tick = state.tick,
                    .party = state.party,
                    .vent = vent_in_view(dungeon, sim.plan(), state)};
    if (frame.vent.valid()) frame.state = state.vents[frame.vent.index()];
    if (frame.caption.empty()) frame.caption = state_caption(dungeon, frame);
    frame.party.route.clear();
    frame.party.orders.clear();
    return frame;
}

}  // namespace

VentFilm record_film(const Dungeon& dungeon, const VentScenario& scenario, const RunOptions& options) {
    std::optional<Tick> first;
    const RunResult run = play(dungeon, scenario, options, [&](const VentSim& sim) {
        if (!first) first = sim.state().tick;
    });
    const std::vector<Moment> moments = choose_moments(dungeon, run, first.value_or(0));
    VentFilm film{.title = scenario.title, .plan = build_plan(dungeon)};
    static_cast<void>(play(dungeon, scenario, options, [&](const VentSim& sim) {
        while (film.frames.size() < moments.size() && moments[film.frames.size()].tick == sim.state().tick) {
            film.frames.push_back(frame_of(dungeon, sim, moments[film.frames.size()]));
        }
    }));
    return film;
}

}  // namespace deadfall
