// These run the `scan_accuracy` program, since test code is not optimised and making the ground is most of the work.
#include <sstream>

#include "libgen/core/text.hpp"
#include "tests/terrain/scan_checks.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

std::istringstream figures_of(const Run& run, const std::string& name) {
    INFO(name << " in\n" << run.out << run.err);
    const std::size_t start = run.out.find("\n" + name + "  ");
    REQUIRE(start != std::string::npos);
    return std::istringstream(run.out.substr(start + 1 + name.size()));
}

void check_recall_and_precision(const Run& run, const std::string& name, double least) {
    double known = 0;
    double listed = 0;
    double paired = 0;
    std::istringstream line = figures_of(run, name);
    REQUIRE(line >> known >> listed >> paired);
    CAPTURE(name);
    CHECK(paired / known >= least);
    CHECK(paired / listed >= least);
}

MesaScore mesa_row_of(const Run& run, const std::string& name) {
    std::istringstream line = figures_of(run, name);
    MesaScore row;
    REQUIRE(line >> row.ramps >> row.missed >> row.misplaced >> row.invented);
    return row;
}

}  // namespace

TEST_CASE("the scan keeps its accuracy on mesas, and on ground with no ramps") {
    constexpr std::size_t grounds = 300;
    const Run run = Scratch().shell("scan_accuracy mesas " + std::to_string(grounds));
    for (const char* name : {"mesas and terraces", "the same, rounded to 1 cm", "hewn mesas, cells of 0.5 to 2 m",
                             "hewn mesas, cells of 3 to 5 m", "square mesas along the grid", "steep ramps",
                             "the same, with 1 cm of noise"}) {
        CAPTURE(name);
        const MesaScore row = mesa_row_of(run, name);
        CHECK(100 * (row.missed + row.misplaced) <= row.ramps);
        CHECK(100 * row.invented < row.ramps);
    }
    CHECK(100 * mesa_row_of(run, "mesas with no way up").invented < grounds);
    CHECK(100 * mesa_row_of(run, "flats, slopes, cones and noise").invented < grounds);
}

TEST_CASE("the caches of random maps are found in their heights alone") {
    check_recall_and_precision(Scratch().shell("scan_accuracy maps 30"), "crowded maps", 0.8);
}

TEST_CASE("the game's caches are found in its heights alone") {
    const auto folder = reference_path("reference/fd1c5d08");
    if (!folder) return;
    const Run run = Scratch().shell("scan_accuracy game " + shell_quoted(*folder));
    check_recall_and_precision(run, "pooled maps", 0.8);
    check_recall_and_precision(run, "pooled probes", 0.8);
}
