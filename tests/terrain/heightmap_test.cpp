#include "libgen/terrain/heightmap.hpp"

#include <png.h>

#include <bit>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/terrain/heightmap_writer.hpp"
#include "tests/support/test.hpp"
#include "tests/terrain/landforms.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

constexpr HeightRange one_metre_a_level{0, 65535};
constexpr HeightRange one_metre_a_byte{0, 255};

std::string packed(const std::vector<std::int64_t>& samples, int bytes_each, ByteOrder order = ByteOrder::Big) {
    std::string bytes;
    for (const std::int64_t sample : samples) {
        for (int index = 0; index < bytes_each; ++index) {
            bytes += static_cast<char>(sample >> 8 * (order == ByteOrder::Big ? bytes_each - 1 - index : index));
        }
    }
    return bytes;
}

std::string packed_floats(const std::vector<float>& samples) {
    std::string bytes;
    for (const float sample : samples) bytes += packed({std::bit_cast<std::uint32_t>(sample)}, 4, ByteOrder::Little);
    return bytes;
}

struct Png {
    int colour = PNG_COLOR_TYPE_GRAY;
    int bits = 8;
    std::vector<std::int64_t> samples;  // for three columns and two rows
    std::vector<png_color> palette;
    bool interlaced = false;

    // With a gamma, which a reader of heights must ignore.
    [[nodiscard]] std::string bytes() const {
        std::string file;
        png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
        png_infop info = png_create_info_struct(png);
        const auto append = [](png_structp from, png_bytep data, std::size_t count) {
            static_cast<std::string*>(png_get_io_ptr(from))->append(data, data + count);
        };
        png_set_write_fn(png, &file, append, [](png_structp) {});
        png_set_IHDR(png, info, 3, 2, bits, colour, interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
        png_set_gAMA(png, info, 0.45455);
        if (!palette.empty()) png_set_PLTE(png, info, palette.data(), static_cast<int>(palette.size()));
        std::string pixels = packed(samples, bits == 16 ? 2 : 1);
        auto* first = reinterpret_cast<png_bytep>(pixels.data());
        std::array<png_bytep, 2> rows{first, first + pixels.size() / 2};
        png_set_rows(png, info, rows.data());
        png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
        png_destroy_write_struct(&png, &info);
        return file;
    }
};

// Row by row, with / between rows and _ for a hole.
std::string text_of(const HeightField& field) {
    std::string text;
    for (std::size_t index = 0; index < field.heights_m.values().size(); ++index) {
        if (index > 0) text += field.heights_m.cell_at(index).x == 0 ? " / " : " ";
        const float height_m = field.heights_m.values()[index];
        text += is_hole(height_m) ? "_" : decimal(height_m);
    }
    return text;
}

std::string heights_in(const std::string& bytes, const HeightmapOptions& options = {}) {
    return text_of(decode_heightmap(bytes, options).field);
}

std::string warnings_of(const std::string& bytes, const HeightmapOptions& options = {}) {
    return joined(decode_heightmap(bytes, options).warnings, "\n");
}

std::string refusal_of(const std::string& bytes, const HeightmapOptions& options = {}) {
    try {
        return "read as " + heights_in(bytes, options);
    } catch (const Error& error) {
        return error.what() + ("\n" + error.help());
    }
}

const std::string small_asc = "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4100000\ncellsize 2\n1 2 3\n4 5 600\n";

std::string translated_by_gdal(const std::string& asc, const std::string& arguments) {
    const Scratch scratch;
    scratch.write("in.asc", asc);
    const Run run = scratch.shell("gdal_translate -q -of GTiff " + arguments + " in.asc out");
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
    return scratch.read("out");
}

}  // namespace

