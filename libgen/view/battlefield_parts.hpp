#pragma once

#include <span>
#include <string>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/trial/mission_cast.hpp"
#include "libgen/view/things.hpp"

// The parts of a battlefield's page. Each comes from the file of the same subject.
namespace deadfall {

struct RockfallScenario;

[[nodiscard]] std::string trap_replay(std::size_t index);
// At height 0 over a hole.
[[nodiscard]] Vec3 on_surface(const Ground& ground, Vec2 point);
// The line with enough further points to follow the ground.
[[nodiscard]] Json draped_json(const Ground& ground, std::span<const Vec2> line);

void add_battlefield_things(const Battlefield& battlefield, ClickableList& list);
// Where its troops set out from, and where it sends the player.
void add_mission_things(const Battlefield& battlefield, const MissionCast& cast, ClickableList& list);

[[nodiscard]] Json record_scenario(const Playfield& field, const RockfallScenario& scenario,
                                   std::vector<std::string> summary = {});
// The first run of the trial that gives its verdict. `mission` may be null.
[[nodiscard]] Json record_trial(const Playfield& field, const MapFrame& frame, const Trap& trap,
                                const MissionCast* mission);

}  // namespace deadfall
