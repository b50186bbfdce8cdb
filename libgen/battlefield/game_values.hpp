#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "libgen/battlefield/map.hpp"
#include "libgen/io/shape.hpp"

// The names and the forms of value that the game's maps and missions share.
namespace deadfall::game {

[[nodiscard]] const Shape& behaviours();
[[nodiscard]] const Shape& resources();
[[nodiscard]] Shape hill_shapes();

// Takes aliases in any letter case, but no spaces round them.
[[nodiscard]] std::optional<HillShape> hill_shape_named(std::string_view name);

// [x, z]
[[nodiscard]] Shape pair_shape();
// {"x", "z"}
[[nodiscard]] Shape xz_shape();
// [x, z], [x, y, z] or {"x", "z"}
[[nodiscard]] Shape point_shape();

// These spare the tables their punctuation.
[[nodiscard]] Field field(std::string_view key, Shape shape, std::string_view description, Json fallback = {});
[[nodiscard]] Field number_field(std::string_view key, std::string_view description, Json fallback = {});
[[nodiscard]] Field integer_field(std::string_view key, std::string_view description, Json fallback = {});
[[nodiscard]] Field text_field(std::string_view key, std::string_view description, Json fallback = {});
[[nodiscard]] Field boolean_field(std::string_view key, std::string_view description, Json fallback = {});
// An entry of one of a file's lists. The game's data adds the keys that its tools leave on entries.
[[nodiscard]] Shape entry(std::vector<Field> fields);
// The same, with `x` and `z`.
[[nodiscard]] Shape placed_entry(std::vector<Field> fields);

// A number as the game reads it, held within limits::map_number. Anything else is 0.
[[nodiscard]] double bounded(const Json& value);
// The `x` and `z` of an object. One that is missing reads as 0.
[[nodiscard]] MapPoint read_xz(const Json& object);
// The first two items of a list that has as many.
[[nodiscard]] std::optional<MapPoint> read_pair(const Json& value);
// Any form of point_shape().
[[nodiscard]] std::optional<MapPoint> read_point(const Json& value);

}  // namespace deadfall::game

namespace deadfall {

// If `word` is a slip for one of `known`, the finding's help becomes "did you mean `x`?", and it gains the fix unless
// the word is as like another. Returns whether it is a slip.
bool suggest(Diagnostic& finding, std::string_view word, std::span<const std::string_view> known,
             Part part = Part::Value);

}  // namespace deadfall
