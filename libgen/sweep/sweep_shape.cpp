#include "libgen/core/limits.hpp"
#include "libgen/sweep/sweep_json.hpp"

namespace deadfall {
namespace {

using shape::required;

// Every figure is one that JavaScript holds exactly.
Shape count() { return shape::integer(0, static_cast<double>(limits::largest_seed)); }

Shape value() {
    return shape::integer(-static_cast<double>(limits::largest_seed), static_cast<double>(limits::largest_seed));
}

Shape metric_shape() {
    return shape::object({
        {"mean", shape::number(), "Over the seeds that gave a map."},
        required("min", value(), "The least value."),
        required("min_seed", count(), "The lowest seed that has it."),
        {"median", value(), "To three significant digits."},
        required("max", value(), "The greatest value."),
        required("max_seed", count(), "The lowest seed that has it."),
        required("histogram", shape::list(shape::list(value(), 3, 3)),
                 "[value, seeds, lowest seed] for each value, cut to three significant digits."),
    });
}

Shape rate_shape() {
    return shape::object({
        {"asked", shape::number(), "The recipe's chance, where it has one."},
        required("part", count(), "A total."),
        required("whole", count(), "The total that it is a share of."),
        {"ratio", shape::number(), "Absent if the whole is 0."},
        {"interval", shape::list(shape::number(), 2, 2), "Wilson's 95% interval."},
    });
}

std::vector<Field> run_fields() {
    const Field seed = required("seed", count(), "The seed.");
    const Field message = required("message", shape::text(), "What was wrong with it.");
    return {
        required("recipe", shape::any(), "Fully resolved."),
        required("flags", shape::text(), "The flags that give `generate` this recipe."),
        required("seeds", count(), "How many seeds were generated and checked."),
        required("failed_count", count(), "How many of them failed."),
        required("failed",
                 shape::list(shape::object({seed, required("rule", shape::text(), "Its first fault."), message})),
                 "The lowest 100 seeds that failed."),
        required("failures_by_rule",
                 shape::table(shape::object({required("seeds", count(), "How many broke the rule."), seed, message})),
                 "With the lowest seed that broke each."),
        required("match_count", count(), "How many seeds met every condition of `where`."),
        required("matches", shape::list(count()), "The lowest 1,000 of them, or the `first` that were asked for."),
        required("totals", shape::table(value()), "Each metric, summed over the seeds."),
        required("metrics", shape::table(metric_shape()), "The spread of each metric."),
        {"rates", shape::table(rate_shape()), "Ratios of totals, such as vent_share."},
        {"patterns", shape::table(count()), "How many floors of dungeons had each pattern as their main one."},
    };
}

Shape build_sweep_shape() {
    constexpr double most_shards = 1'000'000;
    std::vector<Field> run = run_fields();
    run.insert(run.begin(), required("value", shape::text(), "Of the varied key."));
    std::vector<Field> fields{
        required("kind", shape::choice({"sweep"}, true), "What kind of file this is."),
        required("format", shape::integer(1, sweep_format), "The version of the format."),
        required("map_kind", shape::choice({"dungeon", "battlefield"}, true), "What was generated."),
        required("generator_version", shape::integer(1), "The version of the generator."),
        required("range", shape::list(count(), 2, 2), "The first and last seed asked for, over all shards."),
        {"shard", shape::list(shape::integer(1, most_shards), 2, 2), "[I, N], as given to --shard."},
        required("partial", shape::boolean(), "Whether it was interrupted. It then covers the lowest seeds."),
        required("where", shape::list(shape::text()), "The conditions of the search."),
        {"first", count(), "The number of matches at which the search stopped."},
        {"vary",
         shape::object({required("key", shape::text(), "The recipe key."),
                        required("runs", shape::list(shape::object(run), 1), "One for each value.")}),
         "With --vary. The outer figures are then those of all runs together, and the outer recipe the first run's."},
    };
    const std::vector<Field> outer = run_fields();
    fields.insert(fields.end(), outer.begin(), outer.end());
    fields.push_back(
        {"checksum", shape::text(), "Of the file's other bytes. While it matches, -o may replace the file."});
    return shape::object(std::move(fields));
}

}  // namespace

const Shape& sweep_shape() {
    static const Shape shape = build_sweep_shape();
    return shape;
}

}  // namespace deadfall
