#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"

namespace deadfall {

// One whole number that describes a battlefield. Every map has the same names in the same order.
struct BattlefieldMetric {
    std::string_view name;
    std::string_view description;
    std::int64_t value = 0;
};

// The names and descriptions, with every value 0.
[[nodiscard]] std::vector<BattlefieldMetric> battlefield_metrics();

// From the map and its ground alone, so a generated map gives the same from its file as it did in a sweep.
[[nodiscard]] std::vector<BattlefieldMetric> measure_battlefield(const Battlefield& battlefield);

}  // namespace deadfall
