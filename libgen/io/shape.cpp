// Building a format's table, and reading values by it.
#include "libgen/io/shape.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

Shape of_kind(Shape::Kind kind, std::optional<double> min = {}, std::optional<double> max = {}) {
    Shape shape;
    shape.kind = kind;
    shape.min = min;
    shape.max = max;
    return shape;
}

// The alternative of an Either that has this kind, or else the shape itself.
const Shape& narrowed(const Shape& shape, Shape::Kind kind) {
    const auto found =
        std::find_if(shape.inner.begin(), shape.inner.end(), [&](const Shape& one) { return one.kind == kind; });
    return shape.kind == Shape::Kind::Either && found != shape.inner.end() ? *found : shape;
}

}  // namespace

Shape::Shape() = default;
Shape::Shape(const Shape& other) = default;
Shape::Shape(Shape&& other) noexcept = default;
Shape& Shape::operator=(const Shape& other) = default;
Shape& Shape::operator=(Shape&& other) noexcept = default;
Shape::~Shape() = default;

const Field& Shape::field(std::string_view key) const {
    for (const Field& candidate : fields) {
        if (candidate.key == key) return candidate;
    }
    throw std::logic_error("the table has no field " + std::string(key));
}

namespace shape {

Shape any() { return {}; }
Shape boolean() { return of_kind(Shape::Kind::Boolean); }
Shape integer(std::optional<double> min, std::optional<double> max) { return of_kind(Shape::Kind::Integer, min, max); }
Shape number(std::optional<double> min, std::optional<double> max) { return of_kind(Shape::Kind::Number, min, max); }
Shape text() { return of_kind(Shape::Kind::Text); }

Shape choice(std::vector<std::string_view> choices, bool exact) {
    Shape made = of_kind(Shape::Kind::Choice);
    made.choices = std::move(choices);
    made.exact_choice = exact;
    return made;
}

Shape list(Shape item, std::optional<double> min_items, std::optional<double> max_items) {
    Shape made = of_kind(Shape::Kind::List, min_items, max_items);
    made.inner.push_back(std::move(item));
    return made;
}

Shape object(std::vector<Field> fields) {
    Shape made = of_kind(Shape::Kind::Object);
    made.fields = std::move(fields);
    return made;
}

Shape table(Shape value) {
    Shape made = of_kind(Shape::Kind::Table);
    made.inner.push_back(std::move(value));
    return made;
}

Shape either(std::vector<Shape> alternatives) {
    Shape made = of_kind(Shape::Kind::Either);
    made.inner = std::move(alternatives);
    return made;
}

Field required(std::string_view key, Shape shape, std::string description) {
    return {key, std::move(shape), std::move(description), Json(), true};
}

}  // namespace shape

bool has_type(const Json& value, const Shape& shape) {
    switch (shape.kind) {
        case Shape::Kind::Any:
            return true;
        case Shape::Kind::Boolean:
            return value.is_boolean();
        case Shape::Kind::Integer:
            return value.is_integer();
        case Shape::Kind::Number:
            return value.is_number();
        case Shape::Kind::Text:
        case Shape::Kind::Choice:
            return value.is_text();
        case Shape::Kind::List:
            return value.is_list();
        case Shape::Kind::Object:
        case Shape::Kind::Table:
            return value.is_object();
        case Shape::Kind::Either:
            break;
    }
    return std::any_of(shape.inner.begin(), shape.inner.end(), [&](const Shape& one) { return has_type(value, one); });
}

std::optional<std::string_view> match_choice(std::string_view text, const Shape& shape) {
    const std::string loose = lower_case(trimmed(text));
    for (const std::string_view choice : shape.choices) {
        if (choice == text) return choice;
        if (!shape.exact_choice && choice.size() == loose.size() && lower_case(choice) == loose) return choice;
    }
    return std::nullopt;
}

bool Fields::has(std::string_view key) const {
    const Json* given = object_->find(key);
    return given != nullptr && has_type(*given, shape_->field(key).shape);
}

const Json& Fields::value(std::string_view key) const {
    const Field& field = shape_->field(key);
    const Json* given = object_->find(key);
    return given != nullptr && has_type(*given, field.shape) ? *given : field.fallback;
}

bool Fields::boolean(std::string_view key) const { return value(key).boolean(); }

double Fields::number(std::string_view key) const {
    const Json& found = value(key);
    const Shape& range = narrowed(shape_->field(key).shape, Shape::Kind::Number);
    if (!has(key)) return found.number();
    return std::min(std::max(found.number(), range.min.value_or(found.number())),
                    range.max.value_or(std::numeric_limits<double>::max()));
}

int Fields::integer(std::string_view key) const { return Json(number(key)).small_integer(); }

const std::string& Fields::text(std::string_view key) const { return value(key).text(); }

std::string_view Fields::choice(std::string_view key) const {
    const Field& field = shape_->field(key);
    return match_choice(text(key), narrowed(field.shape, Shape::Kind::Choice)).value_or(field.fallback.text());
}

Fields Fields::object(std::string_view key) const {
    return {value(key), narrowed(shape_->field(key).shape, Shape::Kind::Object)};
}

std::vector<Fields> Fields::objects(std::string_view key) const {
    const Shape& item_shape = narrowed(shape_->field(key).shape, Shape::Kind::List).inner.at(0);
    std::vector<Fields> views;
    for (const Json& item : value(key).items()) views.emplace_back(item, narrowed(item_shape, Shape::Kind::Object));
    return views;
}

}  // namespace deadfall
