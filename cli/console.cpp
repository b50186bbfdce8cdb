#include "cli/console.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

#include "libgen/core/text.hpp"
#include "libgen/io/system.hpp"

namespace deadfall::cli {
namespace {

bool takes_colour(std::FILE* stream) {
    const char* no_colour = std::getenv("NO_COLOR");
    return (no_colour == nullptr || *no_colour == '\0') && os::can_show_colour(stream);
}

void to_standard_error(std::string_view text) {
    // Results that are still buffered came first.
    std::fflush(stdout);
    os::write_error(text);
}

void tell(std::string_view label, std::string_view colour, std::string_view line) {
    const std::string heading =
        takes_colour(stderr) ? fmt::format("\x1b[{}m{}\x1b[0m", colour, label) : std::string(label);
    to_standard_error(heading + printable(line) + "\n");
}

}  // namespace

void print(std::string_view text) {
    if (!text.empty()) os::write_output(text);
}

void print_line(std::string_view line) {
    print(line);
    print("\n");
}

void print_table(const std::vector<std::vector<std::string>>& rows) { print(aligned_table(rows)); }

void note(std::string_view line) { to_standard_error(printable(line) + "\n"); }

void warn(std::string_view line) { tell("warning: ", "1;33", line); }

void report_error(std::string_view message, std::string_view help) {
    tell("error: ", "1;31", message);
    if (!help.empty()) tell("help: ", "1;36", help);
}

void warn_of(const Document& document, const Diagnostics& found) {
    constexpr std::size_t most_shown = 10;
    std::size_t warnings = 0;
    for (const Diagnostic& diagnostic : found) {
        if (diagnostic.severity != Severity::Warning || ++warnings > most_shown) continue;
        warn(located_message(document, diagnostic) + (diagnostic.help.empty() ? "" : "; " + diagnostic.help));
    }
    if (warnings > most_shown) note(fmt::format("`deadfall validate` shows {} more", warnings - most_shown));
}

void show_progress(std::string_view line) {
    static std::size_t shown_width = 0;
    if (!os::is_terminal(stderr)) return;
    to_standard_error(fmt::format("\r{:<{}}\r", line, shown_width));
    shown_width = line.size();
}

bool wants_colour() { return takes_colour(stdout); }

}  // namespace deadfall::cli