TEST_CASE("statistics of real heightmaps equal GDAL's") {
    const auto folder = reference_path("reference/heightmaps");
    if (!folder) return;
    const auto [name, range] = GENERATE(table<std::string, std::optional<HeightRange>>({
        {"game-hills-16bit.png", one_metre_a_level},
        {"game-island-rgb8.png", one_metre_a_byte},
        {"cascades-slope-10m.asc", std::nullopt},
        {"mountains-float32.tif", std::nullopt},
    }));
    CAPTURE(name);
    const std::string path = *folder + "/" + name;
    const Json gdal = Scratch().shell("GDAL_PAM_ENABLED=NO gdalinfo -json -stats '" + path + "'").json();
    const auto figure = [&](std::string_view key) {
        return Approx(parse_number(gdal["bands"].at(0)["metadata"][""][key].text()).value()).epsilon(1e-9);
    };
    const HeightField field = read_heightmap({.file = path, .range = range}).field;
    const HeightStats stats = stats_of(field);
    CHECK(field.width() == gdal["size"].at(0).integer());
    CHECK(field.height() == gdal["size"].at(1).integer());
    CHECK(stats.min_m == figure("STATISTICS_MINIMUM"));
    CHECK(stats.max_m == figure("STATISTICS_MAXIMUM"));
    CHECK(stats.mean_m == figure("STATISTICS_MEAN"));
    CHECK(field.cell_m == Approx(range ? 1 : gdal["geoTransform"].at(1).number()).epsilon(0.001));
}

TEST_CASE("every kind of PNG gives its stored values") {
    const HeightmapOptions bytes{.range = one_metre_a_byte};
    const HeightmapOptions words{.range = one_metre_a_level};
    const std::vector<std::int64_t> low{0, 1, 100, 128, 254, 255};
    const std::vector<std::int64_t> high{0, 1, 256, 32896, 65534, 65535};
    const int bits = GENERATE(8, 16);
    const auto [colour, greys, alphas] = GENERATE(table<int, std::size_t, std::size_t>({{PNG_COLOR_TYPE_GRAY, 1, 0},
                                                                                        {PNG_COLOR_TYPE_GA, 1, 1},
                                                                                        {PNG_COLOR_TYPE_RGB, 3, 0},
                                                                                        {PNG_COLOR_TYPE_RGBA, 3, 1}}));
    Png png{.colour = colour, .bits = bits, .interlaced = GENERATE(false, true)};
    for (const std::int64_t sample : bits == 8 ? low : high) {
        png.samples.insert(png.samples.end(), greys, sample);
        png.samples.insert(png.samples.end(), alphas, 77);
    }
    CHECK(heights_in(png.bytes(), bits == 8 ? bytes : words) ==
          (bits == 8 ? "0 1 100 / 128 254 255" : "0 1 256 / 32896 65534 65535"));
}

TEST_CASE("the range spans the samples that a file could hold, not those that it does") {
    const std::string png = Png{.bits = 16, .samples = {13107, 13107, 26214, 26214, 39321, 39321}}.bytes();
    CHECK(heights_in(png, {.range = HeightRange{-10, 40}}) == "0 0 10 / 10 20 20");
    CHECK(heights_in(Png{.bits = 4, .samples = {0, 1, 2, 3, 14, 15}}.bytes(), {.range = HeightRange{0, 30}}) ==
          "0 2 4 / 6 28 30");
    CHECK(heights_in("P2 # by hand\n3 1\n1000\n0 250 1000\n", {.range = HeightRange{0, 8}}) == "0 2 8");
    CHECK(heights_in("P5 2 1 1000\n" + packed({500, 10}, 2), {.range = HeightRange{0, 100}}) == "50 1");
    CHECK_THAT(refusal_of(png), Contains("no units") && Contains("--height-range"));
    CHECK_THAT(refusal_of(png, {.range = HeightRange{5, 1}}), Contains("runs downwards"));
}

TEST_CASE("8-bit data is read, with a warning that gives the height step") {
    CHECK_THAT(warnings_of(Png{.samples = {0, 1, 2, 3, 4, 5}}.bytes(), {.range = HeightRange{0, 51}}),
               Contains("8-bit") && Contains("step of 0.2 m"));
    CHECK(warnings_of(Png{.bits = 16, .samples = {0, 1, 2, 3, 4, 5}}.bytes(), {.range = HeightRange{0, 51}}).empty());
}

