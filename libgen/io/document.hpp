#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "libgen/core/diagnostic.hpp"
#include "libgen/io/json.hpp"

namespace deadfall {

// A file's bytes and the tree read from them. The spans in the tree are the map from pointer to position, so
// the reader of a form that is not JSON, such as a sheet, builds the same tree with spans into its own text.
struct Document {
    std::string path;
    std::string text;
    Json root;
    bool parsed = false;      // false after a fault that left no tree
    Diagnostics diagnostics;  // faults of syntax; readers of the tree report theirs separately
};

// Never throws on bad text. Of two equal keys the last is kept, as in the game, and reported.
[[nodiscard]] Document parse_json(std::string path, std::string text);
// Throws Error only if the file cannot be read or is past the size limit.
[[nodiscard]] Document read_json_file(const std::string& path);

// Both count from 1, and columns count code points.
struct Position {
    int line = 1;
    int column = 1;
};

// The value that `pointer` names, or null if there is none.
[[nodiscard]] const Json* value_at(const Json& root, std::string_view pointer);
// Where that value or its key stands. A pointer that names nothing gives the place of its nearest ancestor.
[[nodiscard]] Span span_of(const Document& document, std::string_view pointer, Part part);
[[nodiscard]] Span span_of(const Document& document, const Diagnostic& diagnostic);
[[nodiscard]] Position position_of(const Document& document, const Diagnostic& diagnostic);
// "file:line:column: message"
[[nodiscard]] std::string located_message(const Document& document, const Diagnostic& diagnostic);

// For commands that need a sound file: throws an Error for the first error in the document or in `found`.
void throw_if_errors(const Document& document, const Diagnostics& found = {});

// Every format of ours has a whole-number `format`. This is the refusal of one newer than `newest`, if due.
// `what` is the format's name, such as "dungeon".
[[nodiscard]] std::optional<Diagnostic> newer_format(const Json& root, std::string_view what, int newest);

}  // namespace deadfall
