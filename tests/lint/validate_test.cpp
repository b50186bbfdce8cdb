#include "libgen/core/text.hpp"
#include "tests/support/build_path.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;
using Rules = std::vector<std::string>;

namespace {

std::string map_with(const std::string& members) {
    return "{\n  \"grid\": {\"width\": 64, \"height\": 64},\n  " + members + "\n}\n";
}

const std::string clean_map = map_with(R"("name": "Clean")");
const std::string mistyped_map = map_with(R"("time_of_day": "nihgt")");

Rules rules_of(const Scratch& scratch, const std::string& arguments) {
    const Json report = scratch.shell("deadfall validate --format json " + arguments).json();
    Rules rules;
    for (const Json& finding : report["findings"].items()) {
        rules.push_back(finding["file"].text() + " " + finding["severity"].text() + " " + finding["rule"].text());
    }
    return rules;
}

}  // namespace

TEST_CASE("text quotes the line with carets under the value, and ends with a count") {
    const Scratch scratch;
    scratch.write("map.json", mistyped_map);
    const Run run = scratch.deadfall({"validate", "map.json"});
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out, Contains("map.json:3:18: warning[unknown-value]") &&
                            Contains(" 3 |   \"time_of_day\": \"nihgt\"\n   |                  ^^^^^^^\n") &&
                            Contains("did you mean `night`") && Contains("0 errors and 1 warning in 1 file"));
    CHECK(scratch.deadfall({"validate", "map.json", "--strict"}).exit_code == 1);
}

TEST_CASE("a rule that fires hundreds of times is folded in text, and whole in JSON") {
    const Scratch scratch;
    std::vector<std::string> forests(300, R"({"x": 9, "z": 9, "radius": "4"})");
    scratch.write("map.json", map_with("\"forests\": [" + joined(forests, ",\n") + "]"));
    const std::string text = scratch.deadfall({"validate", "map.json"}).out;
    CHECK(split(text, '\n').size() < 20);
    CHECK_THAT(text, Contains("298 more"));
    CHECK(rules_of(scratch, "map.json").size() == 300);
}

TEST_CASE("every format carries the same findings, and names stay text in each") {
    const Scratch scratch;
    scratch.shell("cp " + shell_quoted(source_path("examples/broken/careless-pass.json")) + " .");
    scratch.write("é, <a>&%.json", map_with(R"("time_of_day": "\n::error::x\u001b[2J]]></failure>")"));
    const std::size_t count = rules_of(scratch, ".").size();
    REQUIRE(count > 5);
    const std::string expected = std::to_string(count) + "\n";
    scratch.shell(
        "for form in text json github sarif junit; do deadfall validate . --format $form > out.$form.txt; done");

    scratch.check_schema("validate-output", "out.json.txt");
    CHECK(scratch.shell("grep -lP '\\x1b' out.*").out == "");
    CHECK(scratch.shell("grep -c '^ *::' out.text.txt").out == "0\n");
    CHECK(scratch.shell("wc -l < out.github.txt").out == expected);
    CHECK(scratch.shell("grep -cE '^::(error|warning) file=[^,]*,line=[0-9]+,col=' out.github.txt").out == expected);
    CHECK(scratch
              .shell("/usr/bin/python3 -c \"import xml.etree.ElementTree as xml; "
                     "print(len(xml.parse('out.junit.txt').findall('.//testcase')))\"")
              .out == expected);
    CHECK(json_of(scratch.read("out.sarif.txt"))["runs"].at(0)["results"].size() == count);
    const Run sarif =
        scratch.shell("/usr/bin/python3 -m jsonschema -i out.sarif.txt " +
                      shell_quoted(build_path("node_modules/@microsoft/sarif-multitool-linux/sarif-2.1.0.json")));
    INFO(sarif.err);
    CHECK(sarif.exit_code == 0);
}

TEST_CASE("a folder is checked in a stable order, and only others' sound JSON is skipped") {
    const Scratch scratch;
    scratch.write("maps/b/two.json", mistyped_map);
    scratch.write("maps/a.json", mistyped_map);
    scratch.write("maps/cut.json", "{\"grid\": ");
    scratch.write("maps/package.json", R"({"name": "not ours"})");
    CHECK(rules_of(scratch, "maps") == Rules{"maps/a.json warning unknown-value",
                                             "maps/b/two.json warning unknown-value", "maps/cut.json error syntax"});
    const Run run = scratch.deadfall({"validate", "maps", "--jobs", "1"});
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, Contains("1 other file skipped"));
    CHECK(scratch.deadfall({"validate", "maps", "--jobs", "4"}).out == run.out);
    CHECK(rules_of(scratch, "maps/package.json") == Rules{"maps/package.json error unknown-file"});
}

TEST_CASE("empty, cut, huge, deep and non-finite files are each one finding, and the rest are still checked") {
    const Scratch scratch;
    scratch.write("cut.json", clean_map.substr(0, 30));
    scratch.write("deep.json", std::string(1'000'000, '['));
    scratch.write("empty.json", "");
    scratch.write("infinite.json", map_with("\"max_troops_per_player\": 1e999"));
    scratch.write("map.json", mistyped_map);
    scratch.shell("truncate -s 1G huge.json");
    CHECK(rules_of(scratch, ".") == Rules{"cut.json error syntax", "deep.json error past-limit",
                                          "empty.json error syntax", "huge.json error past-limit",
                                          "infinite.json error syntax", "map.json warning unknown-value"});
    const Run run = scratch.deadfall({"validate", "absent.json", "map.json"});
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, Contains("absent.json"));
    CHECK_THAT(run.out, Contains("unknown-value"));
}

