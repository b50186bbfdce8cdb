#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/core/diagnostic.hpp"
#include "libgen/core/geometry.hpp"

namespace deadfall {

struct JsonMember;

// A JSON value that keeps the order of its keys and remembers where in its file it stood.
// Reading never throws: a missing key or index is null, and a value of another kind reads as 0, false or empty.
class Json {
public:
    enum class Kind : std::uint8_t { Null, Boolean, Number, Text, List, Object };

    Json();
    Json(bool value);
    Json(double value);
    template <std::integral Integer>
    Json(Integer value) : Json(static_cast<std::int64_t>(value), Whole{}) {}
    Json(std::string value);
    Json(std::string_view value);
    Json(const char* value);
    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(const Json& other);
    Json& operator=(Json&& other) noexcept;
    ~Json();

    [[nodiscard]] static Json list(std::initializer_list<Json> items = {});
    [[nodiscard]] static Json object(std::initializer_list<JsonMember> members = {});
    // No two of the keys may be equal.
    [[nodiscard]] static Json object_of(std::vector<JsonMember> members);
    // A number that is written back as `spelling`, the way its file had it.
    [[nodiscard]] static Json spelt(double value, std::string spelling);

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] bool is_null() const { return kind_ == Kind::Null; }
    [[nodiscard]] bool is_boolean() const { return kind_ == Kind::Boolean; }
    [[nodiscard]] bool is_number() const { return kind_ == Kind::Number; }
    // A number with no fraction, however it is spelt: 3, 3.0 and 3e0 all are.
    [[nodiscard]] bool is_integer() const;
    [[nodiscard]] bool is_text() const { return kind_ == Kind::Text; }
    [[nodiscard]] bool is_list() const { return kind_ == Kind::List; }
    [[nodiscard]] bool is_object() const { return kind_ == Kind::Object; }

    [[nodiscard]] bool boolean() const { return is_boolean() && integer_ != 0; }
    [[nodiscard]] double number() const { return number_; }
    // Both drop any fraction and saturate at the ends of their type.
    [[nodiscard]] std::int64_t integer() const { return is_number() ? integer_ : 0; }
    [[nodiscard]] int small_integer() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] std::span<const Json> items() const { return items_; }
    [[nodiscard]] std::span<const JsonMember> members() const;
    // The number of items or members.
    [[nodiscard]] std::size_t size() const;

    [[nodiscard]] const Json* find(std::string_view key) const;
    [[nodiscard]] Json* find(std::string_view key);
    [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
    [[nodiscard]] const Json& operator[](std::string_view key) const;
    [[nodiscard]] const Json& at(std::size_t index) const;

    // Each turns a null into a list or an object first, and returns the value as stored.
    Json& push(Json item);
    // Replaces the member in place, or adds it last.
    Json& set(std::string_view key, Json value);
    // Adds a member whose key is known to be new, without searching.
    Json& append(JsonMember member);
    void erase(std::string_view key);

    [[nodiscard]] Span span() const { return span_; }
    void set_span(Span span) { span_ = span; }
    // The source text of a number that was read from a file, or else empty.
    [[nodiscard]] std::string_view spelling() const;

    // By value: spans, spellings and the order of keys are ignored.
    bool operator==(const Json& other) const;

private:
    struct Whole {};
    Json(std::int64_t value, Whole /*tag*/);

    Kind kind_ = Kind::Null;
    Span span_;
    double number_ = 0;
    std::int64_t integer_ = 0;
    std::string text_;
    std::vector<Json> items_;
    std::vector<JsonMember> members_;
};

struct JsonMember {
    std::string key;
    Json value;
    Span key_span;
};

// [x, z] and [x, y, z], rounded to `places` decimals.
[[nodiscard]] Json json_point(Vec2 point, int places = 3);
[[nodiscard]] Json json_point(Vec3 point, int places = 3);

// Indented by two spaces, with short lists and objects kept on one line, and ending in a newline.
[[nodiscard]] std::string json_text(const Json& value);
// On one line, with no newline.
[[nodiscard]] std::string json_line(const Json& value);

}  // namespace deadfall
