#pragma once

#include <map>
#include <string>

#include "libgen/draw/plot.hpp"
#include "libgen/dungeon/dungeon.hpp"

// The colours and symbols of a dungeon's plan.
namespace deadfall::draw {

inline constexpr Colour rock_colour = rgb(0x30363f);
inline constexpr Colour room_colour = rgb(0xf4eedf);
inline constexpr Colour corridor_colour = rgb(0xa9a69d);
inline constexpr Colour door_colour = rgb(0x8a5226);
inline constexpr Colour stairs_colour = rgb(0x9db8e8);
inline constexpr Colour one_way_colour = rgb(0xd1342b);
inline constexpr Colour shortcut_colour = rgb(0x1f9d55);
inline constexpr Colour secret_colour = rgb(0xe58cff);
inline constexpr Colour lift_colour = rgb(0x2f6fd6);
inline constexpr Colour duct_colour = rgb(0x35c9c0);
inline constexpr Colour deep_duct_colour = rgb(0x0d6b66);
inline constexpr Colour furniture_colour = rgb(0xa08f76);
inline constexpr Colour chest_colour = rgb(0xe9a820);
inline constexpr Colour start_colour = rgb(0x15803d);
inline constexpr Colour goal_colour = rgb(0xffc933);
inline constexpr Colour pack_colour = rgb(0x74348c);
inline constexpr Colour cut_off_colour = rgb(0xf3bdb6);
inline constexpr Colour route_colour = rgb(0xf0560f);

// By the id of each key and lever, and of each that a lock needs. A key named for a colour has that colour, and the
// others take turns at the colours that are left.
[[nodiscard]] std::map<std::string, Colour> key_colours(const Dungeon& dungeon);

// A grate, whose bars are red when it hides an ambush.
[[nodiscard]] Symbol vent_symbol(bool ambush);
// Arrows for the ways that something leads from this floor.
[[nodiscard]] Symbol lift_symbol(bool up, bool down);
[[nodiscard]] Symbol shaft_symbol(bool up, bool down);
[[nodiscard]] Symbol start_symbol();
[[nodiscard]] Symbol goal_symbol();
[[nodiscard]] Symbol key_symbol(Colour colour, bool used_up = false);
[[nodiscard]] Symbol lever_symbol(Colour colour);
[[nodiscard]] Symbol portcullis_symbol(Colour colour);
[[nodiscard]] Symbol door_symbol(bool across_x);
[[nodiscard]] Symbol secret_door_symbol();
// An arrow, along a unit step, into a door that opens from one side.
[[nodiscard]] Symbol way_in_symbol(Pixel along, bool shortcut);
[[nodiscard]] Symbol drop_symbol();
[[nodiscard]] Symbol landing_symbol();
[[nodiscard]] Symbol lock_symbol(Colour colour);
[[nodiscard]] Symbol pack_symbol();

}  // namespace deadfall::draw
