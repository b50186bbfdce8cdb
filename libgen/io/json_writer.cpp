// Lays JSON out for people who will edit it and read its diffs.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libgen/core/text.hpp"
#include "libgen/io/json.hpp"

namespace deadfall {
namespace {

constexpr std::size_t line_width = 120;
constexpr std::size_t indent_width = 2;

std::string number_text(const Json& value) {
    if (!value.spelling().empty()) return std::string(value.spelling());
    if (!std::isfinite(value.number())) return "null";
    if (value.is_integer() && std::abs(value.number()) <= 0x1p63) return std::to_string(value.integer());
    return fmt::format("{}", value.number());
}

// Gives up, with `out` left longer than `limit`, as soon as the line is known to be too long.
void write_flat(const Json& value, std::string& out, std::size_t limit) {
    switch (value.kind()) {
        case Json::Kind::Null:
            out += "null";
            break;
        case Json::Kind::Boolean:
            out += value.boolean() ? "true" : "false";
            break;
        case Json::Kind::Number:
            out += number_text(value);
            break;
        case Json::Kind::Text:
            out += json_quoted(value.text());
            break;
        case Json::Kind::List:
            out += '[';
            for (const Json& item : value.items()) {
                if (out.size() > limit) return;
                if (&item != value.items().data()) out += ", ";
                write_flat(item, out, limit);
            }
            out += ']';
            break;
        case Json::Kind::Object:
            out += '{';
            for (const JsonMember& member : value.members()) {
                if (out.size() > limit) return;
                if (&member != value.members().data()) out += ", ";
                out += json_quoted(member.key) + ": ";
                write_flat(member.value, out, limit);
            }
            out += '}';
            break;
    }
}

// The rows of a floor are a picture, which only reads as one with a line to each row.
bool holds_rows(const Json& value) { return value.has("rows") || (value.is_list() && value.at(0).has("rows")); }

bool is_number_or_point(const Json& value) {
    const auto items = value.items();
    return value.is_number() || (value.is_list() && items.size() <= 4 &&
                                 std::all_of(items.begin(), items.end(), [](const Json& n) { return n.is_number(); }));
}

class JsonLayout {
public:
    std::string take() && { return std::move(out_) + '\n'; }

    void write(const Json& value, std::size_t depth, bool may_be_flat) {
        if (value.size() == 0) {
            write_flat(value, out_, std::string::npos);
        } else if (!may_be_flat || holds_rows(value) || !fits_on_the_line(value)) {
            value.is_list() ? write_list(value, depth) : write_object(value, depth);
        }
    }

private:
    // Writes the value if it does.
    bool fits_on_the_line(const Json& value) {
        const std::size_t start = out_.size();
        const std::size_t limit = line_start_ + line_width - 1;
        write_flat(value, out_, limit);
        if (out_.size() <= limit) return true;
        out_.resize(start);
        return false;
    }

    void new_line(std::size_t depth) {
        out_ += '\n';
        line_start_ = out_.size();
        out_.append(depth * indent_width, ' ');
    }

    void write_list(const Json& list, std::size_t depth) {
        const bool fills_lines = std::all_of(list.items().begin(), list.items().end(), is_number_or_point);
        out_ += '[';
        for (const Json& item : list.items()) {
            const bool first = &item == list.items().data();
            if (!first) out_ += ',';
            if (!first && fills_lines) {
                out_ += ' ';
                if (fits_on_the_line(item)) continue;
                out_.pop_back();
            }
            new_line(depth + 1);
            write(item, depth + 1, true);
        }
        new_line(depth);
        out_ += ']';
    }

    void write_object(const Json& object, std::size_t depth) {
        out_ += '{';
        for (const JsonMember& member : object.members()) {
            if (&member != object.members().data()) out_ += ',';
            new_line(depth + 1);
            out_ += json_quoted(member.key) + ": ";
            write(member.value, depth + 1, member.key != "rows");
        }
        new_line(depth);
        out_ += '}';
    }

    std::string out_;
    std::size_t line_start_ = 0;
};

}  // namespace

std::string json_text(const Json& value) {
    JsonLayout layout;
    layout.write(value, 0, false);
    return std::move(layout).take();
}

std::string json_line(const Json& value) {
    std::string line;
    write_flat(value, line, std::string::npos);
    return line;
}

}  // namespace deadfall
