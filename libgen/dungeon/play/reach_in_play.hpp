#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "libgen/dungeon/play/play_rules.hpp"

namespace deadfall {

// By zone: whether some play gets there from the start by these links. Nothing if there are too many states to tell.
// It may stop short, with only some of the zones, once `is_enough` holds of those.
[[nodiscard]] std::optional<std::vector<bool>> zones_in_reach(
    const PlayRules& rules, const LinkMask& links, const std::function<bool(const std::vector<bool>&)>& is_enough);

// Whether one of the first few thousand states that plays come to passes the test.
[[nodiscard]] bool soon_comes_to(const PlayRules& rules, const std::function<bool(PlayZoneId, const Inventory&)>& test);

}  // namespace deadfall
