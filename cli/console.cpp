#include "cli/console.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "libgen/core/text.hpp"

namespace deadfall::cli {
namespace {

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool takes_colour(std::FILE* stream) {
    const char* no_colour = std::getenv("NO_COLOR");
    return is_terminal(stream) && (no_colour == nullptr || *no_colour == '\0');
}

// Whoever closed standard error, or let it fill, has chosen not to hear. The exit code still tells.
void to_standard_error(std::string_view text) {
    // Results that are still buffered came first.
    std::fflush(stdout);
    const auto on_broken_pipe = std::signal(SIGPIPE, SIG_IGN);
    std::fwrite(text.data(), 1, text.size(), stderr);
    std::signal(SIGPIPE, on_broken_pipe);
}

void tell(std::string_view label, std::string_view colour, std::string_view line) {
    const std::string heading =
        takes_colour(stderr) ? fmt::format("\x1b[{}m{}\x1b[0m", colour, label) : std::string(label);
    to_standard_error(heading + printable(line) + "\n");
}

}  // namespace

void fill_closed_streams() {
    // Each open() takes the lowest free number. Read-only, the stand-in fails a write just as the closed stream would.
    int descriptor = 0;
    while (descriptor >= 0 && descriptor <= STDERR_FILENO) descriptor = open("/dev/null", O_RDONLY);
    if (descriptor >= 0) close(descriptor);
}

void print(std::string_view text) {
    if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stdout);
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
    if (!is_terminal(stderr)) return;
    to_standard_error(fmt::format("\r{:<{}}\r", line, shown_width));
    shown_width = line.size();
}

bool wants_colour() { return takes_colour(stdout); }

}  // namespace deadfall::cli
