#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/io/json.hpp"

namespace deadfall {

enum class Moves : std::uint8_t { Walk, Fly };

// An upright disc.
struct Body {
    double width_m = 0;
    double height_m = 0;
    Moves moves = Moves::Walk;
};

struct Opening {
    double width_m = 0;
    double height_m = 0;
};

inline constexpr Body party_standing{0.8, 1.8};
inline constexpr Body party_crouched{0.8, 1.1};
inline constexpr Opening crawl{1.5, 1.2};
inline constexpr double vent_hole_m = 1.5;

// An exact fit passes, and sizes that are equal on paper can differ by a rounding once they are added up.
inline constexpr double fit_tolerance_m = 1e-6;

// The first reason why a body cannot take an opening on foot.
enum class Misfit : std::uint8_t { None, TooHigh, TooWide, Flies };

constexpr Misfit misfit(Body body, Opening opening = crawl) {
    if (body.height_m > opening.height_m + fit_tolerance_m) return Misfit::TooHigh;
    if (body.width_m > opening.width_m + fit_tolerance_m) return Misfit::TooWide;
    return body.moves == Moves::Walk ? Misfit::None : Misfit::Flies;
}

// Whether a body may be in an ambush: a walker that passes a crawl.
constexpr bool fits(Body body) { return misfit(body) == Misfit::None; }

struct Monster {
    std::string name;
    Body body;
    std::string mesh;       // as the file gives it, where the sizes are a model's bounds
    std::string mesh_path;  // the same file, as seen from the working folder
    bool measured = true;   // false where the reader could not get its sizes, and has said so
    std::vector<JsonMember> extra;
};

[[nodiscard]] std::span<const Monster> built_in_monsters();
// `own` are a dungeon's or a recipe's monsters, which replace built-in ones of the same name. Null if unknown.
[[nodiscard]] const Monster* find_monster(std::span<const Monster> own, std::string_view name);
// The built-in monsters that `own` leaves in place, and then `own`.
[[nodiscard]] std::vector<const Monster*> all_monsters(std::span<const Monster> own);

}  // namespace deadfall
