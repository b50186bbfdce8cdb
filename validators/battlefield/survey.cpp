#include "validators/battlefield/survey.hpp"

#include "libgen/core/text.hpp"

namespace deadfall {

std::string MapSurvey::about(Vec2 point) const {
    const GridFrame frame = ground.frame();
    return where(frame.contains(point) ? frame.centre_of(frame.nearest_cell(point)) : point);
}

std::string_view MapSurvey::obstacle_at(Vec2 point) const {
    if (is_hole(ground.field.height_at(point))) return "a hole in the heightmap";
    if (ground.has_at(point, cell_flag::water)) return "water";
    if (ground.has_at(point, cell_flag::mountain)) return "a mountain";
    if (ground.has_at(point, cell_flag::hill)) return "a hill's flank";
    return ground.origin == GroundOrigin::Model || !map.rivers.empty() ? "a river's bank" : "ground too steep to walk";
}

void name_ground(Diagnostic& finding, const Ground& ground) {
    finding.message += " (ground: " + printable(ground.source) + ")";
}

Rule for_missions(Rule rule, RuleCheck<MissionSurvey> check) {
    rule.check = check;
    return rule;
}

}  // namespace deadfall
