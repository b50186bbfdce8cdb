// One small survey, written by GDAL in the many ways that it can be.
#include <clocale>
#include <cstdlib>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/terrain/heightmap.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

const std::string as_surveyed = "100 101 102 / 103 104 110; 2 m";
const std::string in_utm = "-a_srs EPSG:32633 ";
const std::string to_feet = "-ot Float64 -scale 0 0.3048 0 1 ";
const std::string on_a_grid_of_feet = "-a_ullr 6000000 2000013.1234 6000019.685 2000000 ";

class GdalSurvey {
public:
    // `commands` start from in.asc, and `translate` is gdal_translate from that file.
    explicit GdalSurvey(const std::string& commands) {
        folder_.write("in.asc",
                      "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4100000\ncellsize 2\n"
                      "100 101 102\n103 104 110\n");
        const Run run = folder_.shell("translate() { gdal_translate -q in.asc \"$@\"; }; " + commands);
        INFO(commands << "\n" << run.err);
        REQUIRE(run.exit_code == 0);
    }

    // The rows with _ for a hole and then the cell size, or else the refusal and its help.
    [[nodiscard]] std::string read(const std::string& name = "out.tif", HeightmapOptions options = {}) const {
        options.file = folder_.path(name);
        try {
            const HeightField field = read_heightmap(options).field;
            std::string text;
            for (std::size_t index = 0; index < field.heights_m.values().size(); ++index) {
                if (index > 0) text += field.heights_m.cell_at(index).x == 0 ? " / " : " ";
                const float height_m = field.heights_m.values()[index];
                text += is_hole(height_m) ? "_" : decimal(height_m);
            }
            return text + "; " + decimal(field.cell_m) + " m";
        } catch (const Error& error) {
            return error.what() + ("\n" + error.help());
        }
    }

private:
    Scratch folder_;
};

// The flag that puts the survey at a point of a grid, with cells of `cell` in the grid's unit.
std::string placed(double easting, double northing, double cell = 2) {
    return "-a_ullr " + decimal(easting) + " " + decimal(northing + 2 * cell, 4) + " " +
           decimal(easting + 3 * cell, 4) + " " + decimal(northing) + " ";
}

}  // namespace

