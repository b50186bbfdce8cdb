// Builds a Json tree from nlohmann's SAX events, which carry no positions: each token is found again in the text.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>

#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/document.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/json_syntax.hpp"
#include "libgen/io/lines.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

constexpr std::size_t most_keys_in_an_object = 20'000;
// Entries cost far more to build than plain numbers do, so a runaway list of them is stopped early.
constexpr std::size_t most_entries_in_a_list = 500'000;
constexpr std::size_t most_duplicates_reported = 1000;

bool is_in_a_number(char c) {
    return (c >= '0' && c <= '9') || c == '.' || c == '-' || c == '+' || c == 'e' || c == 'E';
}

class JsonTreeBuilder {
public:
    explicit JsonTreeBuilder(Document& document)
        : document_(&document), text_(document.text), end_(byte_order_mark_size(text_)) {}

    bool null() { return add(Json(), token(4)); }
    bool boolean(bool value) { return add(value, token(value ? 4 : 5)); }
    bool number_integer(std::int64_t value) { return add_number(static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) { return add_number(static_cast<double>(value)); }
    bool number_float(double value, const std::string& /*spelling*/) { return add_number(value); }
    bool string(std::string& value) { return add(value, quoted_token()); }
    static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(true); }
    bool start_array(std::size_t /*size*/) { return open(false); }

    bool key(std::string& key) {
        const Span span = quoted_token();
        open_.back().members.push_back({key, Json(), span});
        return open_.back().members.size() <= most_keys_in_an_object ||
               refuse(span, fmt::format("an object has more than the limit of {} keys", most_keys_in_an_object));
    }

    bool end_array() { return close(std::move(open_.back().list)); }

    bool end_object() {
        std::vector<JsonMember>& members = open_.back().members;
        drop_duplicates(members);
        return close(Json::object_of(std::move(members)));
    }

    bool parse_error(std::size_t read_end, const std::string& /*token*/, const nlohmann::json::exception& error) {
        const bool overflowed = dynamic_cast<const nlohmann::json::out_of_range*>(&error) != nullptr;
        document_->diagnostics = {explain_syntax_fault(text_, {end_, read_end, expected(), overflowed})};
        return false;
    }

    // The parser takes a NUL byte for the end of the text.
    bool reached_the_end() {
        if (trimmed(text_.substr(end_)).empty()) return true;
        document_->diagnostics = {explain_syntax_fault(text_, {end_, end_, Expected::Nothing})};
        return false;
    }

private:
    struct Container {
        bool is_object = false;
        std::uint32_t begin = 0;
        Json list = Json::list();
        std::vector<JsonMember> members;
    };

    [[nodiscard]] Expected expected() const {
        if (open_.empty()) return end_ > byte_order_mark_size(text_) ? Expected::Nothing : Expected::Value;
        if (!open_.back().is_object) return Expected::Value;
        const std::vector<JsonMember>& members = open_.back().members;
        return !members.empty() && members.back().key_span.end == end_ ? Expected::ValueOfKey : Expected::Key;
    }

    // The parser has passed this text, so all that is left between tokens is blanks, commas and colons.
    [[nodiscard]] std::size_t token_start() const {
        std::size_t at = end_;
        while (static_cast<unsigned char>(text_[at]) <= ' ' || text_[at] == ',' || text_[at] == ':') ++at;
        return at;
    }

