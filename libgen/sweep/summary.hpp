#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libgen/sweep/sweep.hpp"

// A sweep put into words and tables, once, for the terminal, Markdown and HTML to lay out. Nothing is escaped yet.
namespace deadfall {

// What the sweep is held against.
struct Yardsticks {
    std::vector<Gate> gates;
    std::optional<Sweep> earlier;
    std::string earlier_name;
};

struct Remark {
    std::string text;
    std::string command;  // may be empty
};

struct SummarySection {
    std::string title;
    std::vector<std::vector<std::string>> rows;  // the first is the heading
    std::vector<Remark> remarks;
};

struct SweepSummary {
    std::string title;
    std::string verdict;
    bool passed = false;
    std::vector<SummarySection> sections;
};

[[nodiscard]] SweepSummary summarise(const Sweep& sweep, const Yardsticks& yardsticks);

// The command that makes this seed's map.
[[nodiscard]] std::string command_for(const Sweep& sweep, const SweepRun& run, Seed seed);
// "12,345"
[[nodiscard]] std::string grouped(std::int64_t number);

}  // namespace deadfall
