#include "validators/tiled_rules.hpp"

#include "libgen/dungeon/rule_ids.hpp"

namespace deadfall {
namespace {

constexpr ExampleSetting a_tiled_map{
    .file = "level.tmj",
    .text = R"({"type": "map", "orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "name": "stone", "tiles": [
            {"id": 0, "type": "room"}, {"id": 1, "type": "start"}, {"id": 2, "type": "goal"}]}],
        "layers": [{"type": "tilelayer", "name": "ground", "width": 3, "height": 1, "data": [2, 1, 3]}]})"};

constexpr Rule tiled_map{
    .id = rule_id::tiled_map,
    .summary =
        "A Tiled map is not orthogonal, has damaged layers or misnumbered floors, or lacks a file that it names.",
    .why = "There is no telling where its rooms and walls are.",
    .bad = R"({"orientation": "isometric"})",
    .mended = R"({"orientation": "orthogonal"})",
    .setting = a_tiled_map};

constexpr Rule tiled_class{.id = rule_id::tiled_class,
                           .summary = "A tile that a Tiled map uses has no class that says what kind of square it is.",
                           .why = "A wall that was taken for decoration would let the proof walk through it.",
                           .bad = R"({"tilesets": [{"firstgid": 1, "name": "stone", "tiles": [
  {"id": 1, "type": "start"}, {"id": 2, "type": "goal"}]}]})",
                           .mended = R"({"tilesets": [{"firstgid": 1, "name": "stone", "tiles": [
  {"id": 0, "type": "room"}, {"id": 1, "type": "start"}, {"id": 2, "type": "goal"}]}]})",
                           .setting = a_tiled_map};

constexpr Rule tiled_object{
    .id = rule_id::tiled_object,
    .summary = "A Tiled map has two starts or goals, or an object that lacks a name or is not square to the grid.",
    .why = "The object would be missing from the dungeon, or stand where nobody put it.",
    .bad = R"({"layers": [{"type": "tilelayer", "name": "ground", "width": 3, "height": 1, "data": [2, 2, 3]}]})",
    .mended = R"({"layers": [{"type": "tilelayer", "name": "ground", "width": 3, "height": 1, "data": [2, 1, 3]}]})",
    .setting = a_tiled_map};

constexpr Rule tiled_unread_object{
    .id = rule_id::tiled_unread_object,
    .severity = Severity::Warning,
    .summary = "An object in a Tiled map has no class, or one that deadfall does not know.",
    .why = "It is left out of every proof. If it is a lock with a slip in its class, the map passes without it.",
    .bad = R"({"layers": [{"type": "tilelayer", "name": "ground", "width": 3, "height": 1, "data": [2, 1, 3]},
  {"type": "objectgroup", "name": "things", "objects": [{"id": 1, "type": "torch", "x": 24, "y": 8}]}]})",
    .mended = R"({"layers": [{"type": "tilelayer", "name": "ground", "width": 3, "height": 1, "data": [2, 1, 3]},
  {"type": "objectgroup", "name": "decor", "objects": [{"id": 1, "type": "torch", "x": 24, "y": 8}]}]})",
    .setting = a_tiled_map};

}  // namespace

std::vector<const Rule*> tiled_rules() { return {&tiled_map, &tiled_class, &tiled_object, &tiled_unread_object}; }

}  // namespace deadfall
