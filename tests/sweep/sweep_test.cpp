#include <map>

#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/metrics.hpp"
#include "libgen/load/dungeon.hpp"
#include "libgen/sweep/reports.hpp"
#include "libgen/sweep/sweep_json.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

const std::string sweep_command = "deadfall sweep dungeon --floors 1 ";

// Each row of a CSV with no quoted cells, by heading.
std::vector<std::map<std::string, std::string>> rows_of(const std::string& csv) {
    const auto lines = split(trimmed(csv), '\n');
    const auto headings = split(lines.at(0), ',');
    std::vector<std::map<std::string, std::string>> rows;
    for (const std::string_view line : std::span(lines).subspan(1)) {
        auto& row = rows.emplace_back();
        for (std::size_t column = 0; const std::string_view cell : split(line, ','))
            row[std::string(headings.at(column++))] = cell;
    }
    return rows;
}

// No recipe of ours fails, so this stands in for one that does: every seventh seed.
Sweep failing_sweep(SeedRange range, const std::string& message, const SweepHooks& hooks = {}) {
    Sweep sweep{.kind = &sweep_kind("dungeon"), .range = range, .runs = {{.flags = " --floors 1"}}};
    const SweepSubject subject{.check_seed = [&](Seed seed) {
        SeedResult result{std::vector<std::int64_t>(sweep.kind->metrics.size(), static_cast<std::int64_t>(seed))};
        if (seed % 7 == 0) result.faults = {{"goal-unreachable", message}};
        return result;
    }};
    with_jobs(3, [&] { run_sweep(sweep, {&subject, 1}, hooks); });
    return sweep;
}

}  // namespace

TEST_CASE("a seed's row is what generate makes for it, and the totals are the sums of the rows") {
    const Scratch scratch;
    const std::string recipe = "--recipe crypt --set ducts.vent_chance=0.9 ";
    REQUIRE(scratch.shell(sweep_command + recipe + "--seeds 5..12 -o rows.csv -o sweep.json").exit_code == 0);
    scratch.check_schema("sweep", "sweep.json");
    const auto rows = rows_of(scratch.read("rows.csv"));
    REQUIRE(rows.size() == 8);
    std::int64_t vents = 0;
    for (const auto& row : rows) {
        scratch.shell("deadfall generate dungeon --floors 1 --force -o one.json " + recipe + "--seed " +
                      row.at("seed"));
        const auto measured = measure_dungeon(load_dungeon(scratch.path("one.json")).dungeon);
        for (std::size_t index = 0; index < measured.size(); ++index) {
            CHECK(row.at(std::string(dungeon_metrics()[index].name)) == std::to_string(measured[index]));
        }
        vents += std::stoi(row.at("vents"));
    }
    const Json sweep = json_of(scratch.read("sweep.json"));
    CHECK(sweep["seeds"].integer() == 8);
    CHECK(sweep["totals"]["vents"].integer() == vents);
}

TEST_CASE("every output is the same bytes for any --jobs") {
    const Scratch scratch;
    const Run run = scratch.shell("for jobs in 1 5; do mkdir $jobs; " + sweep_command +
                                  "--seeds 1..300 --where 'vents>=1' --jobs $jobs -o $jobs/a.json -o $jobs/a.csv "
                                  "-o $jobs/a.md -o $jobs/a.png > $jobs/a.txt || exit 3; done; diff -r 1 5");
    CHECK(run.out == "");
    CHECK(run.exit_code == 0);
}

TEST_CASE("shards run by GNU parallel merge into exactly the unsharded result") {
    const Scratch scratch;
    const std::string flags =
        GENERATE("dungeon --floors 1 --seeds 3..203 --where vents=2 --vary ducts.vent_chance=0.2,0.8",
                 "battlefield --size 96x96 --seeds 1..4");
    scratch.shell("deadfall sweep " + flags + " -o whole.json -o whole.md");
    scratch.shell("HOME=$PWD parallel --will-cite deadfall sweep " + flags +
                  " --shard {}/5 -o shard-{}.json ::: 1 2 3 4 5");
    CHECK(scratch.shell("deadfall merge shard-{4,2,5,1,3}.json -o merged.json -o merged.md").exit_code == 0);
    CHECK(scratch.read("merged.json") == scratch.read("whole.json"));
    CHECK(scratch.read("merged.md") == scratch.read("whole.md"));
}