TEST_CASE("a survey on a metre grid keeps its cell size") {
    const std::string grid =
        GENERATE(std::string(in_utm), "-a_srs EPSG:27700 " + placed(400'000, 300'000),
                 "-a_srs EPSG:2056 " + placed(2'600'000, 1'200'000), "-a_srs EPSG:3035 " + placed(4'321'000, 3'210'000),
                 "-a_srs EPSG:5070 " + placed(0, 2'300'000), "-a_srs EPSG:27572 " + placed(600'000, 2'200'000),
                 "-a_srs 'LOCAL_CS[\"site\",UNIT[\"metre\",1]]' " + placed(0, 0),
                 std::string("-a_srs '+proj=tmerc +lon_0=11.5 +x_0=500000 +ellps=GRS80' "));
    CAPTURE(grid);
    CHECK(GdalSurvey("translate " + grid + "out.tif").read() == as_surveyed);
}

TEST_CASE("a survey on a grid that is not true to scale has its cells measured on the ground") {
    // Mercator's scale is 2 at 60 degrees north, and this polar grid's is 0.97 at the pole.
    const std::string grid =
        GENERATE("-a_srs EPSG:3857 " + placed(1e6, 8'399'738, 4), "-a_srs EPSG:3395 " + placed(1e6, -8'362'698, 3.99),
                 "-a_srs '+proj=merc +lon_0=3 +R=6378137' " + placed(0, 8'399'738, 4),
                 "-a_srs '+proj=stere +lat_0=50 +k=0.9 +datum=WGS84' " + placed(0, 0, 1.8),
                 "-a_srs '+proj=eqc +lat_ts=60 +R=6378137' " + placed(0, 6'679'169),
                 "-a_srs EPSG:3413 " + placed(1000, 1000, 1.94));
    CAPTURE(grid);
    CHECK(GdalSurvey("translate " + grid + "out.tif").read() == as_surveyed);
}

TEST_CASE("a projection that is spelt out in the keys reads alike in a host program's German locale") {
    const GdalSurvey survey("translate -a_srs '+proj=merc +k=0.5 +x_0=0.25 +R=6378137.5' " + placed(0, 0, 1) +
                            "out.tif");
    const Scratch locales;
    REQUIRE(locales.shell("localedef -i de_DE -f ISO-8859-1 ./de_DE").exit_code == 0);
    setenv("LOCPATH", locales.path().c_str(), 1);
    REQUIRE(std::setlocale(LC_ALL, "de_DE") != nullptr);
    // glibc's newlocale leaks its copy of this variable, which the sanitizers would report.
    unsetenv("LOCPATH");
    const std::string read = survey.read();
    std::setlocale(LC_ALL, "C");
    CHECK(read == as_surveyed);
}

TEST_CASE("cells that are not squares on the ground are refused until a size is given") {
    const std::string grid =
        GENERATE("-a_srs EPSG:4087 " + placed(1e6, 6'679'000), "-a_srs ESRI:54009 " + placed(5e6, 7e6),
                 in_utm + "-a_ullr 500000 4100006 500006 4100000 ",
                 in_utm + "-gcp 0 0 500000 4100004 -gcp 3 0 500006 4100004 -gcp 0 2 500000 4100000 ");
    CAPTURE(grid);
    const GdalSurvey survey("translate " + grid + "out.tif");
    CHECK_THAT(survey.read(), Contains("--cell-size"));
    CHECK(survey.read("out.tif", {.cell_m = 2}) == as_surveyed);
}

TEST_CASE("heights in another unit, or with a scale, become metres") {
    const std::string commands = GENERATE(
        "translate -a_srs EPSG:2227+6360 " + on_a_grid_of_feet + to_feet + "out.tif",
        "translate " + in_utm + to_feet + "out.tif && gdal_edit.py -units ft out.tif",
        "translate " + in_utm + "-scale 0 1 0 100 out.tif && gdal_edit.py -units Centimeters out.tif",
        std::string("translate -a_srs EPSG:32633+5715 -ot Float32 -scale 0 1 0 -1 out.tif"),  // depths
        std::string(
            "translate -a_srs EPSG:32633+5773 -ot UInt16 -scale 50 51 0 100 -a_scale 0.01 -a_offset 50 out.tif"),
        "translate " + in_utm + "-ot Byte -scale 100 101 0 10 -a_scale 0.1 -a_offset 100 out.tif",
        "translate " + in_utm + "-ot Int16 -scale 100 101 -9999 -9899 -a_scale 0.01 -a_offset 199.99 out.tif");
    CAPTURE(commands);
    CHECK(GdalSurvey(commands).read() == as_surveyed);
}

TEST_CASE("heights whose unit is in doubt are refused until a scale is given") {
    const auto [commands, cause, scale_m] = GENERATE(table<std::string, std::string, double>({
        {"translate -a_srs EPSG:2227 " + on_a_grid_of_feet + to_feet + "out.tif", "does not say", 0.3048},
        {"translate " + in_utm + "out.tif && gdal_edit.py -units storeys out.tif", "`storeys`", 1},
        {"translate -a_srs EPSG:32633+5773 out.tif && gdal_edit.py -units ft out.tif", "two units", 1},
        {"translate " + in_utm + "-ot UInt16 -scale 0 1 0 100 out.tif", "higher than any land", 0.01},
    }));
    CAPTURE(commands);
    const GdalSurvey survey(commands);
    CHECK_THAT(survey.read(), Contains(cause) && Contains("--height-scale"));
    CHECK(survey.read("out.tif", {.height_scale_m = scale_m}) == as_surveyed);
}

TEST_CASE("north is the first row and west the first column, however they are stored") {
    const auto [corners, heights] = GENERATE(table<std::string, std::string>({
        {"500000 4100000 500006 4100004", "103 104 110 / 100 101 102; 2 m"},
        {"500006 4100004 500000 4100000", "102 101 100 / 110 104 103; 2 m"},
        {"500006 4100000 500000 4100004", "110 104 103 / 102 101 100; 2 m"},
    }));
    CHECK(GdalSurvey("translate " + in_utm + "-a_ullr " + corners + " out.tif").read() == heights);
}

TEST_CASE("a mask or an alpha band makes holes") {
    const std::string masked = "translate " + in_utm + "-a_nodata 104 a.tif && ";
    const std::string commands =
        GENERATE(as<std::string>(),
                 "gdal_translate -q --config GDAL_TIFF_INTERNAL_MASK NO -mask mask -a_nodata none a.tif out.tif",
                 "gdal_translate -q --config GDAL_TIFF_INTERNAL_MASK YES -mask mask -a_nodata none a.tif out.tif",
                 "gdal_translate -q -of COG -mask mask -a_nodata none a.tif out.tif",
                 "gdalwarp -q -dstalpha -dstnodata None a.tif out.tif");
    CAPTURE(commands);
    CHECK(GdalSurvey(masked + commands).read() == "100 101 102 / 103 _ 110; 2 m");
}

TEST_CASE("a block that a sparse file leaves out is its no-data value, or else 0") {
    const std::string sparse = "translate -srcwin 0 0 3 3 -co SPARSE_OK=YES -co BLOCKYSIZE=1 " + in_utm;
    CHECK(GdalSurvey(sparse + "out.tif").read() == "100 101 102 / 103 104 110 / 0 0 0; 2 m");
    CHECK(GdalSurvey(sparse + "-a_nodata 0 out.tif").read() == "100 101 102 / 103 104 110 / _ _ _; 2 m");
}

TEST_CASE("the files that GDAL writes beside a raster are read with it") {
    const std::string mercator = "-a_srs EPSG:3857 " + placed(1e6, 8'399'738, 4);
    const std::string in_centimetres = "-ot UInt16 -scale 0 1 0 100 -a_scale 0.01 ";
    const auto [commands, name] = GENERATE_REF(table<std::string, std::string>({
        {"translate -co PROFILE=BASELINE " + mercator + in_centimetres + "out.tif", "out.tif"},
        {"translate -co PROFILE=GeoTIFF " + in_utm + in_centimetres + "out.tif", "out.tif"},
        {"translate -co PROFILE=BASELINE -co TFW=YES out.tif && rm -f out.tif.aux.xml", "out.tif"},
        {"translate " + mercator + in_centimetres + "out.png", "out.png"},
        {"translate " + mercator + "out.asc", "out.asc"},
        {"translate -a_srs EPSG:2227+6360 " + on_a_grid_of_feet + to_feet + "out.asc", "out.asc"},
        {R"(printf 'Projection UTM\r\nZone 33\r\nZunits NO\r\nUnits METERS\r\n' >in.prj)", "in.asc"},
    }));
    CAPTURE(commands);
    CHECK(GdalSurvey(commands).read(name) == as_surveyed);
}

TEST_CASE("a sidecar that cannot be understood is named, and never passed over") {
    CHECK_THAT(GdalSurvey("echo '<PAMDataset><SRS>' >in.asc.aux.xml").read("in.asc"),
               Contains("in.asc.aux.xml") && Contains("damaged"));
    CHECK_THAT(GdalSurvey("echo 'PROJCS[\"cut' >in.prj").read("in.asc"),
               Contains("not known") && Contains("--cell-size"));
}

TEST_CASE("of several bands, the one that is named is read") {
    const GdalSurvey survey("translate " + in_utm + "-b 1 -b 1 -scale_1 0 1 0 2 -scale_2 0 1 0 1 out.tif");
    CHECK_THAT(survey.read(), Contains("differ") && Contains("--channels"));
    CHECK(survey.read("out.tif", {.channels = Channels::Green}) == as_surveyed);
}

TEST_CASE("Terrain-RGB is read with its range, and is not taken for metres without it") {
    const Scratch scratch;
    // The height is -10000 + (65536 r + 256 g + b) / 10.
    scratch.write("in.ppm", "P6 2 1 255\n\x01\x8A\x88\x01\x8C\x7C");
    REQUIRE(scratch
                .shell("gdal_translate -q in.ppm a.png && gdal_translate -q " + in_utm +
                       "-a_ullr 500000 4100002 500004 4100000 in.ppm a.tif")
                .exit_code == 0);
    for (const char* name : {"a.png", "a.tif"}) {
        CHECK_THAT(scratch.deadfall({"scan", name}).err, Contains("Terrain-RGB"));
        CHECK_THAT(scratch.deadfall({"scan", name, "--channels", "rgb"}).err, Contains("--height-range"));
        CHECK_THAT(scratch.deadfall({"scan", name, "--channels", "rgb", "--height-range", "-10000..1667721.5"}).out,
                   Contains("heights 100 to 150 m"));
    }
}
