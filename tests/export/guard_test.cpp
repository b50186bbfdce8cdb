// Nothing is lost: every command that writes, against every kind of file that it might find in its way.
#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "libgen/export/guarded_writer.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

struct Writer {
    std::string command;  // what follows `deadfall`, up to -o
    std::string other;    // the same command with a different result
    std::vector<std::string> sealed;
    std::vector<std::string> unsealed;
};

// Small inputs, so that some hundreds of runs stay quick.
void add_inputs(const Scratch& scratch) {
    for (const std::string name : {"a", "b"}) {
        const int size = name == "a" ? 0 : 1;
        scratch.write(
            name + ".json",
            fmt::format(R"({{"kind": "dungeon", "format": 1, "start": [1, 0, 1], "goal": [{}, 0, 1],
            "floors": [{{"rows": ["######", "#....#", "######"]}}], "furniture": [{}]}})",
                        3 + size, size == 0 ? "" : R"({"kind": "crate", "at": [2, 0, 1], "size": [0.5, 0.5, 0.5]})"));
        scratch.write(name + "-field.json", fmt::format(R"({{"grid": {{"width": {}, "height": 16}}}})", 16 + size));
    }
}

std::vector<Writer> writers() {
    const std::vector<std::string> pictures_and_meshes{".png", ".obj", ".glb"};
    const std::string small = "dungeon --size 24x24 --floors 1";
    const std::string gorge = shell_quoted(source_path("examples/maps/gorge.json"));
    const std::string ambush = shell_quoted(source_path("examples/arenas/vent_ambush.json"));
    const std::string from_above = shell_quoted(source_path("examples/arenas/vent_from_above.json"));
    return {
        {"generate " + small + " --seed 1",
         "generate " + small + " --seed 2",
         pictures_and_meshes,
         {".json", ".sheet"}},
        {"export a.json", "export b.json", {".png", ".obj", ".mtl", ".glb"}, {".json", ".sheet"}},
        {"export a-field.json", "export b-field.json", {".glb"}, {".json", ".r16", ".r32", ".asc", ".height.png"}},
        {"scan a-field.json", "scan b-field.json", {".png"}, {".json", ".asc"}},
        {"sweep " + small + " --seeds 1..1",
         "sweep " + small + " --seeds 1..2",
         {".json", ".md", ".html", ".png"},
         {".csv"}},
        {"merge one.json", "merge two.json", {".json", ".md"}, {}},
        {"simulate " + ambush, "simulate " + from_above, {".png"}, {".jsonl"}},
        {"simulate " + ambush + " --save-at 1", "simulate " + ambush + " --save-at 2", {}, {".json"}},
        {"aim " + gorge + " --target 63,44 --spread 4", "aim " + gorge + " --target 60,44 --spread 4", {".png"}, {}},
    };
}

void try_everything_in_the_way(const Scratch& scratch, const Writer& writer, const std::string& out, bool sealed) {
    CAPTURE(writer.command, out);
    const auto run = [&](const std::string& command, const std::string& flags = "") {
        return scratch.shell(fmt::format("deadfall {} -o {} {}", command, out, flags));
    };
    const auto check_kept = [&](const std::string& cause) {
        const std::string before = scratch.shell("ls -A; cksum out.*").out;
        const Run refused = run(writer.command);
        CHECK(refused.exit_code == 2);
        CHECK_THAT(refused.err, Contains(out) && Contains(cause) && Contains("--force"));
        CHECK(scratch.shell("ls -A; cksum out.*").out == before);
    };
    scratch.shell("rm -f out.*");
    for (const std::string& others :
         {scratch.read("a-field.json"), contents_of(source_path("examples/heightmaps/terraces.png"))}) {
        scratch.write(out, others);
        check_kept("holds something else");
    }
    REQUIRE(run(writer.command, "--force").exit_code == 0);
    const std::string ours = scratch.read(out);
    CHECK(run(writer.command).exit_code == 0);

    std::string edited = ours;
    edited[edited.size() / 2] ^= 1;
    for (const std::string& changed : {edited, ours + "\n"}) {
        scratch.write(out, changed);
        check_kept("holds something else");
    }

    scratch.write(out, ours);
    CHECK(run(writer.other).exit_code == (sealed ? 0 : 2));
    if (!sealed) REQUIRE(run(writer.other, "--force").exit_code == 0);
    CHECK(scratch.read(out) != ours);
    scratch.shell("chmod 444 " + out);
    check_kept("read-only");
}

}  // namespace