TEST_CASE("merge refuses shards that overlap, are missing, or are of another recipe, version or format") {
    const Scratch scratch;
    scratch.shell("for i in 1 2; do " + sweep_command + "--seeds 1..10 --shard $i/2 -o $i.json; done; " +
                  sweep_command +
                  "--seeds 1..10 --shard 2/2 --set ducts.vent_chance=0.5 -o recipe.json;"
                  R"(sed -E 's/("generator_version": )[0-9]+/\1999/' 2.json > version.json;)"
                  R"(sed '0,/"format": 1/s//"format": 2/' 2.json > newer.json)");
    const auto refusal = [&](const std::string& files) {
        const Run run = scratch.shell("deadfall merge " + files);
        CHECK(run.exit_code == 2);
        return run.err;
    };
    CHECK_THAT(refusal("1.json 2.json 1.json"), Contains("overlap"));
    CHECK_THAT(refusal("1.json"), Contains("2/2 is missing"));
    CHECK_THAT(refusal("1.json recipe.json"), Contains("their recipe"));
    CHECK_THAT(refusal("1.json version.json"), Contains("generator version"));
    CHECK_THAT(refusal("1.json newer.json"), Contains("format 2"));
}

TEST_CASE("a stored result opens, and the metrics that it lacks are not given as 0") {
    const Scratch scratch;
    const Run run = scratch.deadfall({"merge", source_path("tests/sweep/format_1/five-seeds.json"), "-o", "new.json"});
    REQUIRE(run.exit_code == 0);
    CHECK_THAT(run.out, Contains("5 checked") && Contains("corridor_squares") && !Contains("route_m"));
    const Json json = json_of(scratch.read("new.json"));
    CHECK(json["totals"]["locks"] == 5);
    CHECK(!json["metrics"].has("route_m"));
    CHECK(json["totals"]["ambushes"] == 0);
    CHECK(!json["rates"]["sprung_share"].has("ratio"));
}

TEST_CASE("a search lists its matches lowest first, stops early, and generate makes the first") {
    const Scratch scratch;
    const std::string where = " --where 'ambushes>=1' --where 'loops>=3'";
    scratch.shell(sweep_command + "--seeds 0..99 -o rows.csv");
    Json wanted = Json::list();
    for (const auto& row : rows_of(scratch.read("rows.csv"))) {
        if (row.at("ambushes") != "0" && std::stoi(row.at("loops")) >= 3) wanted.push(std::stoi(row.at("seed")));
    }
    REQUIRE(wanted.size() > 2);
    CHECK(scratch.shell(sweep_command + "--seeds 0..99 -o -" + where).json()["matches"] == wanted);
    const Json first = scratch.shell(sweep_command + "--seeds 0..9999999999 --first 2 -o -" + where).json();
    CHECK(first["matches"] == Json::list({wanted.at(0), wanted.at(1)}));
    CHECK(scratch.shell("deadfall generate dungeon --floors 1 --seed 0 -o -" + where).json()["generator"]["seed"] ==
          wanted.at(0));

    CHECK(scratch.shell(sweep_command + "--seeds 1..5 --where 'loops>900'").exit_code == 1);
    const Run unknown = scratch.shell(sweep_command + "--seeds 1..5 --where 'dragons>1'");
    CHECK(unknown.exit_code == 2);
    CHECK_THAT(unknown.err, Contains("climbing_ducts"));
}

TEST_CASE("sweep --expect gates, --vary sets values side by side, and --compare names what changed") {
    const Scratch scratch;
    const std::string command = sweep_command + "--seeds 1..400 ";
    CHECK(scratch.shell(command + "--expect 'vent_share=0.3..0.5' -o old.json").exit_code == 0);
    CHECK(scratch.shell(command + "--expect 'vent_share=0.6..0.7'").exit_code == 1);
    CHECK(scratch.shell(command + "--expect 'total.rooms=..400'").exit_code == 1);
    CHECK_THAT(scratch.shell(command + "--set ducts.vent_chance=0.9 --compare old.json").out,
               Contains("ducts.vent_chance was 0.4 and is 0.9") && Contains("yes"));

    const Json runs = scratch.shell(command + "--vary ducts.vent_chance=0,0.4,1 -o -").json()["vary"]["runs"];
    CHECK(runs.at(0)["totals"]["vents"].integer() == 0);
    CHECK(runs.at(1)["totals"] == json_of(scratch.read("old.json"))["totals"]);
    CHECK(runs.at(2)["totals"]["vents"] == runs.at(2)["totals"]["climbing_ducts"]);
}

