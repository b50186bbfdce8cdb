// The pages of the reference that list one of the program's own tables, and the index of all the pages.
#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/bodies.hpp"
#include "libgen/sim/rockfall/scenario.hpp"
#include "libgen/sim/vent/scenario.hpp"
#include "libgen/sweep/subject.hpp"
#include "tests/manual/markdown.hpp"
#include "tests/manual/reference.hpp"
#include "tests/support/test.hpp"

namespace deadfall::test {
namespace {

Json built_in_file(std::string_view relative) { return json_of(contents_of(source_path(relative))); }

std::string recipes_section(const std::string& kind, std::string_view title) {
    std::vector<TableRow> rows;
    for (const std::string& path : files_in(source_path("libgen/generate/recipes/" + kind), ".json")) {
        const Json recipe = json_of(contents_of(path));
        rows.push_back({code(recipe["name"].text()), recipe["description"].text()});
    }
    return heading(title) + table({"Recipe", "What it makes"}, rows);
}

std::string patterns_section() {
    const Json library = built_in_file("libgen/generate/recipes/dungeon_patterns.json");
    std::vector<TableRow> rows;
    for (const auto& [name, pattern, span] : library["patterns"].members()) {
        int locks = 0;
        for (const Json& link : pattern["links"].items()) locks += link.has("key") || link.has("lever") ? 1 : 0;
        rows.push_back(
            {code(name), json_line(pattern["weight"]), std::to_string(locks), pattern["description"].text()});
    }
    return heading("Patterns") + table({"Pattern", "Weight", "Locks", "How it plays"}, rows);
}

std::string monsters_section() {
    std::vector<TableRow> rows;
    for (const Monster& monster : built_in_monsters()) {
        const Body& body = monster.body;
        rows.push_back({code(monster.name), decimal(body.width_m), decimal(body.height_m),
                        body.moves == Moves::Walk ? "walk" : "fly", fits(body) ? "yes" : "no"});
    }
    return heading("Monsters") + table({"Monster", "Width, m", "Height, m", "Moves", "Can ambush"}, rows);
}

// The entries of one list of the game's data, with a column for each of `keys`.
std::string game_section(std::string_view title, const Json& entries, const Json& schema, const TableRow& keys) {
    const Json& fields = schema["additionalProperties"]["properties"];
    TableRow titles{"Name"};
    for (const std::string& key : keys) titles.push_back(code(key));
    std::vector<TableRow> rows;
    for (const auto& [name, entry, span] : entries.members()) {
        TableRow& row = rows.emplace_back(TableRow{code(name)});
        for (const std::string& key : keys) {
            REQUIRE(fields.has(key));
            const Json& value = entry.has(key) ? entry[key] : fields[key]["default"];
            if (value.is_boolean()) {
                row.emplace_back(value.boolean() ? "yes" : "no");
            } else {
                row.push_back(value.is_text() || value.is_null() ? value.text() : json_line(value));
            }
        }
    }
    return heading(title) + table(titles, rows);
}

std::string boulders_section(const Json& figures, const Json& schema) {
    std::vector<TableRow> rows;
    for (const auto& [key, value, span] : figures.members()) {
        rows.push_back({code(key), json_line(value), schema["properties"][key]["description"].text()});
    }
    return heading("Boulders") + table({"Figure", "Value", "Meaning"}, rows);
}

std::string events_table(std::span<const EventType> types) {
    std::vector<TableRow> rows;
    for (const EventType& event : types) {
        rows.push_back({code(event.type), code_list(TableRow(event.fields.begin(), event.fields.end()))});
    }
    return table({"`type`", "Fields, besides `time_s`"}, rows);
}

std::string event_words_table() {
    std::map<std::string_view, TableRow> by_field;
    for (const EventType& event : rockfall_event_types()) {
        for (const std::string_view field : event.fields) {
            const auto words = rockfall_event_words(field);
            if (words) by_field[field] = {code(field), code_list(TableRow(words->begin(), words->end()))};
        }
    }
    std::vector<TableRow> rows;
    for (const auto& [field, row] : by_field) rows.push_back(row);
    return table({"Field", "Is one of"}, rows);
}

std::string metrics_section(std::string_view title, const SweepKind& kind) {
    std::vector<TableRow> metrics;
    for (const MetricName& metric : kind.metrics)
        metrics.push_back({code(metric.name), std::string(metric.description)});
    std::vector<TableRow> rates;
    for (const RateName& rate : kind.rates) rates.push_back({code(rate.name), std::string(rate.description)});
    return heading(title) + table({"Metric", "Meaning"}, metrics) + table({"Rate", "The share of"}, rates);
}

}  // namespace

std::string built_ins_page(const Schemas& schemas) {
    const Json game = built_in_file("libgen/battlefield/game/game.json");
    const Json& fields = schemas.at("game")["properties"];
    return page_head("What is built in", "the data that is compiled into the program") +
           recipes_section("dungeon", "Dungeon recipes") + patterns_section() + monsters_section() +
           recipes_section("battlefield", "Battlefield recipes") +
           game_section("Units", game["units"], fields["units"],
                        {"soldiers", "health", "speed_m_s", "enters_forests", "rides_rafts", "damages_structures"}) +
           game_section("Structures", game["structures"], fields["structures"], {"role", "footprint_m"}) +
           game_section("Props", game["props"], fields["props"], {"half_size_m", "blocks", "resource"}) +
           boulders_section(game["boulders"], fields["boulders"]);
}

std::string events_page() {
    return page_head("Events", "the simulators' tables of events, against which scenarios are checked") +
           heading("On a battlefield") + events_table(rockfall_event_types()) + event_words_table() +
           heading("In a dungeon") + events_table(vent_event_types());
}

std::string metrics_page() {
    return page_head("Metrics and rates", "the tables that `stats`, `sweep`, `--where` and `--expect` share") +
           metrics_section("Dungeons", sweep_kind("dungeon")) +
           metrics_section("Battlefields", sweep_kind("battlefield"));
}

std::string index_page(const Schemas& schemas) {
    std::vector<TableRow> files;
    std::vector<TableRow> outputs;
    for (const auto& [name, schema] : schemas) {
        (name.ends_with("-output") ? outputs : files)
            .push_back({fmt::format("[{0}]({0}.md)", name), schema["title"].text()});
    }
    return page_head("Reference", "the program, as is every page that it lists") +
           table({"Page", "Lists"}, {{"[Commands](commands.md)", "Every command and option"},
                                     {"[Rules](../rules.md)", "Every lint rule, with a bad example and its mend"},
                                     {"[What is built in](built-ins.md)", "Recipes, patterns, monsters and game data"},
                                     {"[Metrics and rates](metrics.md)", "What is measured on a map and in a sweep"},
                                     {"[Events](events.md)", "What the simulators log"}}) +
           heading("The fields of files") + table({"Schema", "Describes"}, files) + heading("The fields of output") +
           table({"Schema", "Describes"}, outputs);
}

}  // namespace deadfall::test
