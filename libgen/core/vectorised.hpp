#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace deadfall {

// Sets `out[index]` to `value_at(index)` for each index below `count`. Compilers use vector instructions at -O2 only
// for a fixed count into an array that nothing else can reach, and only if `value_at` does not branch.
template <typename Value, typename ValueAt>
void fill_vectorised(Value* out, std::ptrdiff_t count, ValueAt value_at) {
    constexpr std::ptrdiff_t chunk = 16;
    std::ptrdiff_t first = 0;
    for (; first + chunk <= count; first += chunk) {
        std::array<Value, chunk> part{};
        for (std::size_t at = 0; at < part.size(); ++at) part[at] = value_at(first + static_cast<std::ptrdiff_t>(at));
        std::copy(part.begin(), part.end(), out + first);
    }
    for (; first < count; ++first) out[first] = value_at(first);
}

}  // namespace deadfall
