#include "libgen/io/lines.hpp"

#include <algorithm>

#include "libgen/core/text.hpp"

namespace deadfall {

std::size_t byte_order_mark_size(std::string_view text) { return text.starts_with("\xEF\xBB\xBF") ? 3 : 0; }

Lines::Lines(std::string_view text) : text_(text), starts_{static_cast<std::uint32_t>(byte_order_mark_size(text))} {
    for (std::uint32_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\n' || (text[at] == '\r' && text.substr(at + 1, 1) != "\n")) starts_.push_back(at + 1);
    }
}

Position Lines::position_at(std::size_t offset) {
    offset = std::clamp<std::size_t>(offset, starts_.front(), text_.size());
    const auto next_line = std::upper_bound(starts_.begin(), starts_.end(), offset);
    const int line = static_cast<int>(next_line - starts_.begin());
    if (line != last_position_.line || offset < last_offset_) {
        last_position_ = {line, 1};
        last_offset_ = *(next_line - 1);
    }
    for (; last_offset_ < offset; ++last_offset_) {
        if (!continues_a_character(text_[last_offset_])) ++last_position_.column;
    }
    return last_position_;
}

Span Lines::span_of_line(int line) const {
    const auto index = static_cast<std::size_t>(line - 1);
    Span span{starts_[index],
              index + 1 < starts_.size() ? starts_[index + 1] : static_cast<std::uint32_t>(text_.size())};
    while (span.end > span.begin && (text_[span.end - 1] == '\n' || text_[span.end - 1] == '\r')) --span.end;
    return span;
}

}  // namespace deadfall
