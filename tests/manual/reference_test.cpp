// Holds docs/reference to the program. DEADFALL_UPDATE=1 rewrites its pages.
#include "tests/manual/reference.hpp"

#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::test;

TEST_CASE("docs/reference is that of today's program") {
    const Schemas schemas = printed_schemas();
    std::map<std::string, std::string> generated{{"README", index_page(schemas)},
                                                 {"built-ins", built_ins_page(schemas)},
                                                 {"commands", commands_page()},
                                                 {"events", events_page()},
                                                 {"metrics", metrics_page()}};
    for (const auto& [name, schema] : schemas) REQUIRE(generated.emplace(name, schema_page(name, schemas)).second);
    for (const auto& [name, page] : generated) check_against_file(page, "docs/reference/" + name + ".md");

    INFO("Every page in docs/reference is generated: delete one whose source has gone.");
    CHECK(test::files_in(source_path("docs/reference"), ".md").size() == generated.size());
}

TEST_CASE("an object that a schema has twice is described once, where it lies least deep") {
    const std::string twice = R"({"type": "object", "properties": {"n": {"type": "integer", "minimum": 1}}})";
    const Json schema = json_of(R"({"title": "T", "properties": {"outer": {"type": "object", "properties": {"deep": )" +
                                twice + R"(}}, "items": {"type": "array", "maxItems": 4, "items": )" + twice + "}}}");
    const std::string page = schema_page("t", {{"t", schema}});
    CHECK_THAT(page, Catch::Contains("| `items` | list of at most 4 [objects](#items) |"));
    CHECK_THAT(page, Catch::Contains("| `deep` | [object](#items) |"));
    CHECK_THAT(page,
               Catch::EndsWith("## `items[]`\n\n| Key | Value |\n| --- | --- |\n| `n` | integer, at least 1 |\n"));
}