TEST_CASE("the interval is Wilson's") {
    const Rate rate{40, 100};
    CHECK(rate.low() == Approx(0.3094).margin(1e-4));
    CHECK(rate.high() == Approx(0.4980).margin(1e-4));
}

TEST_CASE("failures are given by rule with their command, and lists are capped and say so") {
    const Sweep sweep = failing_sweep({1, 70'000}, "walled in");
    const Tally& tally = sweep.runs[0].tally;
    CHECK(tally.failed_count == 10'000);
    CHECK(tally.failed.size() == most_failures_listed);
    CHECK(tally.metrics[0].bins.size() < 3000);
    const SweepSummary summary = summarise(sweep, {});
    CHECK_FALSE(summary.passed);
    CHECK_THAT(sweep_text(summary), Contains("goal-unreachable") && Contains("the lowest 20 of 10,000") &&
                                        Contains("deadfall generate dungeon --seed 7 --floors 1"));
}

TEST_CASE("a user's text stays text in CSV and Markdown") {
    const std::string text = "a|b\n<script>[x](y) \"q\"";
    const Sweep sweep = failing_sweep({7, 7}, text);
    CHECK_THAT(sweep_markdown(summarise(sweep, {})), !Contains("<script>") && !Contains("[x]") && Contains("a\\|b"));

    const Scratch scratch;
    scratch.shell(sweep_command + "--seeds 1..1 --vary 'name==1+1,say \"hi\"' -o rows.csv");
    CHECK(scratch.shell("/usr/bin/python3 -c \"import csv; [print(row[1]) for row in csv.reader(open('rows.csv'))]\"")
              .out == "vary name\n'=1+1\nsay \"hi\"\n");
}

TEST_CASE("Ctrl-C leaves a valid report of the seeds finished, marked partial") {
    const Scratch scratch;
    const Run run =
        scratch.shell("set -m; " + sweep_command +
                      "--seeds 1..999999999 -o part.json -o part.csv & "
                      "until [ -n \"$(find . -type f -size +8k)\" ]; do sleep 0.05; done; kill -INT $!; wait $!");
    CHECK(run.exit_code == 130);
    scratch.check_schema("sweep", "part.json");
    const Json report = json_of(scratch.read("part.json"));
    const auto rows = rows_of(scratch.read("part.csv"));
    CHECK(report["partial"].boolean());
    CHECK(std::ssize(rows) == report["seeds"].integer());
    CHECK(rows.back().at("seed") == std::to_string(rows.size()));
}

TEST_CASE("Chromium shows the report from the one file, with a user's text as text") {
    const Scratch scratch;
    const std::string name = "</title><img id=injected src=x><script>document.body.remove()</script>";
    REQUIRE(
        scratch.shell(sweep_command + "--seeds 1..50 -o report.html --set " + shell_quoted("name=" + name)).exit_code ==
        0);
    // The frame's own script reports on the page once every picture has loaded or failed.
    scratch.write("probe.html", R"html(<body><iframe src="report.html" onload="const page = this.contentDocument;
        document.body.textContent = JSON.stringify({heading: page.querySelector('h1').textContent.includes('injected'),
          injected: page.querySelectorAll('#injected, script').length, charts: page.querySelectorAll('svg').length,
          pictures: page.images.length, broken: [...page.images].filter(one => !one.naturalWidth).length,
          outside: page.querySelectorAll('link[href]:not([href^=data]), [src]:not([src^=data])').length})"></iframe>)html");
    const Run run = scratch.shell(
        "HOME=$PWD chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --user-data-dir=$PWD/profile --allow-file-access-from-files "
        "$([ $EUID = 0 ] && echo --no-sandbox) --dump-dom file://$PWD/probe.html | grep -o '{.*}'");
    const Json seen = run.json();
    CHECK(seen["heading"].boolean());
    CHECK(seen["charts"].integer() >= std::ssize(dungeon_metrics()) / 2);
    CHECK(seen["pictures"].integer() >= 3);
    for (const char* fault : {"injected", "broken", "outside"}) CHECK(seen[fault] == Json(0));
}
