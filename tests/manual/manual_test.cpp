// Holds the docs, the help and the schemas to the program.
#include <algorithm>
#include <regex>

#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "tests/manual/markdown.hpp"
#include "tests/manual/reference.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

std::vector<std::string> pages() {
    std::vector<std::string> paths = files_in(source_path("docs"), ".md");
    paths.push_back(source_path("README.md"));
    paths.push_back(source_path("CHANGELOG.md"));
    return paths;
}

// The commands in a page's `sh` blocks. Those in `bash` blocks are slow, or need more than the examples.
std::vector<std::string> commands_in(const std::string& page) {
    std::vector<std::string> commands;
    bool inside = false;
    for (const std::string_view line : split(page, '\n')) {
        if (line.starts_with("```")) {
            inside = line == "```sh";
        } else if (inside && !commands.empty() && commands.back().ends_with('\\')) {
            commands.back() += "\n" + std::string(line);
        } else if (inside && !line.empty()) {
            commands.emplace_back(line);
        }
    }
    return commands;
}

bool has_heading(const std::string& page, const std::string& anchor) {
    const std::string text = contents_of(page);
    return std::ranges::any_of(split(text, '\n'), [&](std::string_view line) {
        return line.starts_with('#') && anchor_of(line.substr(line.find(' ') + 1)) == anchor;
    });
}

std::vector<std::string> lines_of(const Run& run) {
    const auto lines = split(trimmed(run.out), '\n');
    return {lines.begin(), lines.end()};
}

}  // namespace

TEST_CASE("every command shown in the docs does as the page says") {
    std::size_t count = 0;
    for (const std::string& page : pages()) {
        const Scratch scratch;
        scratch.shell("cp -r " + shell_quoted(source_path("examples")) + " .");
        for (const std::string& command : commands_in(contents_of(page))) {
            const std::size_t mark = command.rfind("# exits ");
            const Run run = scratch.shell(command);
            INFO(page << ": " << command << "\n" << run.out.substr(0, 1000) << run.err);
            CHECK(run.exit_code == (mark == std::string::npos ? 0 : command.at(mark + 8) - '0'));
            ++count;
        }
    }
    CHECK(count > 40);
}

TEST_CASE("every link in the docs leads to a file, and to a heading in it") {
    std::vector<std::string> all = test::files_in(source_path("docs/reference"), ".md");
    for (const std::string& page : pages()) all.push_back(page);
    const std::regex link(R"(\]\(([^)#:]*)(#[^)]+)?\))");
    std::size_t count = 0;
    for (const std::string& page : all) {
        const std::string text = contents_of(page);
        for (std::sregex_iterator found(text.begin(), text.end(), link); found != std::sregex_iterator(); ++found) {
            const std::string target = found->length(1) == 0 ? page : beside(page, found->str(1));
            const bool leads =
                is_file(target) ? found->length(2) == 0 || has_heading(target, found->str(2)) : is_folder(target);
            if (!leads) FAIL_CHECK(page << " links to " << target << found->str(2));
            ++count;
        }
    }
    CHECK(count > 100);
}

TEST_CASE("the README links to every page, and some page shows every picture") {
    const std::string readme = contents_of(source_path("README.md"));
    for (const std::string& page : test::files_in(source_path("docs"), ".md")) {
        if (readme.find("(docs/" + file_name_of(page)) == std::string::npos) FAIL_CHECK("no link leads to " << page);
    }
    std::string manual;
    for (const std::string& page : pages()) manual += contents_of(page);
    for (const std::string& picture : test::files_in(source_path("docs/images"), ".png")) {
        if (manual.find("images/" + file_name_of(picture)) == std::string::npos)
            FAIL_CHECK("no page shows " << picture);
    }
}

TEST_CASE("each command's help ends with examples, which use only flags that it has") {
    const Scratch scratch;
    const std::vector<std::string> commands = command_names();
    REQUIRE(commands.size() >= 11);
    for (const std::string& command : commands) {
        const std::string help = scratch.deadfall({command, "--help"}).out;
        const std::size_t examples = help.rfind("Examples:");
        REQUIRE(examples != std::string::npos);
        CHECK_THAT(help.substr(examples), Contains("deadfall " + command));
        for (const std::string_view word : split(std::string_view(help).substr(examples), ' ')) {
            if (word.starts_with("--")) CHECK_THAT(help.substr(0, examples), Contains(std::string(trimmed(word))));
        }
    }
}

