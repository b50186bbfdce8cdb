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

}  // namespace

std::string diff_of(const FixedFile& file) {
    const std::vector<std::string_view> before = lines_of(file.before);
    const std::vector<std::string_view> after = lines_of(file.after);
    std::string diff = fmt::format("--- {0}\t\n+++ {0}\t\n", printable(file.path));
    // A fix replaces one word, so lines nearly always pair up. Where they do not, the whole file is one hunk.
    if (before.size() != after.size()) {
        diff += fmt::format("@@ -1,{} +1,{} @@\n", before.size(), after.size());
        for (const std::string_view line : before) diff += diff_line('-', line);
        for (const std::string_view line : after) diff += diff_line('+', line);
        return diff;
    }
    for (std::size_t changed = 0; changed < before.size(); ++changed) {
        if (before[changed] == after[changed]) continue;
        const std::size_t first = changed - std::min(changed, context_lines);
        for (std::size_t next = changed + 1; next < before.size() && next <= changed + 2 * context_lines; ++next) {
            if (before[next] != after[next]) changed = next;
        }
        const std::size_t end = std::min(before.size(), changed + context_lines + 1);
        diff += fmt::format("@@ -{0},{1} +{0},{1} @@\n", first + 1, end - first);
        for (std::size_t line = first; line < end; ++line) {
            diff += before[line] == after[line] ? diff_line(' ', before[line])
                                                : diff_line('-', before[line]) + diff_line('+', after[line]);
        }
    }
    return diff;
}

}  // namespace deadfall
