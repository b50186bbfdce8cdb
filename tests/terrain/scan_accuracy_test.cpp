// These run the `accuracy` program, since test code is not optimised and making the ground is most of the work.
#include <sstream>

#include "libgen/core/text.hpp"
#include "tests/support/test.hpp"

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
void check_faults_at_most(const Run& run, const std::string& name, double share_of_ramps) {
    std::istringstream line = figures_of(run, name);
    double ramps = 0;
    double missed = 0;
    double misplaced = 0;
    double invented = 0;
    REQUIRE(line >> ramps >> missed >> misplaced >> invented);
    CAPTURE(name, missed, misplaced, invented);
    CHECK(missed + misplaced + invented <= share_of_ramps * ramps);
}

}  // namespace

TEST_CASE("the scan keeps its accuracy on made ground") {
    const Run run = Scratch().shell("accuracy");
    check_at_least(run, "scattered hills", 0.95);
    check_at_least(run, "scattered hills and mountains", 0.95);
    check_at_least(run, "crowded maps", 0.85);
    check_at_least(run, "crowded maps with mountains", 0.75);
    for (const char* name :
         {"mesas and terraces", "hewn mesas, cells of 0.5 to 2 m", "hewn mesas, cells of 3 to 5 m", "steep ramps",
          "square mesas along the grid", "mesas with no way up", "flats, slopes, cones and noise"})
        check_faults_at_most(run, name, 0);
    check_faults_at_most(run, "the same, rounded to 1 cm", 0.0005);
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
