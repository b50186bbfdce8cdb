// Exit 0 means that the maps were checked.
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

const std::string sound_map = R"({"grid": {"width": 64, "height": 64}})";

}  // namespace

TEST_CASE("a run that checked nothing fails") {
    const Scratch scratch;
    scratch.shell("mkdir empty");
    scratch.write("theirs/package.json", R"({"name": "not ours", "version": "1.0.0", "dependencies": {}})");
    scratch.write("drafts/a.json", sound_map);
    scratch.write(".deadfall.json", R"({"ignore": ["drafts/"]})");
    for (const std::string path : {"empty", "theirs", "drafts", "drafts/a.json"}) {
        const Run run = scratch.deadfall({"validate", path});
        CAPTURE(path);
        CHECK(run.exit_code == 2);
        CHECK_THAT(run.err, Contains("nothing was checked"));
    }
}

TEST_CASE("a folder with no map and a link that leads nowhere are warnings beside other maps") {
    const Scratch scratch;
    scratch.write("maps/a.json", sound_map);
    scratch.shell("mkdir missions && ln -s ../gone maps/more && ln -s gone.json maps/b.json");
    const Run run = scratch.deadfall({"validate", "maps", "missions", "--strict", "--format", "json"});
    CHECK(run.exit_code == 1);
    const Json report = run.json();
    CHECK(report["files"].integer() == 1);
    std::vector<std::string> found;
    for (const Json& finding : report["findings"].items()) {
        found.push_back(finding["file"].text() + " " + finding["rule"].text());
    }
    CHECK(found ==
          std::vector<std::string>{"maps/b.json not-checked", "maps/more not-checked", "missions not-checked"});
    CHECK_THAT(scratch.shell("deadfall validate maps missions --format junit").out, Contains(R"(name="maps/more")"));

    scratch.write(".deadfall.json", R"({"ignore": ["more", "b.json", "missions"]})");
    CHECK(scratch.deadfall({"validate", "maps", "missions", "--strict"}).exit_code == 0);
}

TEST_CASE("maps behind a link are checked once, and a link in a circle ends") {
    const Scratch scratch;
    scratch.write("store/cut.json", "{");
    scratch.shell("mkdir maps && ln -s ../store maps/one && ln -s ../store maps/two && ln -s ../maps store/back");
    const Json report = scratch.deadfall({"validate", "maps", "--format", "json"}).json();
    REQUIRE(report["findings"].size() == 1);
    CHECK(report["findings"].at(0)["file"].text() == "maps/one/cut.json");
}

TEST_CASE("a recipe or a scenario with no kind is checked, and not taken for someone else's JSON") {
    const Scratch scratch;
    scratch.write("maps/a.json", sound_map);
    const std::string text =
        GENERATE(R"({"floors": "two"})", R"({"name": "deep", "size": [2, 2]})", R"({"seats": 99, "layout": "pass"})",
                 R"({"flors": 2})", R"({"kind": "recipe", "floors": 2})", R"({"map": "a.json", "troops": []})");
    scratch.write("maps/other.json", text);
    const Run run = scratch.deadfall({"validate", "maps"});
    CAPTURE(text);
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, Contains("maps/other.json:1:"));
}

TEST_CASE("GitHub is given errors first, and each message holds its place") {
    const Scratch scratch;
    scratch.write("a.json", R"({"grid": {"width": 64, "height": 64}, "time_of_day": "nihgt"})");
    scratch.write("b.json", "{");
    const std::string log = scratch.deadfall({"validate", ".", "--format", "github"}).out;
    CHECK_THAT(log, Catch::StartsWith("::error file=b.json") && Contains("::b.json:1:2: error[syntax]: ") &&
                        Contains("::a.json:1:54: warning[unknown-value]: "));
    const Json sarif = scratch.deadfall({"validate", ".", "--format", "sarif"}).json();
    CHECK(sarif["runs"].at(0)["results"].at(0)["level"].text() == "error");
}

TEST_CASE("a drop whose character is rubbed out of a written sheet is not left there unseen") {
    const Scratch scratch;
    scratch.deadfall({"export", source_path("examples/dungeons/gatehouse.sheet"), "-o", "a.sheet"});
    CHECK(scratch.deadfall({"validate", "a.sheet", "--strict"}).exit_code == 0);
    scratch.shell("sed -i '/^#/s/_/./' a.sheet");
    const Json findings = scratch.deadfall({"validate", "a.sheet", "--format", "json"}).json()["findings"];
    REQUIRE(findings.size() == 1);
    CHECK(findings.at(0)["rule"].text() == "sheet-undrawn");
    CHECK(findings.at(0)["pointer"].text() == "/drops/0");
}

TEST_CASE("diff refuses a bad -o before it opens the maps") {
    CHECK_THAT(Scratch().deadfall({"diff", "no.json", "none.json", "-o", "a.gif"}).err, Contains("-o `a.gif`"));
}
