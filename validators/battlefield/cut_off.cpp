// Bases, neutral barracks, zones and resources that nobody can get to.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libgen/core/text.hpp"
#include "validators/battlefield/barracks.hpp"
#include "validators/battlefield/clusters.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/objective_proofs.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

void check_bases(const MapSurvey& survey, Reporter out) {
    const Reachability& anyone = survey.navigation().of();
    const std::vector<BarracksYard>& bases = survey.measured<Barracks>().bases;
    std::map<AreaId, std::vector<const BarracksYard*>> bases_in;
    for (const BarracksYard& base : bases) bases_in[base.area].push_back(&base);
    // The area with most bases, or else the larger, is the one that the others are cut off from.
    const auto weight = [&](const BarracksYard& base) {
        return base.area.valid() ? std::pair(bases_in.at(base.area).size(), anyone.cells_in(base.area))
                                 : std::pair<std::size_t, std::size_t>();
    };
    const auto main = std::max_element(bases.begin(), bases.end(),
                                       [&](const auto& one, const auto& other) { return weight(one) < weight(other); });
    BarrierNamer namer(survey.match());
    for (const auto& [area, here] : bases_in) {
        if (area == main->area) continue;
        const Structure& cut_off = *here.front()->structure;
        const std::string barrier = namer.between({}, here.front()->yard, main->yard);
        out.add(cut_off.pointer,
                fmt::format("no route joins player {}'s barracks at {} to player {}'s at {}: {} bars all troops",
                            cut_off.player_id, survey.where(cut_off.at), main->structure->player_id,
                            survey.where(main->structure->at), barrier),
                std::string(namer.remedy()));
    }
}

constexpr Rule bases_not_connected{
    .id = RuleId("bases-not-connected"),
    .summary = "No route joins one player's barracks to the others.",
    .why = "The armies can never meet, so nobody can win. The game does not check.",
    .bad = R"({"structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1},
                {"type": "barracks", "x": 54, "z": 32, "player_id": 2}]})",
    .mended = R"({"structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1},
                {"type": "barracks", "x": 54, "z": 32, "player_id": 2}],
 "bridges": [{"start": [26, 32], "end": [38, 32]}]})",
    .setting = example::river,
    .check = check_bases,
};

// What a base's troops should be able to get to, and cannot.
struct CutOffPrizes {
    // In order of how much each matters.
    enum class Kind : std::uint8_t { Barracks, Zone, Resource };
    struct Prize {
        Kind kind = Kind::Barracks;
        std::string pointer;
        std::string what;
        Destination place;
        Severity severity = Severity::Warning;
    };
    // One barrier cuts off all that lies in an area, so the first prize there stands for the rest.
    std::map<AreaId, std::vector<Prize>> by_area;
    std::optional<Destination> start;

    explicit CutOffPrizes(const MapSurvey& survey) {
        const std::vector<BarracksYard>& bases = survey.measured<Barracks>().bases;
        const Reachability& anyone = survey.navigation().of();
        std::set<AreaId> settled;
        for (const BarracksYard& base : bases) settled.insert(base.area);
        if (!bases.empty()) start = bases.front().yard;
        for (const PlacedTroops& force : survey.match().forces) {
            if (!start && force.start) start = Destination{*force.start};
        }
        for (Prize& prize : start ? prizes_of(survey) : std::vector<Prize>()) {
            const std::vector<AreaId> areas = anyone.areas_at(prize.place);
            // With no open ground at all, the fault is where it stands.
            if (areas.empty() || survey.misread.contains(prize.pointer)) continue;
            const bool is_reached = bases.empty() ? survey.navigation().troops_can_reach(prize.place)
                                                  : std::any_of(areas.begin(), areas.end(),
                                                                [&](AreaId area) { return settled.contains(area); });
            if (!is_reached) by_area[anyone.largest_area_at(prize.place)].push_back(std::move(prize));
        }
    }

