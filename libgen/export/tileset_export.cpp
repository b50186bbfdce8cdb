// The picture of the tileset that a dungeon's Tiled map uses. It has the colours and symbols of the overview.
#include "libgen/draw/canvas.hpp"
#include "libgen/draw/dungeon/symbols.hpp"
#include "libgen/dungeon/tiled/tileset.hpp"
#include "libgen/export/map_export.hpp"

namespace deadfall {
namespace {

using tiled::OwnTile;

constexpr double tile_radius_px = tiled::own_tile_px / 2.0;

Pixel step_towards(int side) {
    const Cell step = four_steps.at(static_cast<std::size_t>(side));
    return {static_cast<double>(step.x), static_cast<double>(step.z)};
}

draw::Symbol plain_tile(draw::Colour colour, draw::Colour edge, double edge_px) {
    return [=](draw::Canvas& canvas, Pixel at, double radius) {
        canvas.fill(draw::box_round(at, radius, radius), edge);
        canvas.fill(draw::box_round(at, radius - edge_px, radius - edge_px), colour);
    };
}

draw::Symbol ground_tile(draw::Colour colour) { return plain_tile(colour, mixed(colour, draw::ink, 0.06), 1); }

draw::Symbol furniture_tile(draw::Colour colour) { return plain_tile(colour, mixed(colour, draw::ink, 0.45), 4); }

draw::Symbol stairs_tile(Pixel onward, draw::Colour colour) {
    return [onward, colour](draw::Canvas& canvas, Pixel at, double radius) {
        using namespace draw;
        canvas.fill(placed({{-1, -0.8}, {1, -0.8}, {1, 0.8}, {-1, 0.8}}, at, radius, onward), colour);
        for (const double tread : {-0.75, -0.5, -0.25, 0.0, 0.25, 0.5, 0.75}) {
            canvas.stroke(placed({{tread, -0.78}, {tread, 0.78}}, at, radius, onward), {mixed(colour, ink, 0.4), 1});
        }
        canvas.fill_and_stroke(placed({{0.85, 0}, {0.3, 0.5}, {0.3, -0.5}}, at, radius, onward), white, {ink, 1});
    };
}

void draw_name_tag(draw::Canvas& canvas, Pixel at, double radius) {
    canvas.fill(draw::rounded_box(draw::box_round(at, radius, radius / 2), radius / 4), draw::soft_ink);
    canvas.text(at, "name", {{11}, draw::white, draw::Align::centre});
}

void draw_tile(draw::Canvas& canvas, int id, Pixel at) {
    using namespace draw;
    const auto put = [&](OwnTile tile, const Symbol& symbol, double share = 0.7, int side = 0) {
        if (id + 1 == tiled::gid_of(tile) + side) symbol(canvas, at, tile_radius_px * share);
    };
    const Colour lever_colour = rgb(0x54a8ff);
    put(OwnTile::Rock, ground_tile(rock_colour), 1);
    put(OwnTile::Room, ground_tile(room_colour), 1);
    for (const OwnTile tile : {OwnTile::Corridor, OwnTile::DoorAcrossX, OwnTile::DoorAcrossZ}) {
        put(tile, ground_tile(corridor_colour), 1);
    }
    put(OwnTile::DoorAcrossX, door_symbol(false), 1);
    put(OwnTile::DoorAcrossZ, door_symbol(true), 1);
    put(OwnTile::Lift, ground_tile(room_colour), 1);
    put(OwnTile::Lift, lift_symbol(true, true), 0.85);
    put(OwnTile::Furniture, furniture_tile(furniture_colour), 1);
    put(OwnTile::Chest, furniture_tile(chest_colour), 1);
    put(OwnTile::Start, start_symbol());
    put(OwnTile::Goal, goal_symbol());
    put(OwnTile::Key, key_symbol(goal_colour));
    put(OwnTile::Lock, lock_symbol(goal_colour));
    put(OwnTile::Lever, lever_symbol(lever_colour));
    put(OwnTile::LeverLock, portcullis_symbol(lever_colour));
    put(OwnTile::Pack, pack_symbol(), 0.6);
    put(OwnTile::Drop, drop_symbol(), 1);
    put(OwnTile::SecretDoor, plain_tile(rock_colour, secret_colour, 1), 1);
    put(OwnTile::SecretDoor, secret_door_symbol());
    put(OwnTile::Vent, vent_symbol(false));
    put(OwnTile::Shaft, shaft_symbol(true, true), 0.55);
    put(OwnTile::RoomName, draw_name_tag, 0.85);
    for (int side = 0; side < static_cast<int>(four_steps.size()); ++side) {
        put(OwnTile::OneWay, way_in_symbol(step_towards(side) * -1, false), 0.8, side);
        put(OwnTile::Shortcut, way_in_symbol(step_towards(side) * -1, true), 0.8, side);
        put(OwnTile::Stairs, stairs_tile(step_towards(side), stairs_colour), 1, side);
        put(OwnTile::StairsFromAbove, stairs_tile(step_towards(side) * -1, mixed(stairs_colour, ink, 0.35)), 1, side);
    }
}

}  // namespace

void export_tileset_picture(MapExport& /*job*/, const std::string& /*path*/, const ByteSink& sink) {
    constexpr int columns = tiled::own_tile_columns;
    draw::Canvas canvas(columns * tiled::own_tile_px, tiled::own_tile_count / columns * tiled::own_tile_px,
                        draw::rgb(tiled::own_clear_colour));
    for (int id = 0; id < tiled::own_tile_count; ++id) {
        const int row = id / columns;
        const Pixel middle = Pixel{id % columns + 0.5, row + 0.5} * tiled::own_tile_px;
        canvas.clip_to(draw::box_round(middle, tile_radius_px, tile_radius_px));
        draw_tile(canvas, id, middle);
    }
    sink(png_of(std::move(canvas).finished()));
}

}  // namespace deadfall
