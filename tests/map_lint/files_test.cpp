// A map and a mission as editors really save them.
#include <regex>

#include "tests/map_lint/lint.hpp"
#include "validators/lint.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

Diagnostics lint_path(const std::string& path) {
    const LintReport report = lint({path});
    REQUIRE(report.unreadable.empty());
    Diagnostics found;
    for (const Finding& finding : report.findings) found.push_back(finding.diagnostic);
    return found;
}

std::string replaced(const std::string& text, const char* pattern, const char* with) {
    const std::string changed = std::regex_replace(text, std::regex(pattern), with);
    REQUIRE(changed != text);
    return changed;
}

}  // namespace

TEST_CASE("a map gives the same findings however an editor has saved it") {
    const Scratch scratch;
    const std::string clean = contents_of(source_path("examples/broken/careless-pass.json"));
    const Diagnostics expected = lint_path(scratch.write("clean.json", clean));
    REQUIRE(has_errors(expected));
    for (const std::string& saved : {
             "\xEF\xBB\xBF" + clean,
             replaced(clean, "\n", "\r\n"),
             replaced(clean, "  ", "\t"),
             replaced(clean, "\n *", ""),
             replaced(clean, "(: [0-9]+)([,}])", "$1.0$2"),
             replaced(clean, "\"width\": 96", "\"width\": 9.6E1"),
             replaced(clean, "\"(mountain|barracks)\"", "\" $1\""),
             replaced(clean, "mountain", "MOUNTAIN"),
             replaced(clean, "Careless Pass", "Col de l’Écluse"),
         }) {
        INFO(saved);
        const Diagnostics found = lint_path(scratch.write("cartes d’été/défilé.JSON", saved));
        CHECK(lines_of(found) == lines_of(expected));
        CHECK(words_of(found) == words_of(expected));
    }
}

TEST_CASE("a form that the game would refuse or misread is named as the cause") {
    const Scratch scratch;
    scratch.write("maps/gorge.json", contents_of(source_path("examples/maps/gorge.json")));
    const std::string mission = contents_of(source_path("examples/missions/gorge-ambush.json"));
    std::string utf16 = "\xFF\xFE";
    for (const char letter : mission) utf16 += {letter, '\0'};
    const std::vector<std::pair<std::string, std::string>> forms{
        {"// The first mission\n" + mission, "no comments"},
        {utf16, "UTF-16"},
        {replaced(mission, "Gorge",
                  "D\xE9"
                  "fil\xE9"),
         "Windows-1252"},
        {replaced(mission, "\"time\": 30", "\"time\": 30,"), "trailing comma"},
        {replaced(mission, "\"time\": 30", "\"time\": \"30\""), "remove the quotes"},
        {replaced(mission, "\"time\": 30", "\"time\": NaN"), "finite"},
        {mission.substr(0, mission.size() / 2), "cut short"},
        {"", "empty"},
    };
    for (const auto& [saved, cause] : forms) {
        const Diagnostics found = lint_path(scratch.write("missions/ambush.json", saved));
        CHECK(lines_of(found, Severity::Error).size() == 1);
        CHECK_THAT(words_of(found), Contains(cause));
    }
}