TEST_CASE("a slip on the command line exits 2 with a guess") {
    const Scratch scratch;
    for (const auto& [typed, meant] : std::map<std::string, std::string>{
             {"valdiate .", "validate"}, {"validate . --strcit", "--strict"}, {"validate . --format sarfi", "sarif"}}) {
        const Run run = scratch.shell("deadfall " + typed);
        CHECK(run.exit_code == 2);
        CHECK_THAT(run.err, Contains("did you mean `" + meant + "`"));
    }
    CHECK_THAT(scratch.deadfall({"--version"}).out, Catch::StartsWith("deadfall 0."));
}

TEST_CASE("every command reads its map once, so that it can come through a pipe") {
    const Scratch scratch;
    const std::string dungeon = " <(cat " + shell_quoted(source_path("examples/dungeons/cellar.json")) + ")";
    const std::string map = " <(cat " + shell_quoted(source_path("examples/maps/gorge.json")) + ")";
    for (const std::string& typed :
         {"validate" + dungeon, "simulate" + dungeon, "export -o -" + dungeon, "validate" + map, "simulate" + map,
          "export -o -" + map, "scan" + map, "aim --target 63,44" + map}) {
        const Run run = scratch.shell("deadfall " + typed);
        INFO(typed << "\n" << run.err);
        CHECK(run.exit_code == 0);
    }
}

TEST_CASE("every command takes bare samples under any name, once a flag gives their type") {
    const Scratch scratch;
    scratch.write("ground.dat", std::string(2 * 16 * 16, '\1'));
    for (const std::string typed : {"validate", "simulate", "scan", "export -o map.json"}) {
        const Run run = scratch.shell("deadfall " + typed + " ground.dat --sample-type u16 --height-range 0..9");
        INFO(typed << "\n" << run.out << run.err);
        CHECK(run.exit_code == 0);
    }
}

TEST_CASE("a sheet is still a sheet beside a flag for bare samples") {
    const std::string sheet = source_path("examples/dungeons/cold-store.sheet");
    CHECK(Scratch().deadfall({"validate", sheet, "--sample-type", "u16"}).exit_code == 0);
    CHECK_THAT(Scratch().deadfall({"simulate", sheet, "--sample-type", "u16"}).err, Contains("in a dungeon"));
}

TEST_CASE("bash completes commands, flags, their values and rules") {
    const auto completed = [](const std::string& words) {
        return Scratch()
            .shell("source <(deadfall completion bash); COMP_WORDS=(deadfall " + words +
                   "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _deadfall; echo \"${COMPREPLY[*]}\"")
            .out;
    };
    CHECK(completed("val") == "validate\n");
    CHECK(completed("sweep dungeon --sh") == "--shard\n");
    CHECK(completed("validate --format j") == "json junit\n");
    CHECK(completed("explain duplicate-k") == "duplicate-key\n");
}

TEST_CASE("schemas/ holds what the program prints") {
    const Scratch scratch;
    const auto names = lines_of(scratch.shell("deadfall schema | cut -d' ' -f1"));
    for (const std::string& name : names) {
        check_against_file(scratch.deadfall({"schema", name}).out, "schemas/" + name + ".schema.json");
    }
    CHECK(files_in(source_path("schemas"), ".json").size() == names.size());
}

TEST_CASE("the schemas describe every key that the generators write") {
    const Run run = Scratch().shell(
        "deadfall generate dungeon --seed 1 -o dungeon.json && deadfall generate battlefield --seed 1 --size 128x128 "
        "-o maps/map.json --mission missions/mission.json && deadfall validate --notes .");
    REQUIRE(run.exit_code == 0);
    CHECK_THAT(run.out, Contains("3 files") && !Contains("unknown-key"));
}

TEST_CASE("the examples lint clean, but for those that are broken on purpose") {
    const Run run = Scratch().shell("cd " + shell_quoted(source_path("examples")) +
                                    " && deadfall validate --strict maps missions arenas recipes dungeons/*.*");
    INFO(run.out << run.err);
    CHECK(run.exit_code == 0);
}
