#pragma once

#include <span>
#include <string>
#include <string_view>

#include "libgen/core/diagnostic.hpp"

namespace deadfall {

// The files that a rule's examples stand in. An example is a JSON object whose keys replace those of `text`,
// so that it shows only what matters. Where `text` is empty, the example is the whole file.
struct ExampleSetting {
    std::string_view file = "map.json";  // the file that is checked
    std::string_view text;
    std::string_view other_file;  // one more that it needs, such as a mission's map
    std::string_view other_text;
};

// `explain` and the rule reference are made from these, and a test runs both examples of each.
struct Rule {
    std::string_view id;  // kebab-case; never renamed or reused
    Severity severity = Severity::Error;
    std::string_view summary;  // one line: what is found
    std::string_view why;      // what happens in play if it stays
    std::string_view bad;      // raises the rule
    std::string_view mended;   // raises neither it nor any error
    ExampleSetting setting;
};

// Adds a finding at the rule's own severity, and returns it for any further detail.
Diagnostic& report(Diagnostics& out, const Rule& rule, std::string pointer, std::string message, std::string help);

}  // namespace deadfall
