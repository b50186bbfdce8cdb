// These run the `accuracy` program, since test code is not optimised and making the ground is most of the work.
#include <sstream>

#include "libgen/core/text.hpp"
#include "tests/terrain/scan_checks.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

struct Row {
    double found = 0;
    double known = 0;
    double listed = 0;

    [[nodiscard]] double recall() const { return found / known; }
    [[nodiscard]] double precision() const { return found / listed; }
};

std::istringstream figures_of(const Run& run, const std::string& name) {
    INFO(name << " in\n" << run.out << run.err);
    const std::size_t start = run.out.find("\n" + name + "  ");
    REQUIRE(start != std::string::npos);
    return std::istringstream(run.out.substr(start + 1 + name.size()));
}

// "NAME  found/known recall  found/listed precision"
Row row_of(const Run& run, const std::string& name) {
    std::istringstream line = figures_of(run, name);
    Row row;
    char slash = 0;
    std::string recall;
    REQUIRE(line >> row.found >> slash >> row.known >> recall >> row.found >> slash >> row.listed);
    return row;
}

void check_at_least(const Run& run, const std::string& name, double share) {
    const Row row = row_of(run, name);
    CAPTURE(name);
    CHECK(row.recall() >= share);
    CHECK(row.precision() >= share);
}

// "NAME  ramps  missed  misplaced  invented"
MesaScore clean_row_of(const Run& run, const std::string& name) {
    std::istringstream line = figures_of(run, name);
    MesaScore row;
    REQUIRE(line >> row.ramps >> row.missed >> row.misplaced >> row.invented);
    return row;
}

}  // namespace

TEST_CASE("the scan keeps its accuracy on made ground") {
    const Run run = Scratch().shell("accuracy");
    check_at_least(run, "scattered hills", 0.95);
    check_at_least(run, "scattered hills and mountains", 0.95);
    check_at_least(run, "crowded maps", 0.85);
    check_at_least(run, "crowded maps with mountains", 0.75);
    for (const char* name : {"mesas and terraces", "hewn mesas, cells of 0.5 to 2 m", "hewn mesas, cells of 3 to 5 m",
                             "steep ramps", "square mesas along the grid"}) {
        CAPTURE(name);
        check_perfect(clean_row_of(run, name));
    }
    const MesaScore rounded = clean_row_of(run, "the same, rounded to 1 cm");
    REQUIRE(rounded.ramps > 0);
    CHECK(rounded.missed + rounded.misplaced + rounded.invented <= rounded.ramps / 2000);
    CHECK(clean_row_of(run, "mesas with no way up").invented == 0);
    CHECK(clean_row_of(run, "flats, slopes, cones and noise").invented == 0);
}

TEST_CASE("the game's caches are found in its heights alone") {
    const auto folder = reference_path("reference");
    if (!folder) return;
    const Run run = Scratch().shell("accuracy " + shell_quoted(*folder) + " --game-only");
    check_at_least(run, "pooled, without mountains", 0.85);
    check_at_least(run, "pooled, with mountains", 0.75);
    check_at_least(run, "probes", 0.85);
    check_at_least(run, "altered copies, without mountains", 0.85);
    check_at_least(run, "altered copies, with mountains", 0.75);
}
