#include "libgen/core/text.hpp"
#include "libgen/io/byte_edit.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/safe_file.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

TEST_CASE("positions count lines from 1 and columns in code points, whatever the line ends") {
    for (const std::string lead : {"{\n", "{\r\n", "\xEF\xBB\xBF{\n"}) {
        const Document document = parse_json("a.json", lead + "\"é/~\": [1, 22]}");
        REQUIRE(document.parsed);
        const Position at = position_of(document, {.pointer = "/é~1~0/1"});
        CHECK(std::pair(at.line, at.column) == std::pair(2, 12));
    }
}

TEST_CASE("a fault of syntax is named and placed") {
    struct Case {
        std::string text;
        std::string place;
        std::string cause;
    };
    for (const Case& bad : std::vector<Case>{{"", "1:1", "empty"},
                                             {"{\"a\": 1,}", "1:8", "trailing comma"},
                                             {"{\n // why\n}", "2:2", "comments"},
                                             {"{\"a\": [1", "1:9", "ends before"},
                                             {R"({"a": "expected end of input)", "1:7", "ends before"},
                                             {R"({"a": "UTF-8 \q"})", "1:15", "backslash"},
                                             {R"({} "open)", "1:4", "more follows"},
                                             {"{\"a\": NaN}", "1:7", "finite"},
                                             {"{\"a\": 1e999}", "1:7", "finite"},
                                             {"{\"a\": True}", "1:7", "not JSON"},
                                             {"{\"a\": .5}", "1:7", "spells a number"},
                                             {"{\"a\": 1 \"b\": 2}", "1:9", "comma"},
                                             {"{\"a\": \"caf\xE9\"}", "1:11", "UTF-8"},
                                             {std::string("\xFF\xFE{\0}\0", 6), "1:1", "UTF-16"},
                                             {std::string("{}\0{}", 5), "1:3", "NUL"},
                                             {"{\n<<<<<<< ours\n}", "2:1", "merge conflict"},
                                             {std::string(65, '['), "1:65", "64 levels"}}) {
        const Document document = parse_json("a.json", bad.text);
        REQUIRE_FALSE(document.parsed);
        CHECK_THAT(located_message(document, document.diagnostics.at(0)),
                   Contains("a.json:" + bad.place + ":") && Contains(bad.cause));
    }
    CHECK(parse_json("a.json", std::string(64, '[') + std::string(64, ']')).parsed);
}

TEST_CASE("of two equal keys the last counts, and is reported") {
    const Document document = parse_json("a.json", R"({"list": [{"a": 1, "a": 2}]})");
    CHECK(document.root["list"].at(0)["a"].integer() == 2);
    REQUIRE(document.diagnostics.size() == 1);
    CHECK(document.diagnostics[0].pointer == "/list/0/a");
}

TEST_CASE("what is read and written back keeps the order of keys and the spelling of numbers") {
    const std::string text = R"({"z": 1.50, "a": 12345678901234567890123, "m": 1E3})";
    CHECK(json_line(json_of(text)) == text);
}

TEST_CASE("an edit follows the file's indentation and line ends, and leaves the rest alone") {
    const Document document = parse_json("a.json", "{\r\n\t\"list\": [\r\n\t\t1\r\n\t],\r\n\t\"b\" : 2.0\r\n}");
    CHECK(apply_edits(document.text, {append_item(document, "/list", 5), set_member(document, "", "c", true)}) ==
          "{\r\n\t\"list\": [\r\n\t\t1,\r\n\t\t5\r\n\t],\r\n\t\"b\" : 2.0,\r\n\t\"c\": true\r\n}");
}

TEST_CASE("a write keeps permissions and links, and one that is given up leaves nothing") {
    const Scratch scratch;
    scratch.shell("echo old > real && chmod 640 real && ln -s real link");
    SafeFile(scratch.path("link")).write("half");
    CHECK(scratch.shell("cat real; ls -A").out == "old\nlink\nreal\n");
    write_file(scratch.path("link"), "new\n");
    CHECK(scratch.shell("cat real; stat -c %a real; readlink link").out == "new\n640\nreal\n");
}

TEST_CASE("a file that cannot be read is named with the cause") {
    const Scratch scratch;
    CHECK_THROWS_WITH(read_json_file(scratch.path("absent.json")), Contains("absent.json") && Contains("o such file"));
    scratch.shell("truncate -s 33M huge.json");
    CHECK_THROWS_WITH(read_json_file(scratch.path("huge.json")), Contains("huge.json") && Contains("32 MiB"));
}
