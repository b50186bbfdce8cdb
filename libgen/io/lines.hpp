#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "libgen/io/document.hpp"

namespace deadfall {

// 3 if the text starts with UTF-8's byte order mark, and otherwise 0.
[[nodiscard]] std::size_t byte_order_mark_size(std::string_view text);

// Turns byte offsets into lines and columns. The text must outlive it.
class Lines {
public:
    explicit Lines(std::string_view text);

    // Asked in rising order, all the offsets of a text take one pass over it, even if it is a single line.
    [[nodiscard]] Position position_at(std::size_t offset);
    // Line 1 is the first. Its ending is left out.
    [[nodiscard]] Span span_of_line(int line) const;

private:
    std::string_view text_;
    std::vector<std::uint32_t> starts_;
    std::size_t last_offset_ = 0;
    Position last_position_{0, 0};
};

}  // namespace deadfall