TEST_CASE("a 16-bit file with few heights shows it in the account of the reading") {
    const std::string raw = packed({0, 257, 514, 771, 1028, 1285, 1542, 1799, 1799}, 2, ByteOrder::Little);
    const Heightmap read = decode_heightmap(raw, {.file = "a.raw", .range = HeightRange{0, 51}});
    CHECK(read.how_read ==
          "raw, 3 x 3, unsigned 16-bit, little-endian; samples 0 to 1799 in 8 levels, range 0..51 m; cell size 1 m "
          "(not in the file)");
    CHECK_THAT(joined(read.warnings, ""), Contains("8-bit data stored in 16 bits") && Contains("0.2 m"));
}

TEST_CASE("a raw file of the wrong size is refused with both sizes and the ones that would fit") {
    const HeightmapOptions options{.file = "a.r16", .range = one_metre_a_level};
    CHECK_THAT(refusal_of(std::string(2 * 33 * 65, 'x'), options),
               Contains("a.r16: expected 4232 bytes") && Contains("found 4290") && Contains("--raw-size 65x33"));
    CHECK_THAT(refusal_of(std::string(33 * 33, 'x'), options), Contains("--sample-type u8 --raw-size 33x33"));
    CHECK_THAT(refusal_of(std::string(4 * 33 * 33, 'x'), overlaid({.raw_size = GridSize{33, 33}}, options)),
               Contains("expected 2178 bytes") && Contains("found 4356") && Contains("--sample-type f32"));
}

TEST_CASE("the first row is z index 0 in every format, unless the rows are flipped") {
    const std::vector<std::int64_t> samples{1, 2, 3, 4, 5, 600};
    const std::string floats = packed_floats({1, 2, 3, 4, 5, 600});
    const HeightmapOptions levels{.range = one_metre_a_level};
    const HeightmapOptions raw{.raw_size = GridSize{3, 2}};
    const std::vector<std::pair<std::string, HeightmapOptions>> files{
        {Png{.bits = 16, .samples = samples}.bytes(), levels},
        {"P5\n3 2\n65535\n" + packed(samples, 2), levels},
        {"P2\n3 2\n65535\n1 2 3 4 5 600", levels},
        {packed(samples, 2, ByteOrder::Little), overlaid({.file = "a.R16", .range = levels.range}, raw)},
        {packed(samples, 2), overlaid({.file = "a.raw", .range = levels.range, .byte_order = ByteOrder::Big}, raw)},
        {floats, overlaid({.file = "a.r32"}, raw)},
        {small_asc, {}},
        {translated_by_gdal(small_asc, "-ot Float32"), {}},
        {"{\"width\":3,\"height\":2,\"tile_size\":1,\"planes\":[\"f32:height\"]}\n" + floats, {}},
    };
    for (const auto& [bytes, options] : files) {
        CAPTURE(decode_heightmap(bytes, options).how_read);
        CHECK(heights_in(bytes, options) == "1 2 3 / 4 5 600");
        CHECK(heights_in(bytes, overlaid({.flip_rows = true}, options)) == "4 5 600 / 1 2 3");
    }
}

TEST_CASE("channels that differ are not guessed at") {
    Png png{.colour = PNG_COLOR_TYPE_RGB, .samples = {1, 2, 3, 0, 255, 0}};
    png.samples.resize(18);
    const auto read = [&](Channels channels, HeightRange range) {
        return heights_in(png.bytes(), {.range = range, .channels = channels});
    };
    CHECK_THAT(refusal_of(png.bytes(), {.range = one_metre_a_byte}), Contains("differ") && Contains("--channels"));
    CHECK(read(Channels::RedGreen, one_metre_a_level) == "258 255 0 / 0 0 0");
    CHECK(read(Channels::GreenRed, one_metre_a_level) == "513 65280 0 / 0 0 0");
    CHECK(read(Channels::Blue, one_metre_a_byte) == "3 0 0 / 0 0 0");
    CHECK(read(Channels::RedGreenBlue, {0, 167772.15}) == "660.51 652.8 0 / 0 0 0");
}

