// A fix is safe, or it is not made.
#include <fmt/core.h>

#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

std::string world_map_with(const std::string& members) {
    return R"({"coord_system": "world", "grid": {"width": 64, "height": 64}, )" + members + "}\n";
}

}  // namespace

TEST_CASE("validate --fix leaves off what a designer switched off") {
    const Scratch scratch;
    for (const std::string key : {"_rivers", "#rivers", "//spawns", "x-rivers", "X_rivers", "rivers_", "-rivers",
                                  "rivers2", "xrivers", "no_rivers", "_rockfall_traps", "rockfall_traps_2"}) {
        scratch.write(fmt::format("{}.json", stable_hash(key)), world_map_with(json_quoted(key) + ": []"));
    }
    scratch.write("value.json", world_map_with(R"("time_of_day": "_night")"));
    scratch.write("nested.json", world_map_with(R"("rain": {"_enabled": true})"));
    const std::string before = scratch.shell("cat *.json").out;
    const Run run = scratch.deadfall({"validate", ".", "--fix"});
    CHECK(scratch.shell("cat *.json").out == before);
    CHECK_THAT(run.out, !Contains("--fix can mend") && !Contains("`_rivers`"));
}

TEST_CASE("validate --fix still mends slips of the hand") {
    const Scratch scratch;
    const std::string key = GENERATE("rivres", "Rivers", "river", "riverss", " rivers");
    scratch.write("map.json", world_map_with(json_quoted(key) + ": []"));
    scratch.deadfall({"validate", ".", "--fix"});
    CHECK(scratch.read("map.json") == world_map_with(R"("rivers": [])"));
}

TEST_CASE("validate --fix leaves other programs' JSON alone unless it is named") {
    const Scratch scratch;
    const std::string theirs =
        GENERATE(R"({"name":"ui","grid":{"width":"12"},"terrain":"grass"})", R"({"grid":{"width":"12","height":"8"}})");
    scratch.write("ui.json", theirs);
    scratch.deadfall({"validate", ".", "--fix"});
    CHECK(scratch.read("ui.json") == theirs);
    scratch.deadfall({"validate", "ui.json", "--fix"});
    CHECK_THAT(scratch.read("ui.json"), Contains(R"("width":12)"));
}

TEST_CASE("validate --fix leaves a read-only file alone unless forced") {
    const Scratch scratch;
    const std::string slipped = world_map_with(R"("time_of_day": "nihgt")");
    scratch.write("map.json", slipped);
    const Run run = scratch.shell("chmod 444 map.json && deadfall validate map.json --fix");
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, Contains("read-only"));
    CHECK(scratch.read("map.json") == slipped);
    CHECK(scratch.deadfall({"validate", "map.json", "--fix", "--force"}).exit_code == 0);
}

TEST_CASE("validate --diff shows only the lines round a fix that joins lines, and the patch applies") {
    const Scratch scratch;
    std::string notes;
    for (int line = 0; line < 40; ++line) notes += fmt::format("\n\"note{}\",", line);
    const std::string river = "{\"start\": {\n\"x\": -20,\n\"z\": 0\n}, \"end\": [20, 0]}";
    const std::string text = world_map_with("\"dressing\": [" + notes + "0],\n\"rivers\": [\n" + river +
                                            "],\n\"landmarks\": [" + notes + "0],\n\"time_of_day\": \"nihgt\"");
    scratch.write("map.json", text);
    scratch.write("fixed.json", text);
    const std::string patch = scratch.deadfall({"validate", "map.json", "--diff"}).out;
    CHECK_THAT(patch, Contains("-\"x\": -20,") && Contains("+\"time_of_day\": \"night\"") && !Contains("note20"));
    scratch.write("fix.diff", patch);
    CHECK(scratch.shell("patch -p0 <fix.diff").exit_code == 0);
    scratch.deadfall({"validate", "fixed.json", "--fix"});
    CHECK(scratch.read("map.json") == scratch.read("fixed.json"));
}
