#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "deadfall/map.hpp"

namespace deadfall::api {

struct GeneratorOptions {
    std::vector<std::string> rerolls;  // for a dungeon, each as for --reroll: "packs", "ducts=3"
    HeightmapOptions heightmap;        // for a battlefield on ground of your own
};

// A recipe that is read and checked once, and then serves any number of seeds from any number of threads.
class DEADFALL_API Generator {
public:
    explicit Generator(Map::Kind kind, const Recipe& recipe = {}, const GeneratorOptions& options = {});

    // Throws Error for a seed that gives no map.
    [[nodiscard]] Map generate(std::uint64_t seed) const;
    // The lowest seed from `first` to `last` whose map passes the lint and meets every condition, each as for --where:
    // "ambushes>=3". It uses every core.
    [[nodiscard]] std::optional<std::uint64_t> find_seed(const std::vector<std::string>& conditions,
                                                         std::uint64_t first, std::uint64_t last) const;

private:
    struct Engine;
    std::shared_ptr<const Engine> engine_;
};

}  // namespace deadfall::api
