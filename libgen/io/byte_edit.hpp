#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libgen/io/document.hpp"

// Changes to a user's file that leave every other byte alone.
namespace deadfall {

struct ByteEdit {
    Span span;
    std::string replacement;
};

// An edit that overlaps an earlier one is left out.
[[nodiscard]] std::string apply_edits(std::string_view text, std::vector<ByteEdit> edits);

// These follow the file's own indentation and line endings.
// Adds `item` at the end of the list at `pointer`.
[[nodiscard]] ByteEdit append_item(const Document& document, std::string_view pointer, const Json& item);
// Gives `key` a value in the object at `pointer`, adding the key last if it is new.
[[nodiscard]] ByteEdit set_member(const Document& document, std::string_view pointer, std::string_view key,
                                  const Json& value);

}  // namespace deadfall
