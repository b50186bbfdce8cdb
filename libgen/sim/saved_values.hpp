#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "libgen/core/geometry.hpp"
#include "libgen/io/json.hpp"

// How both simulators write values in a snapshot, and read them back once its shape has been checked.
namespace deadfall::saved_value {

// In full, unlike json_point(), since a resumed run must not differ by a rounding.
inline Json exact(Vec2 point) { return Json::list({point.x, point.z}); }
inline Json exact(Vec3 point) { return Json::list({point.x, point.y, point.z}); }

inline Vec2 vec2_of(const Json& list) { return {list.at(0).number(), list.at(1).number()}; }
inline Vec3 vec3_of(const Json& list) { return {list.at(0).number(), list.at(1).number(), list.at(2).number()}; }

// `names` has the name of each of the enum's values, in order.
template <typename Enum>
Enum named(std::span<const std::string_view> names, const Json& name) {
    return static_cast<Enum>(std::find(names.begin(), names.end(), name.text()) - names.begin());
}

}  // namespace deadfall::saved_value
