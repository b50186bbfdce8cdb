#pragma once

#include <string>
#include <vector>

#include "libgen/generate/dungeon/flow/flow.hpp"
#include "libgen/io/shape.hpp"

namespace deadfall {

// A sketch's time grows with the square of the rooms, and a hub's walls with its links.
inline constexpr std::size_t most_flow_rooms = 256;
inline constexpr std::size_t most_flow_links = 512;
inline constexpr int most_links_of_a_room = 32;

// A pattern is a flow that may have no goal, and whose floors are counted from its start's.
enum class FlowUse : std::uint8_t { Whole, Pattern };

// `rooms`, `links` and `used_up`.
[[nodiscard]] std::vector<Field> flow_fields(FlowUse use);

// `given` has been through check_shape(). Throws Error, led by `place`, for a flow that does not hold together: an
// unknown or repeated name, a lock with no key, a room that no link leads to. It adds the lift's links, and gives every
// room a floor, of `floors` in all unless that is 0.
[[nodiscard]] Flow read_flow(const Json& given, FlowUse use, int floors, const std::string& place);

}  // namespace deadfall
