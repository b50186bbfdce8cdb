#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace deadfall {

// FNV-1a. Unlike std::hash it is the same on every platform, so it may reach output.
[[nodiscard]] constexpr std::uint64_t stable_hash(std::string_view bytes) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
    return hash;
}

// A SplitMix64 stream (Steele, Lea and Flood, 2014) with its own range mapping, since the standard
// distributions differ between libraries. Make one draw per statement: argument order is unspecified.
class Rng {
public:
    // Streams are keyed by stage and subject, so an extra draw in one never shifts another.
    constexpr Rng(std::uint64_t seed, std::string_view stage, std::uint64_t subject = 0)
        : state_(mix(mix(mix(seed + gamma) ^ stable_hash(stage)) + subject)) {}

    // A further stream for a subject within this one. It does not advance this stream.
    [[nodiscard]] constexpr Rng fork(std::uint64_t subject) const { return {state_, "fork", subject}; }

    constexpr std::uint64_t next() { return mix(state_ += gamma); }
    // 0 to count - 1, for counts from 1 to 2^32.
    constexpr std::size_t index(std::size_t count) { return ((next() >> 32U) * count) >> 32U; }
    // Both ends are included.
    constexpr int between(int low, int high) {
        return low + static_cast<int>(index(static_cast<std::size_t>(high - low) + 1));
    }
    // From 0 up to, but never, 1.
    constexpr double unit() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
    constexpr double uniform(double low, double high) { return low + (high - low) * unit(); }
    constexpr bool chance(double probability) { return unit() < probability; }

    template <typename T>
    void shuffle(std::vector<T>& items) {
        for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[index(left)]);
    }

private:
    static constexpr std::uint64_t gamma = 0x9E3779B97F4A7C15U;

    static constexpr std::uint64_t mix(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t state_;
};

}  // namespace deadfall
