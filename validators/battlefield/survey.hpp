#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <typeindex>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/battlefield/match.hpp"
#include "validators/battlefield/reading.hpp"
#include "validators/rule.hpp"

// What the rules of maps and missions work from. A survey belongs to one thread.
namespace deadfall {

// Measurements that several rules share. Each is a type that is constructed from the survey. It is made when a rule
// first asks for it, so one that only rules that are off would need is never made.
class Measurements {
public:
    template <typename Measurement, typename Survey>
    const Measurement& of(const Survey& survey) {
        std::shared_ptr<const void>& made = made_[typeid(Measurement)];
        if (!made) made = std::make_shared<const Measurement>(survey);
        return *static_cast<const Measurement*>(made.get());
    }

private:
    std::map<std::type_index, std::shared_ptr<const void>> made_;
};

struct MapSurvey {
    // Only the rules that need the ground may read more of it than `map`.
    const Battlefield& battlefield;
    // Whether missions were found for the map. If so, they say who owns what, and it need not be a skirmish.
    bool in_missions = false;
    // For the rules that need the ground, it also holds the entries that lie off the map.
    Misread misread;
    // The fault of reading that makes the game use another grid or coordinate system than the file seems to give.
    const Diagnostic* frame_slip = nullptr;
    const BattlefieldMap& map = battlefield.map;
    const Ground& ground = battlefield.ground;
    mutable Measurements measurements;
    mutable std::optional<Match> skirmish;

    // Both are made on first use, and throw GroundLimitError for a map that is past the limits of a Match.
    [[nodiscard]] const Match& match() const;
    [[nodiscard]] const Navigation& navigation() const { return match().navigation; }
    // Whether the game's skirmish menu would list the map.
    [[nodiscard]] bool is_skirmish() const;

    template <typename Measurement>
    [[nodiscard]] const Measurement& measured() const {
        return measurements.of<Measurement>(*this);
    }

    [[nodiscard]] std::string where(Vec2 point) const { return map.frame.text_of(point); }
    // For a point that was worked out from the ground, which is good to a cell at best.
    [[nodiscard]] std::string about(Vec2 point) const;
    // What blocks troops there: "a mountain", "a river", "a hill's flank"
    [[nodiscard]] std::string obstacle_at(Vec2 point) const;
};

struct MissionSurvey {
    const Mission& mission;
    // Null for the rules that need no map, if the mission's map is missing. Only the rules that need the ground may
    // read more of it than `map`.
    const Battlefield* battlefield = nullptr;
    std::string map_name;  // as a message has it
    // The traps that any mission of the map fires.
    const std::set<std::string, std::less<>>* fired_by_any = nullptr;
    const Navigation* maps_navigation = nullptr;  // where the map's own check has made it
    Misread misread;
    mutable Measurements measurements;
    mutable std::optional<Match> played;

    // As those of a MapSurvey.
    [[nodiscard]] const Match& match() const;
    [[nodiscard]] const Navigation& navigation() const { return match().navigation; }

    [[nodiscard]] const BattlefieldMap& map() const { return battlefield->map; }
    [[nodiscard]] std::string where(Vec2 point) const { return map().frame.text_of(point); }

    template <typename Measurement>
    [[nodiscard]] const Measurement& measured() const {
        return measurements.of<Measurement>(*this);
    }
};

// A rule that stands elsewhere, with a further check that it makes of a map or of a mission.
[[nodiscard]] Rule for_maps(Rule rule, RuleCheck<MapSurvey> check);
[[nodiscard]] Rule for_missions(Rule rule, RuleCheck<MissionSurvey> check);

// Adds the name of the ground that a finding rests on.
void name_ground(Diagnostic& finding, const Ground& ground);

}  // namespace deadfall
