// What leads from one place to another on a dungeon's plan, and what bars the way.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libgen/core/steps.hpp"
#include "libgen/draw/dungeon/floor_plots.hpp"
#include "libgen/draw/dungeon/symbols.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/stairs.hpp"

namespace deadfall::draw {
namespace {

Pixel pixel_step(Cell step) { return {static_cast<double>(step.x), static_cast<double>(step.z)}; }

// Treads across a strip from `foot` to `top`, which narrows as it rises, and an arrowhead at the end that leads away.
void paint_flight(Canvas& canvas, Pixel foot, Pixel top, double half_width_px, bool going_up) {
    const Pixel along = unit(top - foot);
    const Pixel side = sideways(along) * half_width_px;
    canvas.fill(Line{foot - side, top - side, top + side, foot + side},
                going_up ? stairs_colour : mixed(stairs_colour, ink, 0.3));
    const int treads = std::max(2, static_cast<int>(span_of(top - foot) / std::max(half_width_px * 0.7, 3.5)));
    for (int tread = 1; tread < treads; ++tread) {
        const Pixel middle = foot + (top - foot) * (static_cast<double>(tread) / treads);
        canvas.stroke(Line{middle - side * 0.85, middle + side * 0.85}, {ink.faded(0.55), 1});
    }
    const Pixel heading = going_up ? along : along * -1;
    const Pixel tip = going_up ? top : foot;
    canvas.fill_and_stroke(placed({{0, 0}, {-1.3, 0.85}, {-1.3, -0.85}}, tip, half_width_px, heading), white, {ink, 1});
}

}  // namespace

void FloorPlots::draw_stairs() {
    for (const Stairs& stairs : dungeon_.stairs) {
        if (!dungeon_.contains(stairs.from) || !dungeon_.contains(stairs.to) || rising_side(stairs) == no_side)
            continue;
        const Pixel half_step = pixel_step(four_steps[rising_side(stairs)]) * (square_px_ / 2);
        const Pixel foot = pixel_of(stairs.from) + half_step;
        const Pixel top = pixel_of(stairs.to) - half_step;
        if (span_of(top - foot) < square_px_ / 2) continue;
        for (const bool going_up : {true, false}) {
            const int floor = going_up ? stairs.from.floor : stairs.to.floor;
            Plot& plot = plot_of(floor);
            paint_flight(plot.canvas, foot, top, square_px_ * 0.42, going_up);
            plot.labels.keep_clear(Line{foot, top}, square_px_);
            legend_.explain(going_up ? "Stairs up" : "Stairs down",
                            on_patch(rock_colour, [going_up](Canvas& canvas, Pixel at) {
                                const Pixel half{going_up ? 13.0 : -13.0, 0};
                                paint_flight(canvas, at - half, at + half, 6, going_up);
                            }));
            name_on_rock(floor, stairs.id, (foot + top) * 0.5, stairs_colour);
        }
    }
}

void FloorPlots::draw_drops() {
    for (const Drop& drop : dungeon_.drops) {
        mark(drop.at, 1.05, "Drop to the floor below", drop_symbol());
        mark(below(drop.at), 0.95, "Where a drop lands", landing_symbol());
    }
}

void FloorPlots::draw_doors() {
    std::map<Square, const SpecialDoor*> special;
    for (const SpecialDoor& door : dungeon_.doors) special.emplace(door.at, &door);
    for_each_open_square([&](Square at, Tile tile) {
        if (tile != Tile::Door) return;
        const auto found = special.find(at);
        if (found != special.end() && found->second->kind == DoorKind::Secret) {
            plot_of(at.floor).canvas.fill(box_round(pixel_of(at), square_px_ / 2, square_px_ / 2), rock_colour);
            return mark(at, 1, "Secret door", secret_door_symbol());
        }
        const bool across_x = !is_open(dungeon_.tile(at + Cell{1, 0})) && !is_open(dungeon_.tile(at + Cell{-1, 0}));
        plot_of(at.floor).mark(level(dungeon_.centre_m(at)), square_px_ / 2, "Door", door_symbol(across_x));
    });
}

// Each stands on the side that its door is entered from, so that a lock on the same door shows too.
void FloorPlots::draw_door_arrows() {
    for (const SpecialDoor& door : dungeon_.doors) {
        const std::size_t side = side_towards(door.from, door.at);
        if (door.kind == DoorKind::Secret || side == no_side || !dungeon_.contains(door.at)) continue;
        const bool shortcut = door.kind == DoorKind::Shortcut;
        const Cell step = four_steps[side];
        const Vec2 back_m = offset_of(step) * (dungeon_.square_m * 0.6);
        plot_of(door.at.floor)
            .mark(level(dungeon_.centre_m(door.at)) - back_m, mark_px_,
                  shortcut ? "Shortcut: opens from this side" : "One-way door",
                  way_in_symbol(pixel_step(step), shortcut));
    }
}

void FloorPlots::draw_lifts() {
    for_each_open_square([&](Square at, Tile tile) {
        if (tile != Tile::Lift) return;
        bool up = false;
        bool down = false;
        for (int floor = 0; floor < dungeon_.floor_count(); ++floor) {
            if (floor != at.floor && dungeon_.tile({at.x, floor, at.z}) == Tile::Lift)
                (floor > at.floor ? up : down) = true;
        }
        // One that leads nowhere else still has to look like a lift, and one under the start shows round it.
        mark(at, at == dungeon_.start ? 1.35 : 1.05, "Lift", lift_symbol(up || !down, down || !up));
    });
}

void FloorPlots::draw_locks() {
    const std::map<std::string, Colour> colours = key_colours(dungeon_);
    const auto tag = [&](const std::string& id, std::string text) {
        return Label{.text = std::move(text), .plate = colours.at(id), .rank = KeyRank};
    };
    for (const Key& key : dungeon_.keys) {
        mark(key.at, 1.25, key.used_up ? "Key that opens one lock" : "Key", key_symbol(colours.at(key.id), key.used_up),
             tag(key.id, key.id));
    }
    for (const Lever& lever : dungeon_.levers) {
        mark(lever.at, 1.2, "Lever", lever_symbol(colours.at(lever.id)), tag(lever.id, lever.id));
    }
    for (const Lock& lock : dungeon_.locks) {
        if (lock.has_lever()) {
            mark(lock.door, 1.1, "Door worked by a lever", portcullis_symbol(colours.at(lock.lever)),
                 tag(lock.lever, fmt::format("needs {} {}", lock.lever, name_of(lock.open_when))));
        } else {
            mark(lock.door, 1.2, "Locked door", lock_symbol(colours.at(lock.key)), tag(lock.key, "needs " + lock.key));
        }
    }
}

}  // namespace deadfall::draw
