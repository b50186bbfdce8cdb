#pragma once

#include <map>
#include <optional>
#include <vector>

#include "libgen/dungeon/play/play_search.hpp"
#include "libgen/dungeon/play/zoning.hpp"
#include "libgen/dungeon/walk/way_search.hpp"

namespace deadfall {

// Measures the legs of a play by walking them. All that it is given must outlive it.
class LegWalker final : public LegMeasure {
public:
    // With `in_metres` false it counts whole squares, which is several times quicker.
    LegWalker(WalkGraph& walk, const Zoning& zoning, const PlayRules& rules, bool in_metres)
        : walk_(walk), zoning_(zoning), rules_(rules), search_(walk), in_metres_(in_metres) {}

    // Says where the next search starts and ends. With no `ends`, a leg into a plain zone ends as soon as it is in it.
    void aim(WalkGraph::Place from, std::vector<WalkGraph::Place> ends);
    // Null if the leg cannot be walked.
    [[nodiscard]] const WalkedWay* way_of(const PlayLeg& leg);

    [[nodiscard]] double least_length(const PlayLeg& leg) override;
    [[nodiscard]] double least_length_to_end(PlayZoneId from) override;
    [[nodiscard]] std::optional<double> length(const PlayLeg& leg) override;
    [[nodiscard]] bool is_worn_out() const override;

private:
    [[nodiscard]] WalkGraph::Place place_in(PlayZoneId zone);
    [[nodiscard]] Vec3 point_of(WalkGraph::Place place) const;
    [[nodiscard]] Vec3 point_in(PlayZoneId zone);
    [[nodiscard]] std::optional<WalkedWay> find_way(const PlayLeg& leg);

    WalkGraph& walk_;
    const Zoning& zoning_;
    const PlayRules& rules_;
    WaySearch search_;
    bool in_metres_;
    WalkGraph::Place from_;
    std::vector<WalkGraph::Place> ends_;
    std::size_t searched_before_ = 0;
    std::vector<std::optional<Vec3>> points_;                 // by zone, of those that are one node
    std::map<PlayLeg, std::optional<WalkedWay>> fixed_ways_;  // between two such zones
    std::map<PlayLeg, std::optional<WalkedWay>> aimed_ways_;  // from the start of this search, or to its end
};

}  // namespace deadfall
