#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>
#include <vector>

// Marks a hot loop. All that it calls is inlined, so that it can be vectorised whole. Plain x86-64 has narrow vectors
// and cannot multiply 32-bit lanes, so where the loader can choose, GCC also compiles it for AVX2. Both versions give
// the same bits, since neither fuses a multiply with an add.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define DEADFALL_KERNEL [[gnu::flatten, gnu::target_clones("avx2", "default")]]
#elif defined(__GNUC__)
#define DEADFALL_KERNEL [[gnu::flatten]]
#else
#define DEADFALL_KERNEL
#endif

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

// `value_of` each input, several at a time. It is for a costly function with no branch but `?:` between plain values,
// and no call to code in another source file.
template <typename Input, typename ValueOf>
[[nodiscard]] DEADFALL_KERNEL std::vector<std::invoke_result_t<ValueOf, Input>> map_vectorised(
    const std::vector<Input>& inputs, ValueOf value_of) {
    constexpr std::size_t chunk = 8;
    std::vector<std::invoke_result_t<ValueOf, Input>> values((inputs.size() + chunk - 1) / chunk * chunk);
    std::array<Input, chunk> in{};
    std::array<std::invoke_result_t<ValueOf, Input>, chunk> out{};
    for (std::size_t first = 0; first < inputs.size(); first += chunk) {
        for (std::size_t at = 0; at < chunk; ++at) in[at] = inputs[std::min(first + at, inputs.size() - 1)];
        for (std::size_t at = 0; at < chunk; ++at) out[at] = value_of(in[at]);
        std::copy(out.begin(), out.end(), &values[first]);
    }
    values.resize(inputs.size());
    return values;
}

}  // namespace deadfall
