#include "libgen/dungeon/play/clear_zones.hpp"

#include <algorithm>
#include <utility>

namespace deadfall {
namespace {

using Index = WalkMap::Index;

bool can_be_taken(WalkGraph& exact, const Zoning::Exit& exit, std::vector<WalkGraph::Step>& steps) {
    const std::optional<WalkGraph::Node> from = exact.only_node(exit.from);
    const std::optional<WalkGraph::Node> to = exact.only_node(exit.step.to.node);
    if (!from || !to) return false;
    if (exact.is_whole_square(*from) && exact.is_whole_square(*to)) return true;
    exact.steps_from(*from, steps);
    return std::ranges::any_of(steps, [&](const WalkGraph::Step& step) {
        return step.to.node == *to && step.kind == exit.step.kind && step.index == exit.step.index;
    });
}

// Spreads from the first gate of each zone. The search of a zone stops once it has met all of that zone's gates.
bool centre_lines_join(const Zoning& zoning, const CentreLines& lines, std::span<const Index> gates) {
    constexpr std::uint8_t is_gate = 1;
    constexpr std::uint8_t is_met = 2;
    std::vector<std::uint8_t> marks(lines.flags().size());
    std::vector<std::size_t> gates_left(zoning.graph().zones.size());
    for (const Index gate : gates) {
        if (std::exchange(marks[gate], is_gate) == 0) ++gates_left[zoning.zone_of(gate).index()];
    }
    const std::array<Index, 4> steps = lines.map().steps();
    std::vector<Index> queue(lines.map().open_count() + 2);
    for (const Index gate : gates) {
        if ((marks[gate] & is_met) != 0) continue;
        const PlayZoneId zone = zoning.zone_of(gate);
        std::size_t left = gates_left[zone.index()];
        marks[gate] |= is_met;
        queue[0] = gate;
        for (std::size_t head = 0, end = 1; head < end && left > 0; ++head) {
            const Index square = queue[head];
            left -= marks[square] & is_gate;
            // Written without a branch, since which squares are new cannot be foreseen.
            for (unsigned side = 0; side < steps.size(); ++side) {
                const Index next = square + steps[side];
                const unsigned shut = (lines.flags()[square] & 1U << side) | (lines.flags()[next] & 1U << (side ^ 2U));
                const unsigned is_new = static_cast<unsigned>(((marks[next] & is_met) | shut) == 0) &
                                        static_cast<unsigned>(zoning.zone_of(next) == zone);
                marks[next] |= static_cast<std::uint8_t>(is_new * is_met);
                queue[end] = next;
                end += is_new;
            }
        }
        if (left > 0) return false;
    }
    return true;
}

}  // namespace

bool furniture_changes_no_play(const Zoning& past_furniture, WalkGraph& exact, const CentreLines& lines) {
    std::vector<Index> gates{past_furniture.first_node(past_furniture.graph().start)};
    if (!exact.only_node(gates.front())) return false;
    std::vector<WalkGraph::Step> steps;
    for (const Zoning::Exit& exit : past_furniture.exits()) {
        if (!can_be_taken(exact, exit, steps)) return false;
        gates.insert(gates.end(), {exit.from, exit.step.to.node});
    }
    return centre_lines_join(past_furniture, lines, gates);
}

}  // namespace deadfall
