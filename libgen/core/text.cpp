#include "libgen/core/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace deadfall {
namespace {

template <typename Text>
std::string list_in_words(std::span<const Text> items, std::string_view conjunction) {
    std::string words;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (index > 0) words += index + 1 < items.size() ? ", " : fmt::format(" {} ", conjunction);
        words += items[index];
    }
    return words;
}

std::string without_style(std::string_view word) {
    std::string plain = lower_case(word);
    std::erase_if(plain, [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
    return plain;
}

// Optimal string alignment: a letter added, dropped, changed or swapped with its neighbour costs 1.
std::size_t slips_between(std::string_view a, std::string_view b) {
    const std::size_t stride = b.size() + 1;
    std::vector<std::size_t> cost((a.size() + 1) * stride);
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            const std::size_t here = i * stride + j;
            if (i == 0 || j == 0) {
                cost[here] = i + j;
                continue;
            }
            const std::size_t changed = cost[here - stride - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            cost[here] = std::min({changed, cost[here - 1] + 1, cost[here - stride] + 1});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[here] = std::min(cost[here], cost[here - 2 * stride - 2] + 1);
            }
        }
    }
    return cost.back();
}

// Short words differ from other real words by a letter, so they are allowed fewer slips.
std::size_t slips_allowed(std::size_t letters) { return std::min<std::size_t>(letters / 4, 2); }

std::string_view without_plus(std::string_view text) {
    return text.size() > 1 && text.front() == '+' && text[1] != '-' ? text.substr(1) : text;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n\f\v";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return text.substr(text.size());
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string joined(std::span<const std::string> items, std::string_view separator) {
    std::string text;
    for (const std::string& item : items) {
        if (&item != items.data()) text += separator;
        text += item;
    }
    return text;
}

std::string listed(std::span<const std::string> items, std::string_view conjunction) {
    return list_in_words(items, conjunction);
}

std::string listed(std::span<const std::string_view> items, std::string_view conjunction) {
    return list_in_words(items, conjunction);
}

std::string counted(std::size_t count, std::string_view singular, std::string_view plural) {
    if (count == 1) return fmt::format("1 {}", singular);
    return plural.empty() ? fmt::format("{} {}s", count, singular) : fmt::format("{} {}", count, plural);
}

std::string aligned_table(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string cell = printable(row[column]);
            const auto letters =
                cell.size() - static_cast<std::size_t>(std::ranges::count_if(cell, continues_a_character));
            widths[column] = std::max(widths[column], letters);
        }
    }
    std::string table;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            line += fmt::format("{:<{}}", printable(row[column]), widths[column] + 2);
        }
        table.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
    }
    return table;
}

std::string decimal(double value, int places) {
    constexpr double longest_in_full = 1e16;
    if (std::abs(value) >= longest_in_full) return fmt::format("{:g}", value);
    std::string text = fmt::format("{:.{}f}", value, places);
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.back() == '.') text.pop_back();
    }
    return text == "-0" ? "0" : text;
}

double rounded(double value, int places) {
    double scale = 1;
    for (int place = 0; place < places; ++place) scale *= 10;
    // Adding zero turns a negative zero positive.
    return std::round(value * scale) / scale + 0.0;
}

std::optional<double> parse_number(std::string_view text) {
    const std::string_view digits = without_plus(text);
    double value = 0;
    // libc++ 19 has no from_chars for doubles, and strtod follows the host program's locale.
    const auto [end, fault] = fast_float::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (fault != std::errc{} || end != digits.data() + digits.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    const std::string_view digits = without_plus(text);
    std::int64_t value = 0;
    const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (fault != std::errc{} || end != digits.data() + digits.size()) return std::nullopt;
    return value;
}

bool is_switched_off(std::string_view word) {
    const std::string lower = lower_case(trimmed(word));
    const auto is_mark = [](char letter) {
        return !(letter >= 'a' && letter <= 'z') && !(letter >= '0' && letter <= '9');
    };
    if (lower.size() < 2) return false;
    return is_mark(lower.front()) || is_mark(lower.back()) || (lower.front() == 'x' && is_mark(lower[1]));
}

bool may_be_deliberate(std::string_view typed, std::string_view meant) {
    if (trimmed(typed) == meant) return false;
    if (is_switched_off(typed)) return true;
    const std::string given = without_style(trimmed(typed));
    const std::string plain = without_style(meant);
    const auto digits_of = [](std::string word) {
        std::erase_if(word, [](char letter) { return letter < '0' || letter > '9'; });
        return word;
    };
    if (digits_of(given) != digits_of(plain)) return true;
    // A doubled last letter and a plural are slips of the hand. Anything else round the whole word was put there.
    const bool is_slip = plain.empty() || given == plain || given == plain + 's' || given == plain + plain.back();
    return !is_slip && given.find(plain) != std::string::npos;
}

std::optional<std::string_view> closest(std::string_view word, std::span<const std::string_view> known) {
    const std::string typed = without_style(word);
    std::optional<std::string_view> best;
    std::size_t fewest = std::string::npos;
    for (const std::string_view candidate : known) {
        const std::string meant = without_style(candidate);
        const std::size_t longer = std::max(typed.size(), meant.size());
        const std::size_t allowed = slips_allowed(longer);
        if (longer - std::min(typed.size(), meant.size()) > allowed) continue;
        const std::size_t slips = slips_between(typed, meant);
        if (slips <= allowed && slips < fewest) {
            best = candidate;
            fewest = slips;
        }
    }
    return best;
}

}  // namespace deadfall
