#include "libgen/sweep/conditions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

std::string without_spaces(std::string_view text) {
    std::string tight(text);
    std::erase(tight, ' ');
    return tight;
}

[[noreturn]] void refuse_metric(std::string_view name, const SweepKind& kind, bool with_rates) {
    std::vector<std::string_view> known;
    for (const MetricName& metric : kind.metrics) known.push_back(metric.name);
    for (const RateName& rate : kind.rates) {
        if (with_rates) known.push_back(rate.name);
    }
    const auto meant = closest(name, known);
    throw Error(fmt::format("a {} has no metric {}", kind.name, ticked(name)),
                (meant ? "did you mean " + ticked(*meant) + "? The" : "the") + " metrics are " + listed(known, "and"));
}

std::optional<double> end_of_range(std::string_view text, double open) {
    return text.empty() ? open : parse_number(text);
}

}  // namespace

Condition parse_condition(std::string_view text, const SweepKind& kind) {
    const std::string tight = without_spaces(text);
    const std::size_t sign = std::min(tight.find_first_of("<>=!"), tight.size());
    const std::size_t number = std::min(tight.find_first_not_of("<>=!", sign), tight.size());
    const std::string test = tight.substr(sign, number - sign);
    const auto bound = parse_number(tight.substr(number));
    const bool is_known = test == "<" || test == "<=" || test == ">" || test == ">=" || test == "=" || test == "==";
    if (!bound || (!is_known && test != "!=")) {
        throw Error("--where cannot read " + ticked(text),
                    "write a metric, one of < <= == != >= > and a number, in quotes: --where 'loops>=3'");
    }
    const auto metric = kind.index_of(tight.substr(0, sign));
    if (!metric) refuse_metric(tight.substr(0, sign), kind, false);
    return {.text = tight,
            .metric = *metric,
            .bound = *bound,
            .less = test[0] == '<' || test[0] == '!',
            .equal = test.back() == '=' && test[0] != '!',
            .greater = test[0] == '>' || test[0] == '!'};
}

bool matches(std::span<const Condition> conditions, const SeedResult& result) {
    if (conditions.empty() || !result.faults.empty()) return false;
    return std::all_of(conditions.begin(), conditions.end(), [&](const Condition& condition) {
        const auto value = static_cast<double>(result.metrics[condition.metric]);
        if (value == condition.bound) return condition.equal;
        return value < condition.bound ? condition.less : condition.greater;
    });
}

std::optional<double> Gate::value_in(const SweepKind& kind, const Tally& tally) const {
    if (measure == Measure::Rate) {
        const Rate rate = rate_of(kind.rates[index], kind, tally);
        return rate.whole > 0 ? std::optional(rate.share()) : std::nullopt;
    }
    const Spread& spread = tally.metrics[index];
    if (spread.bins.empty()) return std::nullopt;
    return measure == Measure::Mean ? spread.mean() : static_cast<double>(spread.total);
}

bool Gate::passes(const SweepKind& kind, const Tally& tally) const {
    const auto value = value_in(kind, tally);
    return value && *value >= low && *value <= high;
}

Gate parse_gate(std::string_view text, const SweepKind& kind) {
    constexpr double unbounded = std::numeric_limits<double>::infinity();
    Gate gate{.text = without_spaces(text)};
    const std::vector<std::string_view> sides = split(gate.text, '=');
    const std::size_t dots = sides.back().find("..");
    const auto low = end_of_range(sides.back().substr(0, dots), -unbounded);
    const auto high = dots == std::string_view::npos ? low : end_of_range(sides.back().substr(dots + 2), unbounded);
    if (sides.size() != 2 || sides.back().empty() || !low || !high || *low > *high) {
        throw Error("--expect cannot read " + ticked(text),
                    "write a name and a range from low to high: --expect 'vent_share=0.38..0.42'");
    }
    gate.low = *low;
    gate.high = *high;

    std::string_view name = sides.front();
    for (; gate.index < kind.rates.size(); ++gate.index) {
        if (kind.rates[gate.index].name != name) continue;
        gate.measure = Gate::Measure::Rate;
        return gate;
    }
    if (name.starts_with("total.")) gate.measure = Gate::Measure::Total;
    if (name.starts_with("total.") || name.starts_with("mean.")) name.remove_prefix(name.find('.') + 1);
    const auto metric = kind.index_of(name);
    if (!metric) refuse_metric(name, kind, true);
    gate.index = *metric;
    return gate;
}

}  // namespace deadfall
