#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libgen/io/document.hpp"

// Results go to standard output; notes, errors and progress to standard error.
namespace deadfall::cli {

// Written as given, so users' text within it must have been through printable() or ticked().
void print(std::string_view text);
void print_line(std::string_view line = {});
// The first row is the heading. Cells are made printable, and the last column is not padded.
void print_table(const std::vector<std::vector<std::string>>& rows);

// One line each on standard error, made printable.
void note(std::string_view line);
void warn(std::string_view line);
void report_error(std::string_view message, std::string_view help);
// The warnings in `found`, each with its file, line and column.
void warn_of(const Document& document, const Diagnostics& found);

// Rewrites one line on standard error if that is a terminal. An empty line clears it.
void show_progress(std::string_view line);
// Whether standard output is a terminal and NO_COLOR is not set.
[[nodiscard]] bool wants_colour();

}  // namespace deadfall::cli