    Span token(std::size_t length) {
        const std::size_t start = token_start();
        end_ = start + length;
        return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end_)};
    }

    Span quoted_token() {
        const std::size_t start = token_start();
        std::size_t close = start + 1;
        while (text_[close] != '"') close += text_[close] == '\\' ? 2U : 1U;
        return token(close + 1 - start);
    }

    bool add_number(double value) {
        const std::string_view rest = text_.substr(token_start());
        const std::string_view spelling(rest.begin(), std::find_if_not(rest.begin(), rest.end(), is_in_a_number));
        return add(Json::spelt(value, std::string(spelling)), token(spelling.size()));
    }

    bool add(Json value, Span span) {
        value.set_span(span);
        if (open_.empty()) {
            document_->root = std::move(value);
        } else if (open_.back().is_object) {
            open_.back().members.back().value = std::move(value);
        } else {
            open_.back().list.push(std::move(value));
        }
        return true;
    }

    bool open(bool is_object) {
        const Span bracket = token(1);
        if (!open_.empty() && open_.back().list.size() >= most_entries_in_a_list) {
            return refuse(bracket, fmt::format("a list holds more than the limit of {} lists or objects",
                                               most_entries_in_a_list));
        }
        open_.push_back({.is_object = is_object, .begin = bracket.begin});
        return open_.size() <= limits::json_depth ||
               refuse(bracket, fmt::format("the JSON nests deeper than the limit of {} levels", limits::json_depth));
    }

    bool close(Json value) {
        const Span span{open_.back().begin, token(1).end};
        open_.pop_back();
        return add(std::move(value), span);
    }

    bool refuse(Span span, std::string message) {
        document_->diagnostics = {
            {.rule = rule_id::past_limit, .message = std::move(message), .help = "simplify the file", .span = span}};
        return false;
    }

    [[nodiscard]] std::string innermost_pointer() const {
        std::string pointer;
        for (const Container& outer : std::span(open_).first(open_.size() - 1)) {
            pointer = outer.is_object ? child_pointer(pointer, outer.members.back().key)
                                      : child_pointer(pointer, outer.list.size());
        }
        return pointer;
    }

    // Takes out each member whose key comes again later.
    void drop_duplicates(std::vector<JsonMember>& members) {
        std::vector<std::size_t>& order = key_order_;
        order.resize(members.size());
        std::iota(order.begin(), order.end(), 0);
        std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
            return std::tie(members[a].key, a) < std::tie(members[b].key, b);
        });
        std::vector<bool> overridden;
        for (std::size_t place = 1; place < order.size(); ++place) {
            const JsonMember& later = members[order[place]];
            if (later.key != members[order[place - 1]].key) continue;
            overridden.resize(members.size());
            overridden[order[place - 1]] = true;
            if (document_->diagnostics.size() >= most_duplicates_reported) continue;
            document_->diagnostics.push_back(
                {.rule = rule_id::duplicate_key,
                 .severity = Severity::Warning,
                 .pointer = child_pointer(innermost_pointer(), later.key),
                 .message = ticked(later.key) + " is given twice in this object, and only the last counts",
                 .help = "delete the one that is not meant",
                 .part = Part::Key,
                 .span = later.key_span});
        }
        if (overridden.empty()) return;
        std::vector<JsonMember> kept;
        for (std::size_t index = 0; index < members.size(); ++index) {
            if (!overridden[index]) kept.push_back(std::move(members[index]));
        }
        members = std::move(kept);
    }

    Document* document_;
    std::string_view text_;
    std::size_t end_;  // of the last token
    std::vector<Container> open_;
    std::vector<std::size_t> key_order_;  // kept, so that each object need not allocate one
};

// Counted ahead, so that a file of millions of tiny values is refused before any is built.
std::size_t count_values(std::string_view text) {
    std::size_t values = 1;
    bool in_quotes = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\') {
            ++at;
        } else if (text[at] == '"') {
            in_quotes = !in_quotes;
        } else if (!in_quotes && (text[at] == ',' || text[at] == ']' || text[at] == '}')) {
            ++values;
        }
    }
    return values;
}

}  // namespace

bool is_json_value(std::string_view text) { return nlohmann::json::accept(text); }

Document parse_json(std::string path, std::string text) {
    Document document{.path = std::move(path), .text = std::move(text)};
    if (document.text.size() > limits::json_values && count_values(document.text) > limits::json_values) {
        document.diagnostics.push_back(
            {.rule = rule_id::past_limit,
             .message = fmt::format("the JSON holds more than the limit of {} values", limits::json_values),
             .help = "simplify the file"});
        return document;
    }
    JsonTreeBuilder builder(document);
    document.parsed = nlohmann::json::sax_parse(document.text, &builder) && builder.reached_the_end();
    if (!document.parsed) document.root = Json();
    return document;
}

Document read_json_file(const std::string& path) {
    return parse_json(path, read_file(path, limits::json_bytes, "a JSON file"));
}

}  // namespace deadfall
