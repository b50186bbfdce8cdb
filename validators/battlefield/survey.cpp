#include "validators/battlefield/survey.hpp"

#include "libgen/core/text.hpp"

namespace deadfall {

std::string MapSurvey::about(Vec2 point) const {
    const GridFrame frame = ground.frame();
    return where(frame.contains(point) ? frame.centre_of(frame.nearest_cell(point)) : point);
}

std::string MapSurvey::obstacle_at(Vec2 point) const {
    return navigation().of().barrier_at(point).value_or(Barrier{.what = "blocked ground"}).what;
}

const Match& MapSurvey::match() const { return skirmish ? *skirmish : skirmish.emplace(battlefield); }

bool MapSurvey::is_skirmish() const {
    return !in_missions && map.source.is_object() && !map.source["skirmish_hidden"].boolean();
}

const Match& MissionSurvey::match() const {
    return played ? *played : played.emplace(*battlefield, mission, maps_navigation);
}

void name_ground(Diagnostic& finding, const Ground& ground) {
    finding.message += " (ground: " + printable(ground.source) + ")";
}

Rule for_maps(Rule rule, RuleCheck<MapSurvey> check) {
    rule.check = check;
    return rule;
}

Rule for_missions(Rule rule, RuleCheck<MissionSurvey> check) {
    rule.check = check;
    return rule;
}

}  // namespace deadfall
