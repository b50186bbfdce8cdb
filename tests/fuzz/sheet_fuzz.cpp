#include <cstdint>
#include <cstdlib>

#include "libgen/dungeon/sheet/sheet.hpp"

// Any text is read without a crash, its faults lie within it, and what is read can be written and read again.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace deadfall;
    const std::string text(reinterpret_cast<const char*>(data), size);
    const Document sheet = parse_sheet("fuzz.sheet", is_sheet(text) ? text : "dungeon sheet 1\n" + text);
    for (const Diagnostic& fault : sheet.diagnostics) {
        if (!fault.span || fault.span->begin > fault.span->end || fault.span->end > sheet.text.size()) std::abort();
    }
    if (!sheet.diagnostics.empty()) return 0;
    const Document again = parse_sheet("again.sheet", sheet_text(sheet.root));
    if (!again.diagnostics.empty() || !(again.root == sheet.root)) std::abort();
    return 0;
}
