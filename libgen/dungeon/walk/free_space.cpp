#include "libgen/dungeon/walk/free_space.hpp"

#include "libgen/dungeon/disjoint_sets.hpp"

namespace deadfall {
namespace {

// Far below the room that an exact fit is given, and far above the rounding of a coordinate.
constexpr double hair_m = 1e-9;
// An outline is upright at its ends, where a rounding in x makes a much larger one in z.
constexpr double slack_m = fit_tolerance_m / 8;
constexpr int deepest_halving = 24;

std::array<Vec2, 4> corners_of(Footprint box) {
    return {box.min, Vec2{box.max.x, box.min.z}, box.max, Vec2{box.min.x, box.max.z}};
}

}  // namespace

FreeSpace::FreeSpace(Footprint area, std::span<const Obstacle> obstacles, double radius_m)
    : area_(area), radius_m_(radius_m) {
    for (const Obstacle& obstacle : obstacles) {
        if (squared_gap(obstacle.box, area) < radius_m * radius_m) boxes_.push_back(obstacle.box);
    }
    double from_x = area.min.x;
    for (const double x : cuts()) {
        if (x - from_x < hair_m || area.max.x - x < hair_m) continue;
        add_slots(from_x, x);
        from_x = x;
    }
    add_slots(from_x, area.max.x);
    find_parts();
    find_portals();
}

std::vector<double> FreeSpace::cuts() const {
    std::vector<double> cuts;
    for (std::size_t index = 0; index < boxes_.size(); ++index) {
        const Footprint box = boxes_[index];
        cuts.insert(cuts.end(), {box.min.x - radius_m_, box.min.x, box.max.x, box.max.x + radius_m_});
        for (const Vec2 corner : corners_of(box)) {
            for (const double z : {area_.min.z, area_.max.z}) {
                const double squared_m = radius_m_ * radius_m_ - (z - corner.z) * (z - corner.z);
                if (squared_m < 0) continue;
                for (const double sign : {-1.0, 1.0}) add_cut({corner.x + sign * std::sqrt(squared_m), z}, cuts);
            }
        }
        for (const Footprint other : std::span(boxes_).first(index)) {
            if (squared_gap(box, other) > 4 * radius_m_ * radius_m_) continue;
            add_crossings(box, other, cuts);
            add_crossings(other, box, cuts);
        }
    }
    std::sort(cuts.begin(), cuts.end());
    return cuts;
}

// Where the arcs of `a` cross the straight top and bottom of `b`, and its arcs. Two circles cross twice, and the
// call with the boxes swapped finds the other point.
void FreeSpace::add_crossings(Footprint a, Footprint b, std::vector<double>& cuts) const {
    const double squared_radius = radius_m_ * radius_m_;
    for (const Vec2 corner : corners_of(a)) {
        if (squared_gap(b, {corner, corner}) > 4 * squared_radius) continue;
        for (const double z : {b.min.z - radius_m_, b.max.z + radius_m_}) {
            const double squared_m = squared_radius - (z - corner.z) * (z - corner.z);
            if (squared_m < 0) continue;
            for (const double sign : {-1.0, 1.0}) add_cut({corner.x + sign * std::sqrt(squared_m), z}, cuts);
        }
        for (const Vec2 other : corners_of(b)) {
            const Vec2 half = (other - corner) / 2;
            const double squared_half = dot(half, half);
            if (squared_half == 0 || squared_half > squared_radius) continue;
            add_cut(corner + half + perpendicular(half) * std::sqrt(squared_radius / squared_half - 1), cuts);
        }
    }
}

// A crossing outside the area or buried in an outline changes no slot.
void FreeSpace::add_cut(Vec2 point, std::vector<double>& cuts) const {
    if (squared_gap(area_, {point, point}) > hair_m * hair_m) return;
    const double buried_m = radius_m_ - slack_m;
    for (const Footprint box : boxes_) {
        if (squared_gap(box, {point, point}) < buried_m * buried_m) return;
    }
    cuts.push_back(point.x);
}

FreeSpace::Stretch FreeSpace::outline(int box, double x) const {
    const Footprint& own = boxes_[static_cast<std::size_t>(box)];
    const double beyond_m = std::max({own.min.x - x, x - own.max.x, 0.0});
    const double bulge_m = std::sqrt(std::max(radius_m_ * radius_m_ - beyond_m * beyond_m, 0.0));
    return {own.min.z - bulge_m, own.max.z + bulge_m};
}

FreeSpace::Stretch FreeSpace::stretch(const Slot& slot, double x) const {
    return {slot.below == border ? area_.min.z : outline(slot.below, x).high,
            slot.above == border ? area_.max.z : outline(slot.above, x).low};
}

Vec2 FreeSpace::middle(const Slot& slot, double x) const {
    const Stretch free = stretch(slot, x);
    return {x, (free.low + free.high) / 2};
}

FreeSpace::Stretch FreeSpace::shared(const Slot& left, const Slot& right) const {
    const Stretch a = stretch(left, left.to_x);
    const Stretch b = stretch(right, left.to_x);
    return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

void FreeSpace::add_slots(double from_x, double to_x) {
    const double x = (from_x + to_x) / 2;
    struct Cover {
        Stretch taken;
        int box = 0;
    };
    std::vector<Cover> covers;
    covers.reserve(boxes_.size());
    for (int box = 0; box < static_cast<int>(boxes_.size()); ++box) {
        const Footprint& own = boxes_[static_cast<std::size_t>(box)];
        if (x > own.min.x - radius_m_ && x < own.max.x + radius_m_) covers.push_back({outline(box, x), box});
    }
    std::sort(covers.begin(), covers.end(), [](const Cover& a, const Cover& b) {
        return a.taken.low != b.taken.low ? a.taken.low < b.taken.low : a.box < b.box;
    });
    double low = area_.min.z;
    int below = border;
    for (const Cover& cover : covers) {
        if (cover.taken.low >= area_.max.z) break;
        if (cover.taken.low > low) slots_.push_back({from_x, to_x, below, cover.box});
        if (cover.taken.high > low) {
            low = cover.taken.high;
            below = cover.box;
        }
    }
    if (low < area_.max.z) slots_.push_back({from_x, to_x, below, border});
}

void FreeSpace::find_parts() {
    DisjointSets sets(slots_.size());
    for (std::size_t left = 0; left < slots_.size(); ++left) {
        const double cut_x = slots_[left].to_x;
        for (std::size_t right = left + 1; right < slots_.size() && slots_[right].from_x <= cut_x; ++right) {
            if (slots_[right].from_x != cut_x) continue;
            const Stretch both = shared(slots_[left], slots_[right]);
            if (both.high <= both.low) continue;
            joins_.push_back({left, right});
            sets.join(left, right);
        }
    }
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
        const std::size_t first = sets.find(slot);
        slots_[slot].part = first == slot ? part_count_++ : slots_[first].part;
    }
}

void FreeSpace::find_portals() {
    const auto add = [&](Portal portal) {
        if (portal.to_m - portal.from_m < hair_m) return;
        for (Portal& known : portals_) {
            if (known.side != portal.side || known.part != portal.part || known.to_m != portal.from_m) continue;
            known.to_m = portal.to_m;
            return;
        }
        portals_.push_back(portal);
    };
    for (const Slot& slot : slots_) {
        if (slot.to_x == area_.max.x) add({0, stretch(slot, slot.to_x).low, stretch(slot, slot.to_x).high, slot.part});
        if (slot.above == border) add({1, slot.from_x, slot.to_x, slot.part});
        if (slot.from_x == area_.min.x) {
            add({2, stretch(slot, slot.from_x).low, stretch(slot, slot.from_x).high, slot.part});
        }
        if (slot.below == border) add({3, slot.from_x, slot.to_x, slot.part});
    }
}

std::optional<std::size_t> FreeSpace::slot_at(Vec2 point) const {
    std::optional<std::size_t> best;
    double least_outside_m = slack_m;
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        const Slot& slot = slots_[index];
        if (point.x < slot.from_x - slack_m || point.x > slot.to_x + slack_m) continue;
        const Stretch free = stretch(slot, std::clamp(point.x, slot.from_x, slot.to_x));
        const double outside_m =
            std::max({slot.from_x - point.x, point.x - slot.to_x, free.low - point.z, point.z - free.high});
        if (outside_m >= least_outside_m) continue;
        least_outside_m = outside_m;
        best = index;
    }
    return best;
}

