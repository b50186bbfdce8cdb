#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace deadfall {

// A place in one particular list. The tag keeps a room's index from being used as a duct's.
template <typename Tag>
class Id {
public:
    constexpr Id() = default;  // names nothing
    constexpr explicit Id(std::size_t index) : index_(static_cast<std::int32_t>(index)) {}

    [[nodiscard]] constexpr bool valid() const { return index_ >= 0; }
    [[nodiscard]] constexpr std::size_t index() const { return static_cast<std::size_t>(index_); }
    constexpr auto operator<=>(const Id&) const = default;

private:
    std::int32_t index_ = -1;
};

}  // namespace deadfall
