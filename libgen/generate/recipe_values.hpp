#pragma once

#include <string_view>

#include "libgen/io/json.hpp"
#include "libgen/io/shape.hpp"

// How the values of a recipe are combined and typed in, guided by its table.
namespace deadfall {

// Objects and tables merge key by key; any other value of `over` replaces that of `under`.
[[nodiscard]] Json overlaid(Json under, const Json& over, const Shape& shape);

// The one spelling of a sound value: defaults filled in, fields in the table's order, a table's entries in name
// order and numbers as we write them. Recipes that mean the same are then recorded as the same bytes.
[[nodiscard]] Json canonical(const Json& value, const Shape& shape);

// What a person means by `text` for a value of this shape. Text that fits no reading comes back as text.
[[nodiscard]] Json typed_value(std::string_view text, const Shape& shape);

}  // namespace deadfall