TEST_CASE(".deadfall.json sets severities and ignores, by path too") {
    const Scratch scratch;
    for (const char* name : {"a.json", "old/b.json", "drafts/c.json", "maps/x/d.json", "maps/d.json", "maps2/d.json"}) {
        scratch.write(name, mistyped_map);
    }
    scratch.write(".deadfall.json", R"({"rules": {"unknown-value": "error"}, "ignore": ["drafts/", "maps/**/d.json"],
                                       "overrides": [{"paths": ["old/*"], "rules": {"unknown-value": "off"}}]})");
    CHECK(rules_of(scratch, ".") == Rules{"a.json error unknown-value", "maps2/d.json error unknown-value"});
    CHECK(scratch.shell("cd old && deadfall validate b.json").exit_code == 0);

    scratch.write(".deadfall.json", R"({"rules": {"unknown-valeu": "off"}})");
    const Run slip = scratch.deadfall({"validate", "a.json"});
    CHECK(slip.exit_code == 2);
    CHECK_THAT(slip.err, Contains(".deadfall.json:1:12") && Contains("unknown-value"));
    scratch.write(".deadfall.json", R"({"format": 3})");
    CHECK_THAT(scratch.deadfall({"validate", "a.json"}).err, Contains("format 3"));
}

TEST_CASE("a baseline accepts old findings wherever they move, and no new one") {
    const Scratch scratch;
    const std::string old_forest = R"({"x": 9, "z": 9, "radius": "4"})";
    scratch.write("maps/map.json", map_with("\"forests\": [" + old_forest + "]"));
    CHECK(scratch.shell("deadfall validate maps --strict --baseline base.json --update-baseline").exit_code == 0);
    scratch.check_schema("baseline", "base.json");

    scratch.write("maps/map.json",
                  map_with("\n\n\"forests\": [{\"x\": 5, \"z\": 5, \"radius\": 2},\n" + old_forest + "]"));
    CHECK(scratch.shell("cd maps && deadfall validate map.json --strict --baseline ../base.json").exit_code == 0);
    scratch.write("maps/map.json", map_with(R"("forests": [{"x": 5, "z": 5, "radius": "2"}, )" + old_forest + "]"));
    const Json report = scratch.shell("deadfall validate maps --baseline base.json --format json").json();
    REQUIRE(report["findings"].size() == 1);
    CHECK(report["findings"].at(0)["pointer"].text() == "/forests/0/radius");

    scratch.write("base.json", R"({"kind": "baseline", "format": 2, "findings": []})");
    CHECK_THAT(scratch.shell("deadfall validate maps --baseline base.json").err, Contains("format 2"));
}

TEST_CASE(
    "validate --fix changes only the bytes concerned, --diff shows them first, and a second run changes nothing") {
    const Scratch scratch;
    const auto saved = [](const std::string& members) {
        return "\xEF\xBB\xBF{\r\n\t\"grid\":{ \"width\":64.0,\"height\":64 },\r\n\t" + members + "\r\n}";
    };
    const std::string before = saved(R"("timeOfDay" : "nihgt", "max_troops_per_player": "80")");
    const std::string after = saved(R"("time_of_day" : "night", "max_troops_per_player": 80)");
    scratch.write("map.json", before);
    scratch.write("fix.diff", scratch.deadfall({"validate", "map.json", "--diff"}).out);
    CHECK(scratch.read("map.json") == before);
    CHECK(scratch.shell("git apply fix.diff").err.find("error") == std::string::npos);
    CHECK(scratch.read("map.json") == after);

    scratch.write("map.json", before);
    CHECK(scratch.deadfall({"validate", "map.json", "--fix", "--strict"}).exit_code == 0);
    CHECK(scratch.read("map.json") == after);
    CHECK(scratch.deadfall({"validate", "map.json", "--fix"}).err == "");
    CHECK(scratch.read("map.json") == after);
}

TEST_CASE("a file that --fix cannot write holds up neither the others nor the findings") {
    const Scratch scratch;
    const std::string large = map_with(R"("time_of_day": "nihgt", "description": ")" + std::string(9000, 'x') + '"');
    scratch.write("a.json", large);
    scratch.write("b.json", mistyped_map);
    // A limit on file size stops even root, whom permissions do not.
    const Run run = scratch.shell("trap '' XFSZ; ulimit -f 4; deadfall validate . --fix");
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.out, Contains("a.json:3:18") && !Contains("b.json"));
    CHECK(scratch.read("a.json") == large);
    CHECK(scratch.shell("ls -A").out == "a.json\nb.json\n");
}

TEST_CASE("the pre-commit hook judges what is staged, not what is on disk") {
    const Scratch scratch;
    scratch.shell("git init -q && git config user.name test && git config user.email test@example.com && cp " +
                  shell_quoted(source_path("examples/ci/pre-commit")) + " .git/hooks/");
    scratch.write("maps/é map.json", "{\"grid\": ");
    scratch.shell("git add .");
    scratch.write("maps/é map.json", clean_map);
    const Run refused = scratch.shell("git commit -qm first");
    CHECK(refused.exit_code == 1);
    CHECK_THAT(refused.err, Contains("maps/é map.json:1:"));
    CHECK(scratch.shell("git commit -qam first").exit_code == 0);
    CHECK(scratch.shell("echo text > notes.txt && git add . && git commit -qm second").exit_code == 0);
}
