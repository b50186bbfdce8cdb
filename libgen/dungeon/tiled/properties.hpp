#pragma once

#include <span>
#include <string>
#include <string_view>

#include "libgen/io/json.hpp"

// Between the fields of a dungeon and Tiled's custom properties. A property holds true or false, a 32-bit whole
// number, a float or text. Text that is a JSON list or object stands for that list or object.
namespace deadfall::tiled {

// On the map, its value is `tiled_format`.
inline constexpr std::string_view marker_property = "deadfall";
// A JSON object of the fields that no property of their own would bring back unchanged from a save in Tiled.
inline constexpr std::string_view spare_property = "deadfall:fields";
// A piece of furniture's `offset_m` and `size_m`, where its box cannot give them: a .tmx keeps only six digits.
inline constexpr std::string_view exact_property = "deadfall:exact";
// The height of a piece of furniture, and the side towards which a flight of stairs rises.
inline constexpr std::string_view height_property = "height_m";
inline constexpr std::string_view rises_property = "rises";

// An element's `properties`, by name. Each stands at the span of its property. Throws Fault.
[[nodiscard]] Json fields_of(const Json& element);
// Adds those of `more` whose keys `fields` lacks.
void add_missing(Json& fields, const Json& more);
// Replaces the spare property with the fields in it.
void unpack_spare_fields(Json& fields);

// Whether Tiled saves the text unchanged as the name of an object or of a property.
[[nodiscard]] bool is_safe_name(std::string_view text);
// Adds to an element's `properties` one that fields_of() gives back as `value`, which must be one that can have its
// own.
void add_property(Json& element, std::string_view name, const Json& value);
// Adds any `fields`. Those with a `taken` name, which the reader would use for something else, go with the spare ones.
void add_fields(Json& element, const Json& fields, std::span<const std::string_view> taken = {});

}  // namespace deadfall::tiled
