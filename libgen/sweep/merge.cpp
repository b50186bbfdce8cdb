#include "libgen/sweep/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/sweep/sweep_json.hpp"

namespace deadfall {
namespace {

std::vector<std::string> conditions_of(const Sweep& sweep) {
    std::vector<std::string> texts;
    for (const Condition& condition : sweep.where) texts.push_back(condition.text);
    return texts;
}

// What sets two results apart, if they are not of one sweep.
std::string_view difference(const Sweep& a, const Sweep& b) {
    const auto same_recipe = [](const SweepRun& one, const SweepRun& other) { return one.recipe == other.recipe; };
    if (a.kind != b.kind) return "kind of map";
    if (a.generator != b.generator) return "generator version";
    if (a.varied_key != b.varied_key || a.runs.size() != b.runs.size()) return "--vary";
    if (!std::equal(a.runs.begin(), a.runs.end(), b.runs.begin(), same_recipe)) return "recipe";
    if (a.range != b.range) return "range of seeds";
    if (a.shard.value_or(Shard{}).count != b.shard.value_or(Shard{}).count) return "number of shards";
    return conditions_of(a) != conditions_of(b) ? "--where" : "";
}

void refuse_gaps(const std::map<std::int64_t, std::string>& present, std::int64_t count) {
    constexpr std::size_t most_named = 10;
    std::vector<std::string> missing;
    for (std::int64_t index = 1; index <= count && missing.size() < most_named; ++index) {
        if (!present.contains(index)) missing.push_back(fmt::format("{}/{}", index, count));
    }
    const std::size_t absent = static_cast<std::size_t>(count) - present.size();
    if (absent == 0) return;
    if (absent > missing.size()) missing.push_back(fmt::format("{} more", absent - missing.size()));
    throw Error(fmt::format("{} {} {} missing", absent == 1 ? "shard" : "shards", listed(missing, "and"),
                            absent == 1 ? "is" : "are"),
                "give every shard's JSON");
}

}  // namespace

Sweep merge_shards(const std::vector<std::string>& paths) {
    Sweep whole;
    std::map<std::int64_t, std::string> present;
    for (const std::string& path : paths) {
        Sweep part = read_sweep(path);
        const Shard shard = part.shard.value_or(Shard{});
        if (part.partial && part.shard) throw Error(printable(path) + ": this shard is partial", "run it again");
        if (const std::string_view other = present.empty() ? "" : difference(whole, part); !other.empty()) {
            throw Error(fmt::format("{} and {} differ in their {}", printable(paths.front()), printable(path), other),
                        "give every shard the same flags and the same deadfall, and change only --shard");
        }
        if (const auto [earlier, is_new] = present.try_emplace(shard.index, path); !is_new) {
            throw Error(fmt::format("{} and {} overlap: both are shard {}/{}", printable(earlier->second),
                                    printable(path), shard.index, shard.count));
        }
        if (present.size() == 1) {
            whole = std::move(part);
            continue;
        }
        for (std::size_t run = 0; run < whole.runs.size(); ++run) whole.runs[run].tally.merge(part.runs[run].tally);
    }
    refuse_gaps(present, whole.shard.value_or(Shard{}).count);
    whole.shard.reset();
    return whole;
}

}  // namespace deadfall