    static std::vector<Prize> prizes_of(const MapSurvey& survey) {
        std::vector<Prize> prizes;
        for (const BarracksYard& site : survey.measured<Barracks>().neutral) {
            prizes.push_back({Kind::Barracks, site.structure->pointer, "this neutral barracks", site.yard});
        }
        // A zone that decides a skirmish is `victory-impossible`.
        std::set<std::string_view> objectives;
        for (const MatchCondition& condition : survey.match().objectives.victory) objectives.insert(condition.zone_id);
        for (const UndeadZone& zone : survey.map.undead_zones) {
            if (survey.is_skirmish() && objectives.contains(zone.id)) continue;
            prizes.push_back(
                {Kind::Zone, zone.pointer, "the undead zone " + ticked(zone.id), {zone.centre, zone.radius_m}});
        }
        for (const Prop& prop : survey.map.props) {
            const PropType* type = survey.map.game->prop(prop.type);
            if (type == nullptr || type->resource.empty()) continue;
            prizes.push_back({Kind::Resource,
                              prop.pointer,
                              "this " + ticked(prop.type),
                              {prop.at, harvest_reach_cells * survey.map.frame.tile_size_m}});
        }
        for (const Forest& forest : survey.map.forests)
            prizes.push_back(
                {Kind::Resource, forest.pointer, "this forest", {forest.centre, forest.radius_m}, Severity::Note});
        return prizes;
    }
};

template <CutOffPrizes::Kind Wanted>
void check_prizes(const MapSurvey& survey, Reporter out) {
    const auto& cut_off = survey.measured<CutOffPrizes>();
    BarrierNamer namer(survey.match());
    for (const auto& [area, prizes] : cut_off.by_area) {
        const CutOffPrizes::Prize& first = prizes.front();
        if (first.kind != Wanted) continue;
        std::vector<std::string> others;
        for (const CutOffPrizes::Prize& other : std::span(prizes).subspan(1)) others.push_back(other.pointer);
        const std::string barrier = namer.between({}, cut_off.start.value_or(first.place), first.place);
        out.add(first.pointer,
                fmt::format("{} keeps every player's {} from {}{}", barrier,
                            Wanted == CutOffPrizes::Kind::Resource ? "builders" : "troops", first.what,
                            likewise_text(others)),
                std::string(namer.remedy()))
            .severity = first.severity;
    }
}

constexpr Rule barracks_cut_off{
    .id = RuleId("barracks-cut-off"),
    .severity = Severity::Warning,
    .summary = "No player's troops can walk to a neutral barracks.",
    .why = "Nobody can capture it.",
    .bad =
        R"({"structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1}, {"type": "barracks", "x": 54, "z": 32}]})",
    .mended =
        R"({"structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1}, {"type": "barracks", "x": 10, "z": 54}]})",
    .setting = example::river,
    .check = check_prizes<CutOffPrizes::Kind::Barracks>,
};

constexpr Rule zone_cut_off{
    .id = RuleId("zone-cut-off"),
    .severity = Severity::Warning,
    .summary = "No player's troops can get to an undead zone.",
    .why = "It never wakes, and its reward is never paid.",
    .bad =
        R"({"structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1}], "undead_zones": [{"x": 54, "z": 32}]})",
    .mended =
        R"({"structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1}], "undead_zones": [{"x": 10, "z": 54}]})",
    .setting = example::river,
    .check = check_prizes<CutOffPrizes::Kind::Zone>,
};

constexpr Rule resource_cut_off{
    .id = RuleId("resource-cut-off"),
    .severity = Severity::Warning,
    .summary = "No player's builders can get to a tree, a boulder, ore or a forest.",
    .why =
        "It can be seen and never harvested. The game's own test of mission maps fails on it. A forest may be scenery, "
        "and is a note.",
    .bad =
        R"({"structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1}], "world_props": [{"type": "iron_ore", "x": 54, "z": 32}]})",
    .mended =
        R"({"structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1}], "world_props": [{"type": "iron_ore", "x": 10, "z": 54}]})",
    .setting = example::river,
    .check = check_prizes<CutOffPrizes::Kind::Resource>,
};

}  // namespace

Rules cut_off_rules() { return {&bases_not_connected, &barracks_cut_off, &zone_cut_off, &resource_cut_off}; }

}  // namespace deadfall
