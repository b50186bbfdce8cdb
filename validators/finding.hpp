#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "libgen/io/document.hpp"

namespace deadfall {

// The part of a source line that is quoted, made printable, and where in it the carets go.
struct Excerpt {
    std::string text;
    std::size_t indent = 0;  // in code points
    std::size_t width = 1;
};

// A diagnostic tied to its file. It holds all that any output needs, so the file's bytes can be let go.
struct Finding {
    std::string file;
    Position start;
    int end_column = 1;  // on the same line
    Diagnostic diagnostic;
    Excerpt excerpt;
    // What is at fault, in terms that outlast moved lines and reordered lists: a baseline goes by this.
    std::string anchor;
};

// In the order of the file.
[[nodiscard]] std::vector<Finding> findings_in(const Document& document, Diagnostics diagnostics);

}  // namespace deadfall