TEST_CASE("a palette PNG gives the palette's greys, not its indices") {
    const Png png{.colour = PNG_COLOR_TYPE_PALETTE,
                  .bits = GENERATE(2, 8),
                  .samples = {0, 1, 2, 2, 1, 0},
                  .palette = {{200, 200, 200}, {10, 10, 10}, {90, 90, 90}}};
    CHECK(heights_in(png.bytes(), {.range = one_metre_a_byte}) == "200 10 90 / 90 10 200");
}

TEST_CASE("no-data cells are holes, and never lean on the heights round them") {
    const auto [declared, marker] =
        GENERATE(table<std::string, std::string>({{"NODATA_value -9999", "-9999"},
                                                  {"nodata_value 0", "0"},
                                                  {"NODATA_value nan", "nan"},
                                                  {"", "null"},
                                                  {"NODATA_value -3.4028234663852886e+38", "-3.40282e+38"},
                                                  {"", "-32768"}}));
    const HeightField field =
        decode_heightmap("ncols 4 nrows 1 cellsize 1 " + declared + "\n5 5 " + marker + " 8", {}).field;
    CHECK(text_of(field) == "5 5 _ 8");
    CHECK(stats_of(field).mean_m == 6);
    CHECK(is_hole(field.height_at({0, 0})));
    CHECK(field.gradient_at({-0.5, 0}) == Vec2{});
    CHECK(flags_from_slope(field, 40).values() == std::vector<CellFlags>{1, 1, 0, 1});
}

TEST_CASE("holes come from a TIFF's tag, a float's not-a-number and --no-data") {
    CHECK(heights_in(translated_by_gdal(small_asc, "-ot Int16 -a_nodata 5")) == "1 2 3 / 4 _ 600");
    CHECK(heights_in(packed_floats({2, hole, 3, 4}), {.file = "a.r32"}) == "2 _ / 3 4");
    CHECK(heights_in(packed({0, 257, 0, 514}, 2), {.file = "a.r16", .range = one_metre_a_level, .no_data = 0}) ==
          "_ 257 / _ 514");
    CHECK_THAT(refusal_of("ncols 1 nrows 1 nodata_value 3 3"), Contains("every cell"));
}

TEST_CASE("signed samples go below sea level") {
    CHECK(heights_in(packed({-430, 0, -32768, 12}, 2), {.file = "N31E035.hgt", .cell_m = 90}) == "-430 0 / _ 12");
    CHECK(heights_in(packed({-1, 0, 1, 2}, 2, ByteOrder::Little), {.file = "a.raw", .sample_type = SampleType::I16}) ==
          "-1 0 / 1 2");
    CHECK(heights_in(translated_by_gdal(small_asc, "-ot Int16 -scale 0 1 0 -1")) == "-1 -2 -3 / -4 -5 -600");
}

TEST_CASE("an ASC header is read by keyword") {
    const std::string text =
        GENERATE("ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ndx 2\ndy 2\nNODATA_value -1\n1.5 2 3\n4 5 6\n",
                 "\xEF\xBB\xBF"
                 "CELLSIZE 2\r\nYLLCENTER 7\r\nXLLCENTER 7\r\nNROWS 2\r\nNCOLS 3\r\n\r\n1.5\t2\t3\r\n4 5\r\n6",
                 "nrows 2\nncols 3\ncellsize 2,0\n1,5 2 3\n4 5 +6e0\n");
    const HeightField field = decode_heightmap(text, {}).field;
    CHECK(text_of(field) == "1.5 2 3 / 4 5 6");
    CHECK(field.cell_m == 2);
}

