#include <cstdint>
#include <cstdlib>

#include "libgen/core/error.hpp"
#include "tests/dungeon/promises.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace deadfall;
    Document document = parse_json("fuzz.json", {reinterpret_cast<const char*>(data), size});
    // A mesh's name would lead the fuzzer out into the file system.
    for (const JsonMember& monster : document.root["monsters"].members()) {
        if (monster.value.has("mesh")) return -1;
    }
    try {
        if (!test::broken_promise(read_dungeon_file(std::move(document))).empty()) std::abort();
    } catch (const Error&) {
        return -1;  // the tour is past a limit
    }
    return 0;
}
