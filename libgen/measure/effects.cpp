#include "libgen/measure/effects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"
#include "libgen/measure/stats.hpp"
#include "libgen/trial/assessment.hpp"

namespace deadfall {
namespace {

std::string figure_text(const Json& value) { return value.is_null() ? "none" : json_line(value); }

// `old_figures` and `new_figures` are objects of numbers, or null.
void add_figures(const Json& subject, const std::string& lead, const Json& old_figures, const Json& new_figures,
                 std::vector<Effect>& effects) {
    for (const JsonMember& figure : (new_figures.is_null() ? old_figures : new_figures).members()) {
        const Json& before = old_figures[figure.key];
        const Json& after = new_figures[figure.key];
        if (figure.key == "player_id" || before == after) continue;
        effects.push_back(
            {figure.key, subject, before, after,
             fmt::format("{}`{}` went from {} to {}", lead, figure.key, figure_text(before), figure_text(after))});
    }
}

void add_stats(const Json& before, const Json& after, std::vector<Effect>& effects) {
    std::map<std::int64_t, std::pair<Json, Json>> seats;
    for (const Json& seat : before["seats"].items()) seats[seat["player_id"].integer()].first = seat;
    for (const Json& seat : after["seats"].items()) seats[seat["player_id"].integer()].second = seat;
    for (const auto& [player, both] : seats) {
        add_figures(player, fmt::format("player {}: ", player), both.first, both.second, effects);
    }
    add_figures({}, "", before["metrics"], after["metrics"], effects);
}

std::vector<TrapAssessment> assess_all(const Battlefield& battlefield) {
    const Playfield field(battlefield);
    std::vector<TrapAssessment> traps(battlefield.traps.size());
    parallel_for(traps.size(), [&](std::size_t index) {
        traps[index] = assess_trap(field, battlefield.traps[index], Rigour::Figures);
    });
    return traps;
}

// Either may be null. A share counts as changed only if it would be printed differently.
void add_trap(const TrapAssessment* before, const TrapAssessment* after, std::vector<Effect>& effects) {
    const Trap& trap = (after != nullptr ? after : before)->trap;
    const std::string lead = fmt::format("{} {}", trap.hill_cache ? "cache" : "trap", ticked(trap.id));
    const auto verdict_of = [](const TrapAssessment* it) {
        return it != nullptr ? Json(name_of(it->verdict)) : Json();
    };
    if (before == nullptr || after == nullptr) {
        effects.push_back({"verdict", trap.id, verdict_of(before), verdict_of(after),
                           after == nullptr
                               ? lead + " is gone"
                               : fmt::format("{} is new: its verdict is `{}`, and the column loses {}", lead,
                                             name_of(after->verdict), percent_text(after->loss.mean))});
        return;
    }
    if (before->verdict != after->verdict) {
        effects.push_back({"verdict", trap.id, verdict_of(before), verdict_of(after),
                           fmt::format("{}: its verdict went from `{}` to `{}`{}", lead, name_of(before->verdict),
                                       name_of(after->verdict), after->reason.empty() ? "" : ", as " + after->reason)});
    }
    const auto add_share = [&](std::string metric, std::string_view words, double from, double to) {
        constexpr int places = 4;
        if (percent_text(from) == percent_text(to)) return;
        effects.push_back(
            {std::move(metric), trap.id, rounded(from, places), rounded(to, places),
             fmt::format("{}: {} went from {} to {}", lead, words, percent_text(from), percent_text(to))});
    };
    add_share("reach_share", "the share of its boulders that reach", before->reach.share, after->reach.share);
    add_share("column_loss", "the column's loss", before->loss.mean, after->loss.mean);
}

// The game numbers hill caches in order, so a new hill renames every cache after it. They are paired by place first.
void add_traps(const std::vector<TrapAssessment>& before, const std::vector<TrapAssessment>& after,
               std::vector<Effect>& effects) {
    constexpr double same_cache_m = 2;
    std::vector<const TrapAssessment*> unpaired;
    for (const TrapAssessment& old_trap : before) unpaired.push_back(&old_trap);
    std::vector<const TrapAssessment*> partners(after.size(), nullptr);
    const auto pair_where = [&](const auto& is_same) {
        for (std::size_t index = 0; index < after.size(); ++index) {
            if (partners[index] != nullptr) continue;
            const auto found = std::ranges::find_if(
                unpaired, [&](const TrapAssessment* it) { return is_same(it->trap, after[index].trap); });
            if (found == unpaired.end()) continue;
            partners[index] = *found;
            unpaired.erase(found);
        }
    };
    pair_where([](const Trap& a, const Trap& b) {
        return a.hill_cache && b.hill_cache && distance(a.release, b.release) < same_cache_m;
    });
    pair_where([](const Trap& a, const Trap& b) { return a.id == b.id; });
    pair_where([](const Trap& a, const Trap& b) { return a.release == b.release && a.target == b.target; });
    for (std::size_t index = 0; index < after.size(); ++index) add_trap(partners[index], &after[index], effects);
    for (const TrapAssessment* gone : unpaired) add_trap(gone, nullptr, effects);
}

}  // namespace

std::vector<Effect> effects_between(const Dungeon& old_map, const Dungeon& new_map) {
    std::vector<Effect> effects;
    add_stats(stats_json(old_map), stats_json(new_map), effects);
    return effects;
}

std::vector<Effect> effects_between(const Battlefield& old_map, const Battlefield& new_map) {
    std::vector<Effect> effects;
    add_traps(assess_all(old_map), assess_all(new_map), effects);
    add_stats(stats_json(old_map), stats_json(new_map), effects);
    return effects;
}

}  // namespace deadfall
