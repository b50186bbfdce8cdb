#include "libgen/io/shape.hpp"

namespace deadfall {
namespace {

void describe(const Shape& shape, Dialect dialect, Json& schema);

Json schema_of(const Shape& shape, Dialect dialect) {
    Json schema = Json::object();
    describe(shape, dialect, schema);
    return schema;
}

void describe_object(const Shape& shape, Dialect dialect, Json& schema) {
    Json properties = Json::object();
    Json required = Json::list();
    for (const Field& field : shape.fields) {
        Json& property = properties.set(field.key, Json::object());
        if (!field.description.empty()) property.set("description", field.description);
        describe(field.shape, dialect, property);
        if (!field.fallback.is_null()) property.set("default", field.fallback);
        if (field.required) required.push(field.key);
    }
    schema.set("type", "object");
    if (required.size() > 0) schema.set("required", required);
    if (dialect == Dialect::Settings) schema.set("additionalProperties", false);
    schema.set("properties", std::move(properties));
}

void describe(const Shape& shape, Dialect dialect, Json& schema) {
    switch (shape.kind) {
        case Shape::Kind::Any:
            break;
        case Shape::Kind::Boolean:
            schema.set("type", "boolean");
            break;
        case Shape::Kind::Integer:
        case Shape::Kind::Number:
            schema.set("type", shape.kind == Shape::Kind::Integer ? "integer" : "number");
            if (shape.min) schema.set("minimum", *shape.min);
            if (shape.max) schema.set("maximum", *shape.max);
            break;
        case Shape::Kind::Text:
            schema.set("type", "string");
            break;
        case Shape::Kind::Choice: {
            Json& choices = schema.set("enum", Json::list());
            for (const std::string_view choice : shape.choices) choices.push(choice);
            break;
        }
        case Shape::Kind::List:
            schema.set("type", "array");
            if (shape.min) schema.set("minItems", *shape.min);
            if (shape.max) schema.set("maxItems", *shape.max);
            schema.set("items", schema_of(shape.inner.front(), dialect));
            break;
        case Shape::Kind::Object:
            describe_object(shape, dialect, schema);
            break;
        case Shape::Kind::Table:
            schema.set("type", "object");
            schema.set("additionalProperties", schema_of(shape.inner.front(), dialect));
            break;
        case Shape::Kind::Either: {
            Json& alternatives = schema.set("anyOf", Json::list());
            for (const Shape& one : shape.inner) alternatives.push(schema_of(one, dialect));
            break;
        }
    }
}

}  // namespace

Json json_schema(const Shape& shape, Dialect dialect, std::string_view title) {
    Json schema = Json::object({{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}});
    describe(shape, dialect, schema);
    return schema;
}

}  // namespace deadfall
