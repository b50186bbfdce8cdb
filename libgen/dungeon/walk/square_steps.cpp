#include "libgen/dungeon/walk/square_steps.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <utility>

#include "libgen/dungeon/ducts.hpp"

namespace deadfall {

SquareSteps::SquareSteps(const WalkMap& map)
    : map_(&map),
      places_(map.flags().size()),
      queue_(std::make_unique_for_overwrite<Arrival[]>(map.open_count() + map.dungeon().doors.size() + 1)) {
    const std::uint8_t* const flags = map.flags().data();
    std::uint32_t* const places = places_.data();
    for (std::size_t square = 0, end = places_.size(); square < end; ++square)
        places[square] = (flags[square] & WalkMap::open) != 0 ? open_place : no_place;
    for (const WalkMap::Feature& feature : map.features()) places_[feature.square] = first_place(feature.square);
}

std::uint32_t SquareSteps::first_place(Index square) const {
    const std::uint8_t flags = map_->flags()[square];
    if ((flags & WalkMap::open) != 0) return open_place;
    return flags != 0 ? linked_place : no_place;
}

void SquareSteps::clear(Gait gait) {
    for (const Arrival& visit : std::span(queue_.get(), tail_)) places_[visit.square] = first_place(visit.square);
    for (const Index square : shut_) places_[square] = first_place(square);
    shut_.clear();
    on_links_.clear();
    gait_ = gait;
    head_ = tail_ = 0;
}

void SquareSteps::shut(Index square) {
    places_[square] = no_place;
    shut_.push_back(square);
}

void SquareSteps::add_source(Index square, std::uint32_t name) { push({0, square, tail_, name}); }

void SquareSteps::push(Arrival visit) {
    if (places_[visit.square] < linked_place) return;
    places_[visit.square] = tail_;
    queue_[tail_++] = visit;
}

void SquareSteps::cut_corners(std::uint32_t place) {
    const Arrival here = queue_[place];
    if (map_->is_drop(here.square)) return;
    const auto cut = [&](Index one, Index other) {
        const Index corner = one + other - here.square;
        if (places_[corner] == open_place && (is_plain(one) || is_plain(other)))
            push({here.steps + 1, corner, place, here.source});
    };
    const Index row = map_->steps()[1];
    cut(here.square + 1, here.square + row);
    cut(here.square + row, here.square - 1);
    cut(here.square - 1, here.square - row);
    cut(here.square - row, here.square + 1);
}

void SquareSteps::follow_links(std::uint32_t place) {
    const Arrival here = queue_[place];
    map_->for_each_link(here.square, Direction::Forwards, [&](const WalkMap::Link& link) {
        if (link.wrong_side || (link.kind == LinkKind::Duct && gait_ == Gait::NoDucts)) return;
        const Square from = link.from.at;
        const Square to = link.to.at;
        auto length = static_cast<std::uint32_t>(
            std::max(std::abs(to.x - from.x) + std::abs(to.z - from.z), std::abs(to.floor - from.floor)));
        if (link.kind == LinkKind::Duct) {
            // A storey is a little more than a square.
            const Duct& duct = map_->dungeon().ducts[link.index];
            length = static_cast<std::uint32_t>(duct.path.size()) - (is_climbing(duct) ? 0 : 1);
        }
        on_links_.push_back({here.steps + std::max(1U, length), map_->index_of(to), place, here.source});
        std::ranges::push_heap(on_links_, std::greater());
    });
}

std::uint32_t SquareSteps::to(Index square, std::uint32_t most_steps) {
    std::uint32_t* const places = places_.data();
    Arrival* const queue = queue_.get();
    const std::uint8_t* const flags = map_->flags().data();
    const Index row = map_->steps()[1];
    // Each turn takes all the squares that are equally far, so the queue stays in order of steps.
    while (places[square] >= no_place && (head_ != tail_ || !on_links_.empty())) {
        const std::uint32_t further = head_ != tail_ ? queue[head_].steps + 1 : on_links_.front().steps;
        if (further > most_steps) break;
        std::uint32_t tail = tail_;
        for (std::uint32_t place = head_, end = tail_; place != end; ++place) {
            const Arrival here = queue[place];
            if ((flags[here.square] & WalkMap::featured) != 0) {
                follow_links(place);
                if (map_->is_drop(here.square)) continue;
            }
            // Written without a branch, since which squares are new cannot be foreseen.
            const auto step = [&](Index onto) {
                const std::uint32_t next = places[onto];
                const auto is_new = static_cast<std::uint32_t>(next == open_place);
                queue[tail] = {further, onto, place, here.source};
                places[onto] = next + ((tail + 1) & (0U - is_new));
                tail += is_new;
            };
            step(here.square + 1);
            step(here.square + row);
            step(here.square - 1);
            step(here.square - row);
        }
        const std::uint32_t end = std::exchange(tail_, tail);
        for (; gait_ == Gait::CutsCorners && further % 2 == 0 && head_ != end; ++head_) cut_corners(head_);
        head_ = end;
        for (; !on_links_.empty() && on_links_.front().steps <= further; on_links_.pop_back()) {
            std::ranges::pop_heap(on_links_, std::greater());
            push(on_links_.back());
        }
    }
    const bool is_reached = places[square] < no_place && queue[places[square]].steps <= most_steps;
    return is_reached ? queue[places[square]].steps : unreached;
}

std::vector<SquareSteps::Index> SquareSteps::way_to(Index square) const {
    std::vector<Index> way{square};
    const std::array<Index, 4> steps = map_->steps();
    way.reserve(queue_[places_[square]].steps * 3 / 2 + 1);
    for (std::uint32_t place = places_[square]; queue_[place].before != place;) {
        place = queue_[place].before;
        const Index before = queue_[place].square;
        for (std::size_t side = 0; side < 4 && gait_ == Gait::CutsCorners; ++side) {
            const Index one = before + steps[side];
            const Index other = before + steps[(side + 1) % 4];
            if (one + other - before != way.back() || !(is_plain(one) || is_plain(other))) continue;
            way.push_back(is_plain(one) ? one : other);
            break;
        }
        way.push_back(before);
    }
    std::reverse(way.begin(), way.end());
    return way;
}

std::vector<std::size_t> depth_first_order(const WalkMap& map, std::span<const Square> squares) {
    const Dungeon& dungeon = map.dungeon();
    std::vector<std::uint32_t> ranks(map.flags().size(), SquareSteps::unreached);
    std::vector<WalkMap::Index> pending;
    if (is_open(dungeon.tile(dungeon.start))) pending.push_back(map.index_of(dungeon.start));
    for (std::uint32_t rank = 0; !pending.empty();) {
        const WalkMap::Index square = pending.back();
        pending.pop_back();
        if (ranks[square] != SquareSteps::unreached) continue;
        ranks[square] = rank++;
        const auto first_new = std::ssize(pending);
        map.for_each_next(square, [&](WalkMap::Index next) {
            if (ranks[next] == SquareSteps::unreached) pending.push_back(next);
        });
        // Steps are taken before links, so that the walk does not change floors at every chance.
        std::reverse(pending.begin() + first_new, pending.end());
    }
    std::vector<std::size_t> order(squares.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, {}, [&](std::size_t place) { return ranks[map.index_of(squares[place])]; });
    return order;
}

}  // namespace deadfall
