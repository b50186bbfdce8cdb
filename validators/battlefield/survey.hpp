#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <typeindex>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/battlefield/mission.hpp"
#include "libgen/trial/footing.hpp"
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
    const Footing& footing;
    const BattlefieldMap& map = battlefield.map;
    const Ground& ground = battlefield.ground;
    mutable Measurements measurements;

    template <typename Measurement>
    [[nodiscard]] const Measurement& measured() const {
        return measurements.of<Measurement>(*this);
    }

    [[nodiscard]] std::string where(Vec2 point) const { return map.frame.text_of(point); }
    // For a point that was worked out from the ground, which is good to a cell at best.
    [[nodiscard]] std::string about(Vec2 point) const;
    // "a mountain", "water", "a hill's flank"
    [[nodiscard]] std::string_view obstacle_at(Vec2 point) const;
};

struct MissionSurvey {
    const Mission& mission;
    // Null for the rules that need no map, if the mission's map is missing. Only the rules that need the ground may
    // read more of it than `map`.
    const Battlefield* battlefield = nullptr;
    std::string map_name;  // as a message has it
    // The traps that any mission of the map fires.
    const std::set<std::string, std::less<>>* fired_by_any = nullptr;
    mutable Measurements measurements;

    [[nodiscard]] const BattlefieldMap& map() const { return battlefield->map; }
    [[nodiscard]] std::string where(Vec2 point) const { return map().frame.text_of(point); }

    template <typename Measurement>
    [[nodiscard]] const Measurement& measured() const {
        return measurements.of<Measurement>(*this);
    }
};

// A rule of maps, with the check that it makes of a mission.
[[nodiscard]] Rule for_missions(Rule rule, RuleCheck<MissionSurvey> check);

// Adds the name of the ground that a finding rests on.
void name_ground(Diagnostic& finding, const Ground& ground);

}  // namespace deadfall
