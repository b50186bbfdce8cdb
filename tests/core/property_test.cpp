// Properties of reading, writing and linting, over inputs that RapidCheck makes from a fixed seed.
#include <rapidcheck.h>

#include <cstdlib>

#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/byte_edit.hpp"
#include "libgen/io/files.hpp"
#include "tests/support/test.hpp"
#include "validators/fixes.hpp"
#include "validators/lint.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

template <typename Property>
void check_property(Property property) {
    setenv("RC_PARAMS", "seed=1 max_success=60", 1);
    CHECK(rc::check(property));
}

Json any_json(Rng& rng, int depth) {
    const std::vector<Json> leaves{Json(), true, -1, 0, 0.1, 1e300, -1e300, 4294967296, "", "é\n\"\\", "scripted"};
    const std::size_t kind = depth == 0 ? 0 : rng.index(3);
    if (kind == 0) return leaves[rng.index(leaves.size())];
    Json value = kind == 1 ? Json::list() : Json::object();
    for (std::size_t left = rng.index(5); left > 0; --left) {
        Json part = any_json(rng, depth - 1);
        kind == 1 ? value.push(part) : value.set("k/" + std::to_string(left), part);
    }
    return value;
}

void list_pointers(const Json& value, const std::string& pointer, std::vector<std::string>& pointers) {
    pointers.push_back(pointer);
    for (std::size_t index = 0; index < value.items().size(); ++index) {
        list_pointers(value.at(index), child_pointer(pointer, index), pointers);
    }
    for (const JsonMember& member : value.members())
        list_pointers(member.value, child_pointer(pointer, member.key), pointers);
}

}  // namespace

TEST_CASE("written JSON reads back the same, and each value's span holds that value") {
    check_property([](std::uint64_t seed) {
        Rng rng(seed, "json");
        const Json value = any_json(rng, 4);
        const Document document = parse_json("a.json", json_text(value));
        RC_ASSERT(document.parsed && document.root == value);
        std::vector<std::string> pointers;
        list_pointers(value, "", pointers);
        for (const std::string& pointer : pointers) {
            const Span span = span_of(document, pointer, Part::Value);
            const Json there = parse_json("", document.text.substr(span.begin, span.end - span.begin)).root;
            RC_ASSERT(there == *value_at(value, pointer));
        }
    });
}

TEST_CASE("any bytes become one printable line") {
    check_property([](const std::string& bytes) {
        const std::string line = printable(bytes);
        RC_ASSERT(std::none_of(line.begin(), line.end(), [](char byte) { return byte >= 0 && byte < ' '; }));
        RC_ASSERT(parse_json("", json_quoted(line)).root.text() == line);
    });
}

TEST_CASE("a sound file with any one value replaced is linted, and its fixes settle") {
    const std::string example = GENERATE("maps/gorge.json", "dungeons/cellar.json", "broken/careless-pass.json");
    const Document sound = read_json_file(source_path("examples/" + example));
    std::vector<std::string> pointers;
    list_pointers(sound.root, "", pointers);
    const Scratch scratch;
    check_property([&](std::uint64_t seed) {
        Rng rng(seed, "damage");
        const Span span = span_of(sound, pointers[rng.index(pointers.size())], Part::Value);
        const std::string text = apply_edits(sound.text, {{span, json_line(any_json(rng, rng.between(0, 1)))}});
        const std::string path = scratch.write("file.json", text);
        const LintReport report = lint({path});
        RC_ASSERT(report.files.size() == 1U);
        for (const Finding& finding : report.findings) {
            RC_ASSERT(finding.start.line <= 1 + std::count(text.begin(), text.end(), '\n'));
        }
        for (const FixedFile& fixed : plan_fixes({path})) {
            write_file(path, fixed.after);
            RC_ASSERT(plan_fixes({path}).empty());
        }
    });
}
