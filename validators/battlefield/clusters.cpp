#include "validators/battlefield/clusters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "libgen/core/grid.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {

void FindingClusters::report(Reporter out) const {
    std::vector<std::vector<const Entry*>> clusters;
    std::map<std::pair<std::string_view, Cell>, std::size_t> cluster_in;
    for (const Entry& entry : entries_) {
        const Cell square{static_cast<int>(std::floor(entry.at.x / near_m_)),
                          static_cast<int>(std::floor(entry.at.z / near_m_))};
        auto found = cluster_in.find({entry.cause, square});
        for (const Cell step : eight_steps) {
            if (found == cluster_in.end()) found = cluster_in.find({entry.cause, square + step});
        }
        const std::size_t cluster = found == cluster_in.end() ? clusters.size() : found->second;
        if (cluster == clusters.size()) clusters.emplace_back();
        clusters[cluster].push_back(&entry);
        cluster_in.try_emplace({entry.cause, square}, cluster);
    }
    for (const std::vector<const Entry*>& cluster : clusters) {
        const Entry* gravest =
            *std::max_element(cluster.begin(), cluster.end(),
                              [](const Entry* one, const Entry* other) { return one->severity < other->severity; });
        std::vector<std::string> others;
        for (const Entry* entry : cluster) {
            if (entry != gravest) others.push_back(entry->pointer);
        }
        out.add(gravest->pointer, gravest->message + likewise_text(others), gravest->help).severity = gravest->severity;
    }
}

std::string likewise_text(const std::vector<std::string>& pointers) {
    constexpr std::size_t most_named = 6;
    if (pointers.empty()) return {};
    const std::span<const std::string> named = std::span(pointers).first(std::min(pointers.size(), most_named));
    return fmt::format("; so it is with {} more{} {}", pointers.size(),
                       named.size() < pointers.size() ? ", such as" : ":", listed(named, "and"));
}

}  // namespace deadfall
