#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/dungeon/tiled/entries.hpp"
#include "libgen/dungeon/tiled/reading.hpp"

namespace deadfall::tiled {
namespace {

class DuctJoiner {
public:
    DuctJoiner(const std::vector<const MapObject*>& pieces, Diagnostics& out) : pieces_(pieces), runs_(pieces.size()) {
        for (std::size_t index = 0; index < pieces.size(); ++index) {
            try {
                if (!pieces[index]->fields.has("path")) runs_[index] = squares_along(*pieces[index]);
            } catch (Fault& fault) {
                add_fault(out, within(pieces[index]->label, std::move(fault)));
            }
            if (runs_[index].empty()) continue;
            for (const Square end : {runs_[index].front(), runs_[index].back()}) loose_ends(index, end).insert(index);
        }
    }

    std::vector<JoinedDuct> join() {
        std::vector<JoinedDuct> ducts;
        std::vector<bool> used(pieces_.size());
        for (std::size_t first = 0; first < pieces_.size(); ++first) {
            if (used[first]) continue;
            JoinedDuct& duct = ducts.emplace_back();
            add_piece(duct, first, false);
            if (duct.path.empty()) continue;
            // It grows from each end in turn, and so finishes the way round that its first piece is drawn.
            for (int end = 0; end < 2; ++end) {
                while (const auto next = piece_touching(first, duct.path.back())) {
                    used[next->first] = true;
                    add_piece(duct, next->first, runs_[next->first].front() != next->second);
                }
                std::ranges::reverse(duct.path);
                std::ranges::reverse(duct.drawn_by);
            }
        }
        return ducts;
    }

private:
    std::vector<Square> squares_along(const MapObject& piece) {
        std::vector<Square> run{piece.points.empty() ? piece.square() : piece.square_at(piece.points.front())};
        for (const Vec2 point : piece.points) {
            const Square to = piece.square_at(point);
            const Cell apart = cell_of(to) - cell_of(run.back());
            if (apart.x != 0 && apart.z != 0) {
                throw Fault{
                    rule_id::tiled_object, piece.span,
                    fmt::format("this duct runs aslant from {} to {}", square_text(run.back()), square_text(to)),
                    "put each of its points in the same row or column as the one before"};
            }
            squares_ += static_cast<std::size_t>(std::abs(apart.x + apart.z));
            if (squares_ > most_duct_squares) {
                throw too_large(piece.span,
                                fmt::format("the ducts are past the limit of {} squares", most_duct_squares));
            }
            const Cell step{std::clamp(apart.x, -1, 1), std::clamp(apart.z, -1, 1)};
            while (run.back() != to) run.push_back(run.back() + step);
        }
        return run;
    }

    // The pieces not yet joined that have the name of `piece` and an end on `end`.
    std::set<std::size_t>& loose_ends(std::size_t piece, Square end) { return ends_[{pieces_[piece]->name, end}]; }

    // The earliest, with the end that touches. Of a piece whose ends both touch, that is its first.
    std::optional<std::pair<std::size_t, Square>> piece_touching(std::size_t named_as, Square tail) {
        std::vector<Square> touching{tail, above(tail), below(tail)};
        // Lines that only lie side by side stay apart, as a duct and its copy must.
        if (pieces_[named_as]->is_painted) {
            for (const Cell step : four_steps) touching.push_back(tail + step);
        }
        std::optional<std::pair<std::size_t, Square>> best;
        for (const Square end : touching) {
            const auto found = ends_.find({pieces_[named_as]->name, end});
            if (found == ends_.end() || found->second.empty()) continue;
            const std::size_t piece = *found->second.begin();
            if (!best || piece < best->first || (piece == best->first && end == runs_[piece].front())) {
                best = {piece, end};
            }
        }
        return best;
    }

    void add_piece(JoinedDuct& duct, std::size_t index, bool backwards) {
        std::vector<Square>& run = runs_[index];
        duct.pieces.push_back(pieces_[index]);
        if (run.empty()) return;
        for (const Square end : {run.front(), run.back()}) loose_ends(index, end).erase(index);
        if (backwards) std::ranges::reverse(run);
        const bool shares_end = !duct.path.empty() && duct.path.back() == run.front();
        duct.path.insert(duct.path.end(), run.begin() + (shares_end ? 1 : 0), run.end());
        duct.drawn_by.resize(duct.path.size(), pieces_[index]);
    }

    const std::vector<const MapObject*>& pieces_;
    std::vector<std::vector<Square>> runs_;
    std::map<std::pair<std::string_view, Square>, std::set<std::size_t>> ends_;
    std::size_t squares_ = 0;
};

}  // namespace

std::vector<JoinedDuct> join_ducts(const std::vector<const MapObject*>& pieces, Diagnostics& out) {
    return DuctJoiner(pieces, out).join();
}

}  // namespace deadfall::tiled