TEST_CASE("a cell size in degrees is refused until one in metres is given") {
    const std::string asc = "ncols 2\nnrows 1\nxllcorner 7.5\nyllcorner 46.2\ncellsize 0.000277778\n800 812\n";
    const std::string tiff = translated_by_gdal(asc, "-a_srs EPSG:4326 -a_ullr 7 47 9 46");
    for (const std::string& bytes : {asc, tiff}) {
        CHECK_THAT(refusal_of(bytes), Contains("degrees") && Contains("--cell-size"));
        CHECK(decode_heightmap(bytes, {.cell_m = 30}).field.cell_m == 30);
    }
    CHECK(decode_heightmap("ncols 2 nrows 1 xllcorner 0 yllcorner 0 cellsize 0.25 1 1.5", {}).field.cell_m == 0.25);
}

TEST_CASE("TIFFs from GDAL read alike in strips and tiles, compressed or not") {
    const HeightField field = sampled({40, 37, 2.5}, [](Vec2 at) { return 1000 + 4 * at.x + 12 * at.z; });
    const std::string arguments =
        GENERATE("-ot Float32 -co COMPRESS=LZW -co BLOCKYSIZE=5", "-ot Float64 -co BIGTIFF=YES",
                 "-ot Float32 -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=32 -co COMPRESS=DEFLATE -co PREDICTOR=3",
                 "-ot UInt16 -co ENDIANNESS=BIG -co TILED=YES", "-ot UInt16 -b 1 -b 1 -b 1 -co INTERLEAVE=BAND");
    CAPTURE(arguments);
    const std::string tiff = translated_by_gdal(encode_heightmap(field, ".asc").bytes, "-a_nodata none " + arguments);
    const HeightField read = decode_heightmap(tiff, {.range = one_metre_a_level}).field;
    CHECK(read.heights_m == field.heights_m);
    CHECK(read.cell_m == 2.5);
}

TEST_CASE("a file cut short anywhere is refused") {
    const std::string floats = packed_floats({1, 2, 3, 4, 5, 6});
    const std::vector<std::string> files{
        Png{.bits = 16, .samples = {1, 2, 3, 4, 5, 6}}.bytes(), translated_by_gdal(small_asc, "-ot Float32"),
        "P5 3 2 65535\n" + packed({1, 2, 3, 4, 5, 6}, 2), "ncols 3 nrows 2 1 2 3 4 5 6",
        "{\"width\":3,\"height\":2,\"planes\":[\"f32:height\"]}\n" + floats};
    const HeightmapOptions options{.range = one_metre_a_level};
    for (const std::string& file : files) {
        CHECK_THAT(refusal_of(file.substr(0, file.size() - 1), options), Contains("expected") && Contains("found"));
        for (std::size_t size = 0; size < file.size(); ++size) {
            REQUIRE_THROWS_AS(decode_heightmap(file.substr(0, size), options), Error);
        }
    }
}

TEST_CASE("what cannot be ground is refused with its cause") {
    std::string damaged = Png{.samples = {1, 2, 3, 4, 5, 6}}.bytes();
    damaged[damaged.find("IDAT") + 8] ^= 1;
    CHECK_THAT(refusal_of(damaged), Contains("damaged"));
    CHECK_THAT(refusal_of("P5 8194 8194 255\n"), Contains("8194 x 8194") && Contains("8193"));
    CHECK_THAT(refusal_of("ncols 2\nnrows 1\n1\nl0\n"), Contains("line 4: `l0` is not a number"));
    CHECK_THAT(refusal_of("ncols 2\nnrow 1\n1 2\n"), Contains("line 2") && Contains("did you mean `nrows`"));
    CHECK_THAT(refusal_of("ncols 2 nrows 1 1 1e20"), Contains("past the limit") && Contains("--no-data"));
    CHECK_THAT(refusal_of("ncols 3\nnrows 1\n1,2,3\n"), Contains("line 3") && Contains("apart with spaces"));
    CHECK_THAT(refusal_of("P2 2 1 10 3 11"), Contains("column 1, row 0 holds 11"));
    CHECK_THAT(refusal_of("version https://git-lfs.github.com/spec/v1\n", {.file = "a.png"}), Contains("git lfs pull"));
}

