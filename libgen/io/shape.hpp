#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/core/diagnostic.hpp"
#include "libgen/io/json.hpp"

// A format's table of fields. One table gives the reader its defaults and clamps, the lint its checks of type,
// range and spelling, and editors a JSON Schema.
namespace deadfall {

struct Field;

struct Shape {
    enum class Kind : std::uint8_t { Any, Boolean, Integer, Number, Text, Choice, List, Object, Table, Either };

    Kind kind = Kind::Any;
    std::optional<double> min;  // of a number, or of a list's length
    std::optional<double> max;
    std::vector<std::string_view> choices;
    bool exact_choice = false;  // the game ignores case and outer spaces in most choices, but not in all
    std::vector<Field> fields;
    std::vector<Shape> inner;  // the one shape of a List's items or a Table's values; an Either's alternatives

    Shape();
    Shape(const Shape& other);
    Shape(Shape&& other) noexcept;
    Shape& operator=(const Shape& other);
    Shape& operator=(Shape&& other) noexcept;
    ~Shape();

    // Throws std::logic_error for a key that the table lacks.
    [[nodiscard]] const Field& field(std::string_view key) const;
};

struct Field {
    std::string_view key;
    Shape shape;
    std::string description;
    Json fallback;  // the default, or null where there is none
    bool required = false;
};

namespace shape {
[[nodiscard]] Shape any();
[[nodiscard]] Shape boolean();
[[nodiscard]] Shape integer(std::optional<double> min = {}, std::optional<double> max = {});
[[nodiscard]] Shape number(std::optional<double> min = {}, std::optional<double> max = {});
[[nodiscard]] Shape text();
[[nodiscard]] Shape choice(std::vector<std::string_view> choices, bool exact = false);
[[nodiscard]] Shape list(Shape item, std::optional<double> min_items = {}, std::optional<double> max_items = {});
[[nodiscard]] Shape object(std::vector<Field> fields);
// An object whose keys are the user's own names.
[[nodiscard]] Shape table(Shape value);
// Alternatives are told apart by JSON type, so no two may share one.
[[nodiscard]] Shape either(std::vector<Shape> alternatives);
[[nodiscard]] Field required(std::string_view key, Shape shape, std::string description);
}  // namespace shape

// Whose file it is decides what a fault means.
enum class Dialect : std::uint8_t {
    // We refuse what we cannot honour. Errors: invalid-value, missing-key. An unknown key is a misspelt-key
    // warning if it is like a known one, and otherwise an unknown-key note.
    Ours,
    // As Ours, but any unknown key is an error: for recipes and other files that are nothing but settings.
    Settings,
    // The game carries on with something else. Warnings: wrong-type, out-of-range, unknown-value, missing-key,
    // misspelt-key. Note: unknown-key.
    Game,
};

// Adds every fault of type, range and spelling at or below `value`, whose own pointer is `pointer`.
void check_shape(const Json& value, const Shape& shape, Dialect dialect, Diagnostics& out,
                 std::string_view pointer = {});

// Reads an object by its table. A value that is missing or of the wrong type reads as the field's default,
// and a number is clamped to the field's range: check_shape() is what tells the user.
// The object and the shape must outlive the view.
class Fields {
public:
    Fields(const Json& object, const Shape& shape) : object_(&object), shape_(&shape) {}

    // Whether the file gives the key a value of the right type.
    [[nodiscard]] bool has(std::string_view key) const;
    // That value, or else the default.
    [[nodiscard]] const Json& value(std::string_view key) const;
    [[nodiscard]] bool boolean(std::string_view key) const;
    [[nodiscard]] double number(std::string_view key) const;
    [[nodiscard]] int integer(std::string_view key) const;
    [[nodiscard]] const std::string& text(std::string_view key) const;
    // The choice as the table spells it; the default (or else nothing) for an unknown one.
    [[nodiscard]] std::string_view choice(std::string_view key) const;
    [[nodiscard]] Fields object(std::string_view key) const;
    // One view for each item of a list of objects, in order, whatever the item's type.
    [[nodiscard]] std::vector<Fields> objects(std::string_view key) const;
    [[nodiscard]] const Json& json() const { return *object_; }

private:
    const Json* object_;
    const Shape* shape_;
};

// Whether `value` has the JSON type that `shape` asks for, whatever its range or contents.
[[nodiscard]] bool has_type(const Json& value, const Shape& shape);
// The entry of `shape.choices` that `text` means.
[[nodiscard]] std::optional<std::string_view> match_choice(std::string_view text, const Shape& shape);

// JSON Schema, draft 7. Only the Settings dialect forbids unknown keys.
[[nodiscard]] Json json_schema(const Shape& shape, Dialect dialect, std::string_view title);

}  // namespace deadfall
