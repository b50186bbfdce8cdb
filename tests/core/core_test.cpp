#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "libgen/core/error.hpp"
#include "libgen/core/parallel.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::test;

TEST_CASE("stable_hash gives FNV-1a's published values") {
    CHECK(stable_hash("") == 0xCBF29CE484222325U);
    CHECK(stable_hash("a") == 0xAF63DC4C8601EC8CU);
    CHECK(stable_hash("foobar") == 0x85944171F73967E8U);
}

TEST_CASE("streams differ by seed, stage and subject, and forking moves none") {
    Rng stream(7, "ducts", 1);
    const std::uint64_t first = Rng(stream).next();
    const std::set<std::uint64_t> draws{first, Rng(8, "ducts", 1).next(), Rng(7, "vents", 1).next(),
                                        Rng(7, "ducts", 2).next(), stream.fork(1).next()};
    CHECK(draws.size() == 5);
    CHECK(stream.next() == first);
}

TEST_CASE("between() is even over its range, both ends included") {
    Rng rng(1, "test");
    std::map<int, int> counts;
    for (int draw = 0; draw < 50'000; ++draw) ++counts[rng.between(-2, 2)];
    REQUIRE(counts.size() == 5);
    for (int value = -2; value <= 2; ++value) CHECK(counts[value] == Approx(10'000).margin(400));
}

TEST_CASE("portable functions agree with the C library") {
    for (int step = -200; step <= 200; ++step) {
        const double value = step * 0.173;
        CHECK(portable::sin(value) == Approx(std::sin(value)).epsilon(0).margin(1e-11));
        CHECK(portable::cos(value) == Approx(std::cos(value)).epsilon(0).margin(1e-11));
        CHECK(portable::atan2(value, 3 - step % 7) == Approx(std::atan2(value, 3 - step % 7)).epsilon(0).margin(1e-11));
        CHECK(portable::exp(value) == Approx(std::exp(value)).epsilon(1e-11));
        CHECK(portable::log(std::exp(value)) == Approx(value).epsilon(0).margin(1e-11));
    }
}

TEST_CASE("numbers are read whole and finite, and written without noise") {
    CHECK(parse_number("+1.5e1") == 15.0);
    for (const char* text : {"", "1,5", "1.5m", "nan", "inf", "1e999", "0x10"}) CHECK_FALSE(parse_number(text));
    CHECK_FALSE(parse_integer("99999999999999999999"));
    CHECK(decimal(-0.001) == "0");
    CHECK(decimal(2.50) == "2.5");
    CHECK(decimal(100) == "100");
}

TEST_CASE("closest() finds slips and nothing else") {
    const std::vector<std::string_view> known{"scripted", "owner_id", "ai"};
    CHECK(closest("scriptd", known) == "scripted");
    CHECK(closest("OwnerId", known) == "owner_id");
    CHECK_FALSE(closest("weather", known));
}

TEST_CASE("a user's text cannot start a line, an escape, a tag or a command") {
    const std::string text = "a\n\x1b[2J<b c='d'>&\"$(touch x)\xFF";
    CHECK(printable(text).find_first_of("\n\x1b\xFF") == std::string::npos);
    CHECK(printable("Été") == "Été");
    CHECK(markup_escaped(text).find_first_of("<>\"'") == std::string::npos);
    const std::string word = "it's $(a) `b` *";
    CHECK(Scratch().shell("printf %s " + shell_quoted(word)).out == word);
}

TEST_CASE("parallel_for reaches every index once, and passes an error on") {
    std::vector<int> visits(1000);
    with_jobs(3, [&] { parallel_for(visits.size(), [&](std::size_t index) { ++visits[index]; }); });
    CHECK(std::count(visits.begin(), visits.end(), 1) == 1000);
    CHECK_THROWS_WITH(parallel_for(10, [](std::size_t) { throw Error("stop"); }), "stop");
}

TEST_CASE("each folder includes only those before it") {
    const std::vector<std::string> layers{"libgen/core",
                                          "libgen/io",
                                          "libgen/dungeon",
                                          "libgen/terrain",
                                          "libgen/battlefield",
                                          "libgen/sim",
                                          "libgen/trial",
                                          "libgen/generate",
                                          "libgen/load",
                                          "libgen/measure",
                                          "libgen/mesh",
                                          "libgen/draw",
                                          "libgen/view",
                                          "libgen/export",
                                          "libgen/sweep",
                                          "validators",
                                          "api",
                                          "cli"};
    const auto layer_of = [&](std::string_view path) {
        return std::find_if(layers.begin(), layers.end(),
                            [&](const auto& name) { return path.starts_with(name + "/"); });
    };
    const Run run =
        Scratch().shell("cd " + shell_quoted(source_path("")) +
                        R"( && grep -rE '^#include "(libgen|validators|api|cli)/' libgen validators api cli)");
    const auto lines = split(trimmed(run.out), '\n');
    REQUIRE(lines.size() > 500);
    for (const std::string_view line : lines) {
        const auto from = layer_of(line);
        const auto to = layer_of(line.substr(line.find('"') + 1));
        const bool allowed =
            from != layers.end() && to <= from && !(*from == "libgen/terrain" && *to == "libgen/dungeon");
        if (!allowed) FAIL_CHECK(line);
    }
}

TEST_CASE("headers stay light, installed ones stand alone, the library never prints, and one file knows the system") {
    const auto found = [](const std::string& search) {
        const Run run = Scratch().shell("cd " + shell_quoted(source_path("")) + " && grep -rnE " + search);
        return run.out + run.err;
    };
    CHECK(
        found(
            "'#include <(CLI/|nlohmann/json.hpp|stb_|tiny_obj|oneapi)' --include='*.hpp' libgen validators api cli") ==
        "");
    CHECK(found(R"('#include ("(libgen|validators|api)/|<.*\.h)' include)") == "");
    CHECK(found(R"('std::(cout|cerr|exit|printf|puts)\b|fmt::print\(|\b(stdout|stderr)\b|os::(write|end)_' )"
                "--exclude=system.cpp libgen validators api") == "");
    CHECK(found(R"('_WIN32|#include <(unistd|fcntl|fnmatch|windows|sys/.*)\.h>' --exclude=system.cpp )"
                "libgen validators api cli") == "");
}
