#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/io/lines.hpp"
#include "validators/formats/formats.hpp"

namespace deadfall {
namespace {

constexpr std::size_t context_lines = 2;

// Each with its ending.
std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

// The file's own tabs, line endings and byte order mark must stay for the patch to apply.
std::string diff_line(char mark, std::string_view line) {
    std::string shown = mark + std::string(line.substr(0, byte_order_mark_size(line)));
    for (std::string_view rest = line.substr(byte_order_mark_size(line)); !rest.empty();) {
        const std::size_t blank = std::min(rest.find_first_of("\t\r\n"), rest.size());
        shown.append(printable(rest.substr(0, blank))).append(rest.substr(blank, 1));
        rest.remove_prefix(std::min(blank + 1, rest.size()));
    }
    return line.ends_with('\n') ? shown : shown + "\n\\ No newline at end of file\n";
}

struct DiffLine {
    char mark = ' ';
    std::string_view text;
    std::size_t before = 0;  // how many lines of each file stand above it
    std::size_t after = 0;
};

std::vector<DiffLine> merged_lines(const FixedFile& file) {
    const std::vector<std::string_view> before = lines_of(file.before);
    const std::vector<std::string_view> after = lines_of(file.after);
    std::vector<DiffLine> lines;
    std::size_t old_line = 0;
    std::size_t new_line = 0;
    const auto change_up_to = [&](std::size_t old_end, std::size_t new_end) {
        for (; old_line < old_end; ++old_line) lines.push_back({'-', before[old_line], old_line, new_line});
        for (; new_line < new_end; ++new_line) lines.push_back({'+', after[new_line], old_line, new_line});
    };
    for (std::size_t line = 0; line < after.size(); ++line) {
        if (!file.kept_lines[line]) continue;
        change_up_to(*file.kept_lines[line], line);
        lines.push_back({' ', after[line], old_line++, new_line++});
    }
    change_up_to(before.size(), after.size());
    return lines;
}

std::string hunk_of(std::span<const DiffLine> lines) {
    const auto count_without = [&](char mark) {
        return std::ranges::count_if(lines, [&](const DiffLine& line) { return line.mark != mark; });
    };
    std::string hunk = fmt::format("@@ -{},{} +{},{} @@\n", lines.front().before + 1, count_without('+'),
                                   lines.front().after + 1, count_without('-'));
    for (const DiffLine& line : lines) hunk += diff_line(line.mark, line.text);
    return hunk;
}

}  // namespace

std::string diff_of(const FixedFile& file) {
    const std::vector<DiffLine> lines = merged_lines(file);
    std::string diff = fmt::format("--- {0}\t\n+++ {0}\t\n", printable(file.path));
    for (std::size_t changed = 0; changed < lines.size(); ++changed) {
        if (lines[changed].mark == ' ') continue;
        const std::size_t first = changed - std::min(changed, context_lines);
        for (std::size_t next = changed + 1; next < lines.size() && next <= changed + 2 * context_lines; ++next) {
            if (lines[next].mark != ' ') changed = next;
        }
        diff += hunk_of(std::span(lines).subspan(first, std::min(lines.size(), changed + context_lines + 1) - first));
    }
    return diff;
}

}  // namespace deadfall
