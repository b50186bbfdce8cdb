#include "libgen/io/obj_statements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/lines.hpp"

namespace deadfall {
namespace {

constexpr std::string_view blanks = " \t";

// 3ds Max names its materials `Material #25`, so in a name only a `#` that stands alone starts a comment.
std::string_view without_comment(std::string_view line) {
    const bool names = line.starts_with("usemtl") || line.starts_with("newmtl") || line.starts_with("mtllib") ||
                       line.starts_with("map_");
    return trimmed(line.substr(0, line.find(names ? " # " : "#")));
}

}  // namespace

ObjStatements::ObjStatements(std::string path, std::string_view text)
    : path_(std::move(path)), rest_(text.substr(byte_order_mark_size(text))) {
    if (text.find('\0') == std::string_view::npos) return;
    throw Error(fmt::format("{}: this is binary data or UTF-16, and must be plain text", path_), export_help);
}

std::string_view ObjStatements::take_line() {
    const auto breaks = [](char byte) { return byte == '\n' || byte == '\r'; };
    const std::string_view line(rest_.begin(), std::find_if(rest_.begin(), rest_.end(), breaks));
    rest_.remove_prefix(line.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
    ++lines_read_;
    return without_comment(trimmed(line));
}

bool ObjStatements::next() {
    words_.clear();
    while (words_.empty()) {
        if (rest_.empty()) return false;
        statement_ = take_line();
        first_line_ = lines_read_;
        while (statement_.ends_with('\\')) {
            statement_.back() = ' ';
            statement_ += take_line();
        }
        const std::string_view all = statement_;
        for (std::size_t at = all.find_first_not_of(blanks); at != std::string_view::npos;) {
            const std::size_t end = all.find_first_of(blanks, at);
            words_.push_back(all.substr(at, end - at));
            at = all.find_first_not_of(blanks, end);
        }
    }
    keyword_ = words_.front();
    words_.erase(words_.begin());
    return true;
}

std::string_view ObjStatements::name() const { return trimmed(trimmed(statement_).substr(keyword_.size())); }

double ObjStatements::number(std::string_view word) const {
    if (const std::optional<double> value = parse_number(word)) return *value;
    const bool has_comma = word.find(',') != std::string_view::npos;
    fail(fmt::format("{} is not a number", ticked(word)),
         has_comma ? "write decimals with a point, and put only spaces between numbers" : export_help);
}

void ObjStatements::fail(const std::string& cause, const std::string& help) const {
    throw Error(fmt::format("{}:{}: {}", path_, first_line_, cause), help);
}

}  // namespace deadfall
