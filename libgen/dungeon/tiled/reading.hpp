#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "libgen/core/limits.hpp"
#include "libgen/io/json.hpp"

// What the parts of the Tiled reader share. They all read the tree of a .tmj, into which a .tmx is turned first.
namespace deadfall::tiled {

// Twice the squares of the largest dungeon, summed over all layers and chunks.
inline constexpr std::size_t most_tiles =
    std::size_t{2} * limits::dungeon_floors * limits::dungeon_side_squares * limits::dungeon_side_squares;
inline constexpr std::size_t most_objects = 200'000;
inline constexpr std::size_t most_duct_squares = 500'000;
inline constexpr std::size_t most_faults = 100;
// In tiles from the origin. It keeps every sum of coordinates within an int.
inline constexpr int farthest_tile = 1'000'000;

// Thrown at what cannot be read, and caught wherever reading can go on.
struct Fault {
    RuleId rule;
    Span span;
    std::string message;
    std::string help;
    Severity severity = Severity::Error;
};

// For what Tiled itself would never save.
[[nodiscard]] Fault damaged(Span span, std::string message);
[[nodiscard]] Fault too_large(Span span, std::string message);
// `fault`, with its message led by the layer or object that it is in.
[[nodiscard]] Fault within(std::string_view place, Fault fault);
// Keeps the first `most_faults`.
void add_fault(Diagnostics& out, Fault fault);

// Both give `fallback` if there is no such key, and throw if it holds anything else.
[[nodiscard]] double number_in(const Json& element, std::string_view key, double fallback = 0);
[[nodiscard]] std::int64_t integer_in(const Json& element, std::string_view key, std::int64_t least, std::int64_t most,
                                      std::int64_t fallback = 0);

// In lower case. Tiled 1.9 saves it as `class`, and the versions before and after as `type`.
[[nodiscard]] std::string class_of(const Json& tile_or_object);

// `value`, with it and all within it placed at `span`.
[[nodiscard]] Json placed_at(const Json& value, Span span);

}  // namespace deadfall::tiled