TEST_CASE("an output replaces only the same bytes, or an untouched picture, mesh, page or report") {
    const Scratch scratch;
    add_inputs(scratch);
    scratch.shell("deadfall sweep dungeon --size 24x24 --floors 1 --seeds 1..1 --shard 1/1 -o one.json");
    scratch.shell("deadfall sweep dungeon --size 24x24 --floors 1 --seeds 1..2 --shard 1/1 -o two.json");
    for (const Writer& writer : writers()) {
        for (const std::string& suffix : writer.sealed)
            try_everything_in_the_way(scratch, writer, "out" + suffix, true);
        for (const std::string& suffix : writer.unsealed)
            try_everything_in_the_way(scratch, writer, "out" + suffix, false);
    }
}

TEST_CASE("every command that has -o or changes a file has --force") {
    const Scratch scratch;
    for (const std::string command : {"generate", "export", "scan", "sweep", "merge", "simulate", "aim", "validate"}) {
        CHECK_THAT(scratch.deadfall({command, "--help"}).out, Contains("--force"));
    }
}

TEST_CASE("a hand-written material file that nobody named is kept, and then nothing is written") {
    const Scratch scratch;
    add_inputs(scratch);
    scratch.write("level.mtl", "newmtl wall\nKd 1 0 0\n");
    const Run run = scratch.shell("deadfall export a.json -o level.png -o level.obj");
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, Contains("level.mtl"));
    CHECK(scratch.shell("ls level.*").out == "level.mtl\n");
}

TEST_CASE("a report does not replace a map, nor a map a report, and --force never replaces an input") {
    const Scratch scratch;
    add_inputs(scratch);
    scratch.shell("deadfall sweep dungeon --size 24x24 --floors 1 --seeds 1..1 -o report.json; ln -s a.json link.json");
    scratch.write("recipe.json", R"({"kind": "dungeon-recipe", "floors": 1})");
    const std::string before = scratch.shell("cksum *").out;
    CHECK(scratch.shell("deadfall export a.json -o report.json").exit_code == 2);
    for (const std::string command :
         {"export a.json -o a.json", "export a.json -o link.json", "scan a-field.json -o ./a-field.json",
          "merge report.json -o report.json", "sweep dungeon --seeds 1..1 --recipe recipe.json -o recipe.json",
          "sweep dungeon --seeds 1..1 --compare report.json -o report.json",
          "generate dungeon --seed 1 --recipe recipe.json -o recipe.json", "simulate a.json --save-at 0 -o a.json"}) {
        CHECK_THAT(scratch.shell("deadfall " + command + " --force").err, Contains("would replace an input"));
    }
    CHECK(scratch.shell("cksum *").out == before);
}

TEST_CASE("a file that is saved while an output is being made is not replaced") {
    const Scratch scratch;
    const std::vector<OutputFile> outputs{{scratch.path("first.txt")}, {scratch.path("second.txt")}};
    {
        GuardedWriter writer(outputs, {}, Force::No);
        for (const OutputFile& output : outputs) writer.open(output.path)("ours");
        scratch.write("second.txt", "theirs");
        CHECK_THROWS_WITH(writer.commit(), Contains("second.txt") && Contains("changed while"));
    }
    CHECK(scratch.shell("ls -A; cat *").out == "second.txt\ntheirs");
}

TEST_CASE("an edit is refused if the file has changed since it was read, forced or not") {
    const Scratch scratch;
    const std::string path = scratch.write("map.json", "saved since");
    CHECK_THROWS_WITH(save_edit(path, "saved", "edited", Force::Yes), Contains("changed while"));
    CHECK(scratch.shell("ls -A; cat *").out == "map.json\nsaved since");
    save_edit(path, "saved since", "edited", Force::No);
    CHECK(scratch.read("map.json") == "edited");
}

TEST_CASE("of several runs of aim --write at once, each that says it added a trap did") {
    const Scratch scratch;
    scratch.write("map.json", contents_of(source_path("examples/maps/gorge.json")));
    const Run run = scratch.shell(
        "for id in one two three; do deadfall aim map.json --target 63,44 --owner 2 --id new_$id --write & done; wait");
    int added = 0;
    for (const std::string id : {"new_one", "new_two", "new_three"}) {
        const bool said = run.err.find("added `" + id) != std::string::npos;
        CHECK(said == (scratch.read("map.json").find(id) != std::string::npos));
        added += said ? 1 : 0;
    }
    CHECK(added >= 1);
}

TEST_CASE("with standard error closed, full or unread, a command still does its work") {
    const Scratch scratch;
    add_inputs(scratch);
    scratch.shell("deadfall export a.json -o expected.obj");
    for (const std::string stream : {"2>&-", "2>/dev/full", "2> >(:)"}) {
        CAPTURE(stream);
        CHECK(scratch.shell("rm -rf out; deadfall export a.json --godot -o out/expected.obj " + stream).exit_code == 0);
        CHECK(scratch.read("out/expected.obj") == scratch.read("expected.obj"));
        CHECK(scratch.shell("deadfall export absent.json -o x.png " + stream).exit_code == 2);
    }
    CHECK(scratch.shell("deadfall export a.json -o - >&-").exit_code == 2);
}
