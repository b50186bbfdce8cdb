#include "libgen/generate/recipe_values.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "libgen/core/text.hpp"
#include "libgen/io/document.hpp"

namespace deadfall {
namespace {

Json canonical_object(const Json& value, const Shape& shape) {
    Json result = Json::object();
    for (const Field& field : shape.fields) {
        const Json& given = value.has(field.key) ? value[field.key] : field.fallback;
        if (given.is_null() && field.shape.kind != Shape::Kind::Object) continue;
        Json member = canonical(given, field.shape);
        if (given.is_null() && member.size() == 0) continue;
        result.set(field.key, std::move(member));
    }
    return result;
}

Json canonical_table(const Json& value, const Shape& entry) {
    std::vector<const JsonMember*> members;
    for (const JsonMember& member : value.members()) members.push_back(&member);
    std::sort(members.begin(), members.end(), [](const JsonMember* a, const JsonMember* b) { return a->key < b->key; });
    Json result = Json::object();
    for (const JsonMember* member : members) result.append({member->key, canonical(member->value, entry)});
    return result;
}

Json typed_list(std::string_view text, const Shape& item) {
    std::string items(text);
    if (item.kind == Shape::Kind::Integer || item.kind == Shape::Kind::Number) {
        for (const std::string_view separator : {"..", "x", "X", "×"}) {
            const std::size_t at = items.find(separator);
            if (at != std::string::npos) items.replace(at, separator.size(), ",");
        }
    }
    Json list = Json::list();
    if (items.empty()) return list;
    for (const std::string_view part : split(items, ',')) list.push(typed_value(part, item));
    return list;
}

}  // namespace

Json overlaid(Json under, const Json& over, const Shape& shape) {
    if (!over.is_object()) return over;
    if (!under.is_object()) under = Json::object();
    if (shape.kind == Shape::Kind::Table) {
        for (const JsonMember& member : over.members()) {
            under.set(member.key, overlaid(under[member.key], member.value, shape.inner.front()));
        }
        return under;
    }
    if (shape.kind != Shape::Kind::Object) return over;
    for (const Field& field : shape.fields) {
        if (over.has(field.key)) under.set(field.key, overlaid(under[field.key], over[field.key], field.shape));
    }
    return under;
}

Json canonical(const Json& value, const Shape& shape) {
    switch (shape.kind) {
        case Shape::Kind::Integer:
            return value.integer();
        case Shape::Kind::Number:
            return value.number() + 0.0;  // the sum turns a negative zero into zero
        case Shape::Kind::Choice:
            return match_choice(value.text(), shape).value_or(value.text());
        case Shape::Kind::Object:
            return canonical_object(value, shape);
        case Shape::Kind::Table:
            return canonical_table(value, shape.inner.front());
        case Shape::Kind::List: {
            Json list = Json::list();
            for (const Json& item : value.items()) list.push(canonical(item, shape.inner.front()));
            return list;
        }
        case Shape::Kind::Either:
            for (const Shape& alternative : shape.inner) {
                if (has_type(value, alternative)) return canonical(value, alternative);
            }
            return value;
        default:
            return value;
    }
}

Json typed_value(std::string_view text, const Shape& shape) {
    text = trimmed(text);
    if (shape.kind == Shape::Kind::Either) {
        for (const Shape& alternative : shape.inner) {
            if (alternative.kind == Shape::Kind::Choice && match_choice(text, alternative)) return text;
        }
        return typed_value(text, shape.inner.front());
    }
    const Document parsed = parse_json({}, std::string(text));
    if (parsed.parsed && has_type(parsed.root, shape)) return parsed.root;
    if (shape.kind == Shape::Kind::Text || shape.kind == Shape::Kind::Choice) return text;
    if (shape.kind == Shape::Kind::List && !text.starts_with('[')) return typed_list(text, shape.inner.front());
    if (const auto number = parse_number(text)) return *number;
    return parsed.parsed ? parsed.root : Json(text);
}

}  // namespace deadfall
