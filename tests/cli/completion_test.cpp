#include <string>

#include "libgen/core/text.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::test;

TEST_CASE("zsh completes commands, flags, their values, rules and files") {
    const Scratch scratch;
    scratch.write("cellar.json", "{}");
    const auto completed = [&](const std::string& typed) {
        const Run run = scratch.shell("timeout 60 zsh -f " + shell_quoted(source_path("tests/cli/complete.zsh")) + " " +
                                      shell_quoted("deadfall " + typed));
        return std::string(trimmed(run.out));
    };
    CHECK(completed("val") == "deadfall validate");
    CHECK(completed("sweep dungeon --sh") == "deadfall sweep dungeon --shard");
    CHECK(completed("generate b") == "deadfall generate battlefield");
    CHECK(completed("generate dungeon --rer") == "deadfall generate dungeon --reroll");
    CHECK(completed("validate a.json --format ju") == "deadfall validate a.json --format junit");
    CHECK(completed("explain duplicate-k") == "deadfall explain duplicate-key");
    CHECK(completed("validate a.json cel") == "deadfall validate a.json cellar.json");
    CHECK(completed("generate dungeon --seed cel") == "deadfall generate dungeon --seed cel");
}