std::optional<std::size_t> FreeSpace::part_at(Vec2 point) const {
    const std::optional<std::size_t> slot = slot_at(point);
    return slot ? std::optional(slots_[*slot].part) : std::nullopt;
}

Vec2 FreeSpace::spot(std::size_t part, Vec2 wanted) const {
    std::optional<Vec2> best;
    for (const Slot& slot : slots_) {
        if (slot.part != part) continue;
        const Vec2 point = middle(slot, (slot.from_x + slot.to_x) / 2);
        if (!best || distance(point, wanted) < distance(*best, wanted)) best = point;
    }
    return best.value_or(wanted);
}

std::vector<std::size_t> FreeSpace::slots_between(std::size_t from, std::size_t to) const {
    const std::size_t unseen = slots_.size();
    std::vector<std::size_t> next(slots_.size(), unseen);
    std::vector<std::size_t> queue{to};
    next[to] = to;
    for (std::size_t head = 0; head < queue.size() && next[from] == unseen; ++head) {
        for (const auto& [left, right] : joins_) {
            if (left != queue[head] && right != queue[head]) continue;
            const std::size_t other = left == queue[head] ? right : left;
            if (next[other] != unseen) continue;
            next[other] = queue[head];
            queue.push_back(other);
        }
    }
    std::vector<std::size_t> chain{from};
    while (chain.back() != to && next[from] != unseen) chain.push_back(next[chain.back()]);
    return chain;
}

