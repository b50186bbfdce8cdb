#include "libgen/dungeon/bodies.hpp"

namespace deadfall {
namespace {

const Monster* named(std::span<const Monster> monsters, std::string_view name) {
    for (const Monster& monster : monsters) {
        if (monster.name == name) return &monster;
    }
    return nullptr;
}

}  // namespace

std::span<const Monster> built_in_monsters() {
    static const std::vector<Monster> monsters{
        {.name = "meat_sack", .body = {0.9, 0.9}},
        {.name = "gristle_spitter", .body = {1.3, 2.3}},
        {.name = "marrow_moth", .body = {0.5, 0.4, Moves::Fly}},
        {.name = "slab_crab", .body = {1.8, 0.7}},
        {.name = "bone_picker", .body = {0.7, 1.6}},
        {.name = "tallow_brute", .body = {1.9, 2.7}},
    };
    return monsters;
}

const Monster* find_monster(std::span<const Monster> own, std::string_view name) {
    const Monster* found = named(own, name);
    return found != nullptr ? found : named(built_in_monsters(), name);
}

std::vector<const Monster*> all_monsters(std::span<const Monster> own) {
    std::vector<const Monster*> all;
    for (const Monster& monster : built_in_monsters()) {
        if (named(own, monster.name) == nullptr) all.push_back(&monster);
    }
    for (const Monster& monster : own) all.push_back(&monster);
    return all;
}

}  // namespace deadfall
