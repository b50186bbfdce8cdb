#pragma once

#include "libgen/generate/battlefield/generate.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/sweep/subject.hpp"

namespace deadfall {

// Generates the seed's map, measures it and runs every rule. A generator must not even give a warning, so warnings
// are faults too. A seed that gives no map has the one fault `generation-failed`.
[[nodiscard]] SeedResult check_seed(const DungeonGenerator& generator, Seed seed);
[[nodiscard]] SeedResult check_seed(const BattlefieldGenerator& generator, Seed seed);

[[nodiscard]] SweepSubject sweep_subject(const DungeonGenerator& generator);
[[nodiscard]] SweepSubject sweep_subject(const BattlefieldGenerator& generator);
// Throws Error for a recipe that cannot be met.
[[nodiscard]] SweepSubject sweep_subject(const SweepKind& kind, const Recipe& recipe);

}  // namespace deadfall