// Follows the slot's middle line, halving each stretch until its chord is clear.
void FreeSpace::cross_slot(const Slot& slot, Vec2 from, Vec2 to, int depth, std::vector<Vec2>& path) const {
    const auto chord_passes = [&](Footprint box) { return passes(box, from, to, radius_m_ - slack_m); };
    if (depth == deepest_halving || std::all_of(boxes_.begin(), boxes_.end(), chord_passes)) {
        path.push_back(to);
        return;
    }
    const Vec2 half_way = middle(slot, (from.x + to.x) / 2);
    cross_slot(slot, from, half_way, depth + 1, path);
    cross_slot(slot, half_way, to, depth + 1, path);
}

void FreeSpace::add_path(Vec2 from, Vec2 to, std::vector<Vec2>& path) const {
    const std::optional<std::size_t> first = slot_at(from);
    const std::optional<std::size_t> last = slot_at(to);
    const std::vector<std::size_t> chain = first && last ? slots_between(*first, *last) : std::vector<std::size_t>{};
    double x = from.x;
    for (std::size_t index = 0; index < chain.size(); ++index) {
        const Slot& slot = slots_[chain[index]];
        const bool is_last = index + 1 == chain.size();
        const double leave_x = is_last ? to.x : (chain[index + 1] > chain[index] ? slot.to_x : slot.from_x);
        const Vec2 entry = middle(slot, std::clamp(x, slot.from_x, slot.to_x));
        path.push_back(entry);
        cross_slot(slot, entry, middle(slot, std::clamp(leave_x, slot.from_x, slot.to_x)), 0, path);
        x = leave_x;
    }
    path.push_back(to);
}

}  // namespace deadfall
