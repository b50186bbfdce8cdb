#pragma once

#include <string>
#include <vector>

#include "libgen/core/geometry.hpp"
#include "validators/rule.hpp"

namespace deadfall {

// Gathers findings that have one cause, such as a row of troops in one river, and reports the first for them all.
class FindingClusters {
public:
    struct Entry {
        std::string cause;  // only equal causes are gathered
        Vec2 at;
        std::string pointer;
        std::string message;
        std::string help;
        Severity severity = Severity::Warning;
    };

    // An entry joins those within about `near_m` of it, and so a chain of them is one cluster.
    explicit FindingClusters(double near_m) : near_m_(near_m) {}

    void add(Entry entry) { entries_.push_back(std::move(entry)); }
    // Each finding is the gravest of its cluster, and names some of the others.
    void report(Reporter out) const;

private:
    double near_m_;
    std::vector<Entry> entries_;
};

// "; so it is with 2 more: /spawns/4 and /spawns/5", or nothing if there are none.
[[nodiscard]] std::string likewise_text(const std::vector<std::string>& pointers);

}  // namespace deadfall
