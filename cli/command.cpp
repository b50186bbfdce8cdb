#include "cli/command.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"

namespace deadfall::cli {

bool Option::names_a_path() const {
    if (is_positional()) return choices.empty();
    const auto value_holds = [&](const char* word) { return value.find(word) != std::string::npos; };
    return value_holds("FILE") || value_holds("DIR") || value_holds("PATH");
}

Arguments::Arguments(Values values) : values_(std::move(values)) {}

const std::vector<std::string>& Arguments::texts(std::string_view name) const {
    const auto found = values_.find(name);
    if (found == values_.end()) throw std::logic_error("the command has no option " + std::string(name));
    return found->second;
}

bool Arguments::has(std::string_view name) const { return !texts(name).empty(); }

std::optional<std::string> Arguments::text(std::string_view name) const {
    if (!has(name)) return std::nullopt;
    return texts(name).back();
}

const std::string& Arguments::required(std::string_view name) const { return texts(name).at(0); }

std::optional<double> Arguments::number(std::string_view name, double min, double max) const {
    const auto typed = text(name);
    if (!typed) return std::nullopt;
    const auto value = parse_number(trimmed(*typed));
    if (value && *value >= min && *value <= max) return value;
    throw Error(fmt::format("{} takes a number from {} to {}, not {}", name, min, max, ticked(*typed)));
}

std::optional<std::int64_t> Arguments::integer(std::string_view name, std::int64_t min, std::int64_t max) const {
    const auto typed = text(name);
    if (!typed) return std::nullopt;
    const auto value = parse_integer(trimmed(*typed));
    if (value && *value >= min && *value <= max) return value;
    throw Error(fmt::format("{} takes a whole number from {} to {}, not {}", name, min, max, ticked(*typed)));
}

std::optional<Arguments::Pair> Arguments::pair(std::string_view name, std::string_view separator) const {
    const auto typed = text(name);
    if (!typed) return std::nullopt;
    const std::string lower = lower_case(*typed);
    const std::string_view whole = lower;
    if (const std::size_t at = whole.find(separator); at != std::string_view::npos) {
        const auto first = parse_number(trimmed(whole.substr(0, at)));
        const auto second = parse_number(trimmed(whole.substr(at + separator.size())));
        if (first && second) return Pair{*first, *second};
    }
    throw Error(fmt::format("{} takes two numbers, as in 32{}64, not {}", name, separator, ticked(*typed)));
}

}  // namespace deadfall::cli
