#pragma once

#include <string>

#include "libgen/dungeon/plan.hpp"
#include "libgen/view/things.hpp"

// The parts of a dungeon's page. Each comes from the file of the same subject.
namespace deadfall {

struct VentScenario;

// The names by which the page knows what moves.
[[nodiscard]] std::string door_prop(Square door);
[[nodiscard]] std::string key_prop(std::size_t index);
[[nodiscard]] std::string lever_prop(std::size_t index);
[[nodiscard]] std::string grate_prop(const Duct& duct);
[[nodiscard]] std::string lift_prop(Cell column);
[[nodiscard]] std::string ambush_replay(DuctId duct);

// From the floor of a square up to `height_m`.
[[nodiscard]] Json square_box(const Dungeon& dungeon, Square square, double height_m);
// One for each run of its squares along x.
[[nodiscard]] Json room_boxes(const Dungeon& dungeon, const Rooms& rooms, RoomId room, double height_m);
// The crawl between two neighbouring squares of a duct's path. It reaches `overhang_m` into an open square.
[[nodiscard]] Json crawl_box(const Dungeon& dungeon, Square from, Square to, double overhang_m);

void add_dungeon_things(const Dungeon& dungeon, const Plan& plan, ClickableList& list);

// Throws Error if the party has no room to stand at the start.
[[nodiscard]] Json walking_json(const Dungeon& dungeon, const Plan& plan);
// Adds `mechanisms` and `holdings` to it.
void add_mechanisms(const Dungeon& dungeon, Json& walking);

[[nodiscard]] Json record_scenario(const Dungeon& dungeon, const VentScenario& scenario);
// The party walks there from the start, and waits a little. Playing opens shortly before the ambush of `awaited`.
[[nodiscard]] Json record_walk(const Dungeon& dungeon, Square to, DuctId awaited = {});
// From the moment that it springs until the last member has landed, with no party. Null if it cannot spring.
// `vent` is the place of `planned` in the plan.
[[nodiscard]] Json record_drop(const Dungeon& dungeon, const PlannedVent& planned, std::size_t vent);

}  // namespace deadfall
