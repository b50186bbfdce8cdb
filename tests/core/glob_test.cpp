#include "libgen/core/glob.hpp"

#include <fnmatch.h>

#include "libgen/core/rng.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;

TEST_CASE("a glob matches what the C library's fnmatch does") {
    const std::vector<std::string> parts{"a", "b", "/", "*", "*", "?", "[ab]", "[!a]", "[a-c]", "[]a]", "[a-]", "\\*"};
    const std::string letters = "aabbc/*]-";
    Rng rng(1, "glob");
    int matched = 0;
    for (int trial = 0; trial < 20'000; ++trial) {
        std::string pattern;
        std::string text;
        for (std::size_t left = rng.index(5); left > 0; --left) pattern += parts[rng.index(parts.size())];
        for (std::size_t left = rng.index(6); left > 0; --left) text += letters[rng.index(letters.size())];
        const bool expected = fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
        if (matches_glob(pattern, text) != expected) FAIL(pattern << " on " << text);
        matched += expected ? 1 : 0;
    }
    CHECK(matched > 1000);
}

TEST_CASE("a glob counts characters and not bytes, and an open bracket is plain") {
    CHECK(matches_glob("H?hle.json", "Höhle.json"));
    CHECK(matches_glob("H[öü]hle.json", "Höhle.json"));
    CHECK(matches_glob("old[1.json", "old[1.json"));
    CHECK_FALSE(matches_glob("*a*a*a*a*a*a*a*a*a*a*a*a*b", std::string(200, 'a')));
}
