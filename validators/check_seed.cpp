#include "validators/check_seed.hpp"

#include "libgen/draw/overview.hpp"
#include "libgen/dungeon/metrics.hpp"
#include "libgen/load/game.hpp"
#include "libgen/measure/battlefield_metrics.hpp"
#include "validators/battlefield/checks.hpp"
#include "validators/dungeon/checks.hpp"

namespace deadfall {
namespace {

SeedResult result_of(std::vector<std::int64_t> metrics, const Diagnostics& found) {
    SeedResult result{std::move(metrics)};
    for (const Diagnostic& fault : found) {
        if (fault.severity != Severity::Note) result.faults.push_back({std::string(fault.rule.name()), fault.message});
    }
    return result;
}

SeedResult no_map(const Error& error) { return {.faults = {{"generation-failed", error.what()}}}; }

Picture thumbnail(const DungeonGenerator& generator, Seed seed) { return thumbnail_of(generator.generate(seed)); }

Picture thumbnail(const BattlefieldGenerator& generator, Seed seed) {
    return thumbnail_of(generator.generate(seed).battlefield);
}

template <typename Generator>
SweepSubject subject_of(const Generator& generator) {
    return {.recipe = generator.settings(),
            .check_seed = [generator](Seed seed) { return check_seed(generator, seed); },
            .thumbnail =
                [generator](Seed seed) {
                    try {
                        return thumbnail(generator, seed);
                    } catch (const Error&) {
                        return Picture();
                    }
                }};
}

}  // namespace

SeedResult check_seed(const DungeonGenerator& generator, Seed seed) {
    try {
        const Dungeon dungeon = generator.generate_unrecorded(seed);
        Diagnostics found;
        const Rooms rooms = find_rooms(dungeon);
        check_dungeon(dungeon, rooms, found);
        SeedResult result = result_of(measure_dungeon(dungeon, rooms), found);
        for (const Json& floor : dungeon.generator["patterns"].items()) {
            if (floor.size() > 0) result.patterns.push_back(floor.at(0).text());
        }
        return result;
    } catch (const Error& error) {
        return no_map(error);
    }
}

SeedResult check_seed(const BattlefieldGenerator& generator, Seed seed) {
    try {
        const GeneratedBattlefield made = generator.generate(seed);
        std::vector<std::int64_t> metrics;
        for (const BattlefieldMetric& metric : measure_battlefield(made.battlefield)) metrics.push_back(metric.value);
        Diagnostics found;
        check_battlefield(made.battlefield, found);
        return result_of(std::move(metrics), found);
    } catch (const Error& error) {
        return no_map(error);
    }
}

SweepSubject sweep_subject(const DungeonGenerator& generator) {
    SweepSubject subject = subject_of(generator);
    subject.warnings = generator.warnings();
    return subject;
}

SweepSubject sweep_subject(const BattlefieldGenerator& generator) {
    SweepSubject subject = subject_of(generator);
    subject.notes = generator.notes();
    return subject;
}

SweepSubject sweep_subject(const SweepKind& kind, const Recipe& recipe) {
    if (kind.name == "dungeon") return sweep_subject(DungeonGenerator(recipe));
    // The game is the one that a map generated in the working folder would be made for.
    return sweep_subject(BattlefieldGenerator(recipe, {}, game_for("map.json")));
}

}  // namespace deadfall
