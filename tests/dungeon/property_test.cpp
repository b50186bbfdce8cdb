#include "tests/support/property.hpp"

#include <fmt/core.h>

#include <regex>

#include "tests/dungeon/promises.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

struct Stretch {
    std::size_t first = 0;
    std::size_t length = 0;
};

std::vector<Stretch> matches_in(const std::string& text, const char* pattern) {
    const std::regex wanted(pattern);
    std::vector<Stretch> found;
    for (auto match = std::sregex_iterator(text.begin(), text.end(), wanted); match != std::sregex_iterator();
         ++match) {
        found.push_back({static_cast<std::size_t>(match->position()), static_cast<std::size_t>(match->length())});
    }
    return found;
}

int any_below(int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); }

template <typename Item>
Item any_of(const std::vector<Item>& items) {
    return items[static_cast<std::size_t>(any_below(static_cast<int>(items.size())))];
}

}  // namespace

TEST_CASE("whatever is done to a dungeon, it is checked, and with no error it passes its tour") {
    const std::string cellar = contents_of(source_path("examples/dungeons/cellar.json"));
    const std::vector<Stretch> squares = matches_in(cellar, R"([#.,+L](?=[#.,+L]*#"))");
    const std::vector<Stretch> numbers = matches_in(cellar, R"(-?\d[\d.]*)");
    const std::vector<std::string> tiles{"#", "#", ".", ",", "+", "L"};
    const std::vector<std::string> odd_values{"-1", "1e9", "0.01", "null", "[]", "\"1\""};
    int sound = 0;
    int faulty = 0;
    check_seeded(
        [&] {
            std::string text = cellar;
            for (int left = any_below(20); left > 0; --left) {
                const Stretch square = any_of(squares);
                text.replace(square.first, 1, any_of(tiles));
            }
            const Stretch number = any_of(numbers);
            const std::string value =
                any_below(8) == 0 ? any_of(odd_values) : std::to_string(any_below(any_below(2) == 0 ? 4 : 24));
            if (any_below(2) == 0) text.replace(number.first, number.length, value);
            text.insert(1, fmt::format(R"("square_m": {},)", any_of<double>({3, 3, 3, 3.5, 2.9, 1.5})));

            const DungeonFile file = read_dungeon_file(parse_json("changed.json", text));
            RC_LOG(text);
            RC_ASSERT(std::string(broken_promise(file)) == "");
            Diagnostics found = file.diagnostics;
            check_dungeon(file.dungeon, found);
            ++(has_errors(found) ? faulty : sound);
        },
        1500);
    CHECK(sound > 150);
    CHECK(faulty > 150);
}
