#include "libgen/sweep/sweep_json.hpp"

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/rule_ids.hpp"
#include "libgen/load/file_kind.hpp"

namespace deadfall {
namespace {

constexpr int figure_places = 6;

Json spread_json(const Spread& spread) {
    Json histogram = Json::list();
    for (const auto& [value, bin] : spread.bins) histogram.push(Json::list({value, bin.count, bin.lowest}));
    return Json::object({{"mean", rounded(spread.mean(), figure_places)},
                         {"min", spread.least.value},
                         {"min_seed", spread.least.seed},
                         {"median", spread.quantile(0.5).value},
                         {"max", spread.most.value},
                         {"max_seed", spread.most.seed},
                         {"histogram", histogram}});
}

Json rate_json(const RateName& name, const Rate& rate, const Json& recipe) {
    Json json;
    if (const Json* asked = name.asked.empty() ? nullptr : value_at(recipe, name.asked)) json.set("asked", *asked);
    json.set("part", rate.part);
    json.set("whole", rate.whole);
    if (rate.whole == 0) return json;
    json.set("ratio", rounded(rate.share(), figure_places));
    json.set("interval", Json::list({rounded(rate.low(), figure_places), rounded(rate.high(), figure_places)}));
    return json;
}

void write_run(const SweepKind& kind, const SweepRun& run, Json& json) {
    const Tally& tally = run.tally;
    json.set("seeds", tally.seeds);
    json.set("failed_count", tally.failed_count);
    Json& failed = json.set("failed", Json::list());
    for (const FailedSeed& one : tally.failed) {
        failed.push(Json::object({{"seed", one.seed}, {"rule", one.why.rule}, {"message", one.why.message}}));
    }
    Json& by_rule = json.set("failures_by_rule", Json::object());
    for (const auto& [rule, failures] : tally.by_rule) {
        by_rule.set(rule, Json::object({{"seeds", failures.seeds},
                                        {"seed", failures.first.seed},
                                        {"message", failures.first.why.message}}));
    }
    json.set("match_count", tally.match_count);
    Json& matches = json.set("matches", Json::list());
    for (const Seed seed : tally.matches) matches.push(seed);

    Json totals = Json::object();
    Json metrics = Json::object();
    for (std::size_t index = 0; index < kind.metrics.size(); ++index) {
        if (!tally.has_metric(index)) continue;
        totals.set(kind.metrics[index].name, tally.metrics[index].total);
        metrics.set(kind.metrics[index].name, spread_json(tally.metrics[index]));
    }
    Json& rates = json.set("rates", Json::object());
    for (const RateName& rate : kind.rates)
        rates.set(rate.name, rate_json(rate, rate_of(rate, kind, tally), run.recipe));
    json.set("totals", std::move(totals));
    json.set("metrics", std::move(metrics));
    Json patterns;
    for (const auto& [pattern, floors] : tally.floors_by_pattern) patterns.set(pattern, floors);
    if (!patterns.is_null()) json.set("patterns", std::move(patterns));
    json.set("flags", trimmed(run.flags));
    json.set("recipe", run.recipe);
}

Seed seed_of(const Json& number) { return static_cast<Seed>(number.integer()); }

Spread read_spread(const Json& json, const Json& total) {
    Spread spread{.total = total.integer(),
                  .least = {json["min"].integer(), seed_of(json["min_seed"])},
                  .most = {json["max"].integer(), seed_of(json["max_seed"])}};
    for (const Json& bin : json["histogram"].items()) {
        if (bin.at(1).integer() > 0) spread.bins[bin.at(0).integer()] = {bin.at(1).integer(), seed_of(bin.at(2))};
    }
    return spread;
}

SweepRun read_run(const SweepKind& kind, const Json& json) {
    Tally tally{json["seeds"].integer(), json["failed_count"].integer(), json["match_count"].integer()};
    for (const Json& one : json["failed"].items()) {
        tally.failed.push_back({seed_of(one["seed"]), {one["rule"].text(), one["message"].text()}});
    }
    for (const JsonMember& rule : json["failures_by_rule"].members()) {
        tally.by_rule[rule.key] = {rule.value["seeds"].integer(),
                                   {seed_of(rule.value["seed"]), {rule.key, rule.value["message"].text()}}};
    }
    for (const Json& seed : json["matches"].items()) tally.matches.push_back(seed_of(seed));
    for (const MetricName& metric : kind.metrics) {
        tally.metrics.push_back(read_spread(json["metrics"][metric.name], json["totals"][metric.name]));
    }
    for (const JsonMember& pattern : json["patterns"].members())
        tally.floors_by_pattern[pattern.key] = pattern.value.integer();
    const std::string& flags = json["flags"].text();
    return {json["value"].text(), flags.empty() ? "" : " " + flags, json["recipe"], std::move(tally)};
}

void check_order(const Json& root, std::string_view key, Diagnostics& out) {
    if (root[key].at(0).integer() <= root[key].at(1).integer()) return;
    out.push_back({.rule = rule_id::invalid_value,
                   .pointer = child_pointer("", key),
                   .message = "the first number of " + ticked(key) + " is above the second"});
}

}  // namespace

Json sweep_json(const Sweep& sweep) {
    Json json = Json::object({{"kind", "sweep"},
                              {"format", sweep_format},
                              {"map_kind", sweep.kind->name},
                              {"generator_version", sweep.generator},
                              {"range", Json::list({sweep.range.first, sweep.range.last})}});
    if (sweep.shard) json.set("shard", Json::list({sweep.shard->index, sweep.shard->count}));
    json.set("partial", sweep.partial);
    Json& where = json.set("where", Json::list());
    for (const Condition& condition : sweep.where) where.push(condition.text);
    if (sweep.first_matches) json.set("first", *sweep.first_matches);

    SweepRun all = sweep.runs.front();
    all.tally = sweep.pooled();
    write_run(*sweep.kind, all, json);
    if (sweep.varied_key.empty()) return json;
    Json& runs = json.set("vary", Json::object({{"key", sweep.varied_key}})).set("runs", Json::list());
    for (const SweepRun& run : sweep.runs) write_run(*sweep.kind, run, runs.push(Json::object({{"value", run.value}})));
    return json;
}

Sweep read_sweep(const std::string& path) {
    const Document document = open_file(path, {FileKind::Sweep}).document;
    const Json& root = document.root;
    Diagnostics faults;
    if (auto refusal = newer_format(root, "sweep", sweep_format)) faults.push_back(*refusal);
    check_shape(root, sweep_shape(), Dialect::Ours, faults);
    check_order(root, "range", faults);
    check_order(root, "shard", faults);
    throw_if_errors(document, faults);

    Sweep sweep{.kind = &sweep_kind(root["map_kind"].text()),
                .generator = root["generator_version"].small_integer(),
                .range = {seed_of(root["range"].at(0)), seed_of(root["range"].at(1))},
                .varied_key = root["vary"]["key"].text(),
                .partial = root["partial"].boolean()};
    if (root.has("shard")) sweep.shard = Shard{root["shard"].at(0).integer(), root["shard"].at(1).integer()};
    if (root.has("first")) sweep.first_matches = root["first"].integer();
    try {
        for (const Json& text : root["where"].items()) sweep.where.push_back(parse_condition(text.text(), *sweep.kind));
    } catch (const Error& error) {
        throw_if_errors(document, {{.rule = rule_id::invalid_value, .pointer = "/where", .message = error.what()}});
    }
    for (const Json& run : root["vary"]["runs"].items()) sweep.runs.push_back(read_run(*sweep.kind, run));
    if (sweep.runs.empty()) sweep.runs.push_back(read_run(*sweep.kind, root));
    return sweep;
}

}  // namespace deadfall
