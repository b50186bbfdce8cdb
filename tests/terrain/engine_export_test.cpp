#include "libgen/terrain/engine_sizes.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

TEST_CASE("a size is named for each engine that would not take this one") {
    CHECK(engine_size_advice({96, 96}) == "for Unity give --resample 65, and for Unreal give --resample 127");
    CHECK(engine_size_advice({513, 513}) == "for Unreal give --resample 505");
    CHECK(engine_size_advice({1009, 1009}) == "for Unity give --resample 1025");
    CHECK(engine_size_advice({253, 127}) == "for Unity give --resample 257");
    CHECK_THAT(engine_size_advice({513, 257}), Contains("for Unity give --resample 513"));
}

TEST_CASE("resampled heights keep the ground's extent, and GDAL reads them from the PNG") {
    const Scratch scratch;
    scratch.write("in.asc", "ncols 3\nnrows 2\nxllcorner 1000\nyllcorner 1000\ncellsize 4\n0 10 20\n20 30 40\n");
    const Run run = scratch.deadfall({"export", "in.asc", "-o", "a.height.png", "-o", "a.asc", "--resample", "5"});
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
    CHECK_THAT(run.out, Contains("height range 0..40 m") && Contains("5 x 5 samples, 2 x 1 m apart (8 x 4 m)"));
    CHECK_THAT(scratch.read("a.asc"), Contains("dx 2\ndy 1\n") && Contains("\n0 5 10 15 20\n5 10 15 20 25\n"));
    CHECK(scratch.shell("printf '0 0\\n1 0\\n4 4\\n' | gdallocationinfo -valonly a.height.png").out ==
          "0\n8192\n65535\n");
    CHECK(scratch.deadfall({"scan", "in.asc", "-o", "scanned.asc", "--resample", "5"}).exit_code == 0);
    CHECK(scratch.read("scanned.asc") == scratch.read("a.asc"));
    // Heights are never replaced unasked, though a picture in a .png would be.
    CHECK(scratch.deadfall({"export", "in.asc", "-o", "a.height.png"}).exit_code == 2);
    CHECK(scratch.deadfall({"export", "in.asc", "-o", "b.r16", "--resample", "1"}).exit_code == 2);
    CHECK_THAT(scratch.deadfall({"export", "in.asc", "-o", "b.png", "--resample", "5"}).err, Contains("--resample"));
}