TEST_CASE("swapped bytes are noticed, and read the right way round") {
    std::vector<std::int64_t> slope;
    for (int index = 0; index < 100; ++index) slope.push_back(20000 + 7 * index);
    const HeightmapOptions options{.file = "a.raw", .range = one_metre_a_level};
    CHECK_THAT(warnings_of(packed(slope, 2, ByteOrder::Big), options), Contains("--byte-order big"));
    CHECK(warnings_of(packed(slope, 2, ByteOrder::Little), options).empty());
    CHECK(text_of(decode_heightmap(packed(slope, 2, ByteOrder::Big), options).field) ==
          text_of(decode_heightmap(packed(slope, 2, ByteOrder::Little), options).field));
}

TEST_CASE("a world size spans the first column to the last") {
    CHECK(decode_heightmap(small_asc, {.world_size_m = 100}).field.cell_m == 50);
    CHECK_THAT(refusal_of(small_asc, {.cell_m = 1, .world_size_m = 100}), Contains("keep one"));
}

TEST_CASE("a probe dump is read by its list of planes") {
    const std::string dump =
        R"({"width":2,"height":1,"tile_size":0.5,"planes":["u8:walkable","u16:new","f32:height","u8:terrain_type"]})"
        "\n" +
        packed({0, 1}, 1) + "skip" + packed_floats({7, 8.5}) + packed({5, 1}, 1);
    const Heightmap read = decode_heightmap(dump, {});
    CHECK(text_of(read.field) == "7 8.5");
    CHECK(read.field.cell_m == 0.5);
    CHECK(read.flags.values() == std::vector<CellFlags>{cell_flag::water, cell_flag::hill | cell_flag::walkable});
}

TEST_CASE("what is written reads back, holes included") {
    const std::string extension = GENERATE(".r16", ".r32", ".asc", ".height.png");
    Noise noise(1, 20, 6, 2);
    HeightField field = sampled({21, 13, 0.75}, [&](Vec2 at) { return noise.at(at) - 5; });
    field.heights_m[{3, 1}] = hole;
    const EncodedHeightmap encoded = encode_heightmap(field, extension);
    const HeightField read =
        decode_heightmap(encoded.bytes, overlaid({.file = "a" + extension}, encoded.reading)).field;
    REQUIRE(read.frame() == field.frame());
    CHECK(is_hole(read.heights_m[{3, 1}]));
    CHECK(stats_of(read).holes == 1);
    float worst_m = 0;
    for (std::size_t index = 0; index < field.heights_m.values().size(); ++index) {
        worst_m = std::fmax(worst_m, std::abs(read.heights_m.values()[index] - field.heights_m.values()[index]));
    }
    CHECK(worst_m <= (encoded.reading.range ? 30.0 / 65535 : 0));
}

TEST_CASE("ground that looks like no data, or like a survey in degrees, still reads back") {
    const std::string extension = GENERATE(".r32", ".asc");
    const HeightField field = sampled({2, 1, 0.5}, [](Vec2 at) { return at.x < 0 ? -9999 : 40; });
    const EncodedHeightmap encoded = encode_heightmap(field, extension);
    CHECK(heights_in(encoded.bytes, overlaid({.file = "a" + extension}, encoded.reading)) == "-9999 40");
}

TEST_CASE("bare samples that happen to spell a PNG's signature still read back") {
    HeightField field{Grid<float>(3, 2), 1};
    field.heights_m.values() = {0x5089, 0x474E, 0x0A0D, 0x0A1A, 0, 65535};
    const EncodedHeightmap encoded = encode_heightmap(field, ".r16");
    REQUIRE(encoded.bytes.starts_with("\x89PNG\r\n\x1A\n"));
    CHECK(decode_heightmap(encoded.bytes, overlaid({.file = "a.r16"}, encoded.reading)).field.heights_m.values() ==
          field.heights_m.values());
    CHECK_THAT(encoded.advice, Catch::Contains("--sample-type"));
}
