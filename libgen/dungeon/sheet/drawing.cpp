#include "libgen/dungeon/sheet/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/rule_ids.hpp"

namespace deadfall::sheet {
namespace {

// Of duct letters, duct ends and door places together. Each takes four values in the dungeon's JSON.
constexpr std::size_t most_drawn_squares = 500'000;

// One byte for each character, so that a stray letter with an accent shifts nothing.
std::string glyphs_of(Word row) {
    std::string glyphs(row.text);
    glyphs.erase(std::remove_if(glyphs.begin() + 1, glyphs.end(), continues_a_character), glyphs.end());
    return glyphs;
}

}  // namespace

void add_fault(std::vector<Fault>& faults, Fault fault) {
    if (faults.size() < most_faults) {
        faults.push_back(std::move(fault));
        return;
    }
    throw Fault{rule_id::sheet_syntax, fault.span,
                fmt::format("reading stopped here, at the limit of {} faults", most_faults), "mend the faults above"};
}

SheetDrawing::SheetDrawing(std::vector<PictureText> floors, int format, std::vector<Fault>& faults)
    : format_(format), text_(std::move(floors)) {
    for (const PictureText& picture : text_) {
        std::vector<std::string>& rows = pictures_.floors.emplace_back();
        for (const Word row : picture.rows) rows.push_back(glyphs_of(row));
    }
    for (std::size_t floor = 0; floor < text_.size(); ++floor) {
        for (std::size_t z = 0; z < text_[floor].rows.size(); ++z) {
            for (std::size_t x = 0; x < pictures_.floors[floor][z].size(); ++x) {
                read_square({static_cast<int>(x), static_cast<int>(floor), static_cast<int>(z)}, faults);
            }
        }
    }
    trace_ducts(faults);
    pair_stairs(faults);
}

void SheetDrawing::read_square(Square square, std::vector<Fault>& faults) {
    const char glyph = pictures_.at(square);
    const bool in_loft = static_cast<std::size_t>(square.floor) + 1 == text_.size();
    if (glyph == static_cast<char>(Tile::Rock) || (is_tile(glyph) && !in_loft)) return;
    const auto fault = [&](std::string_view what, std::string help) {
        const Span span = span_of(square);
        const Word row = text_[static_cast<std::size_t>(square.floor)].rows[static_cast<std::size_t>(square.z)];
        const std::string_view drawn = row.text.substr(span.begin - row.offset, span.end - span.begin);
        add_fault(faults, {rule_id::sheet_picture, span, fmt::format("{} {}", ticked(drawn), what), std::move(help)});
    };
    if (in_loft && !is_duct_letter(glyph)) {
        fault("is in the loft, which is solid rock", "draw only `#` and ducts' small letters there");
        pictures_.set(square, static_cast<char>(Tile::Rock));
    } else if (is_duct_letter(glyph) || is_duct_end(glyph) || glyph == door_place_mark) {
        (glyph == door_place_mark ? door_places_ : letters_).push_back(square);
        if (door_places_.size() + letters_.size() > most_drawn_squares) {
            throw Fault{rule_id::sheet_picture, span_of(square),
                        fmt::format("the pictures are past the limit of {} squares of ducts and door places",
                                    most_drawn_squares),
                        "draw fewer ducts"};
        }
    } else if (is_format_2_glyph(glyph) && format_ > 1) {
        format_2_glyphs_.push_back(square);
        if (format_2_glyphs_.size() > most_drawn_squares) {
            throw Fault{
                rule_id::sheet_picture, span_of(square),
                fmt::format("the pictures are past the limit of {} stairs, drops and secret doors", most_drawn_squares),
                "draw fewer"};
        }
    } else if (!is_mark(glyph)) {
        fault("means nothing in a picture",
              fmt::format("draw # rock, . room, `,` corridor, + door, L lift, @ start, * goal, or a duct's letter (not "
                          "l); and {}< > stairs, _ drop, ~ secret door",
                          format_ > 1 ? "" : "after `dungeon sheet 2`, "));
    } else if (const auto [first, added] = marks_.try_emplace(glyph, square); !added) {
        fault(fmt::format("is already drawn at {}", square_text(first->second)),
              "a mark names one square in the whole sheet: use another of 0-9 $ % & !");
    }
}

void SheetDrawing::trace_ducts(std::vector<Fault>& faults) {
    std::set<Square> used;
    std::set<char> broken_ends;
    for (const Square square : letters_) {
        const char letter = pictures_.at(square);
        if (!is_duct_letter(letter) || used.contains(square)) continue;
        const std::vector<Square> squares = duct_squares(pictures_, square);
        used.insert(squares.begin(), squares.end());
        DrawnDuct& duct = ducts_.emplace_back(DrawnDuct{.letter = letter, .first = square});
        auto traced = trace_duct(pictures_, squares);
        if (auto* fault = std::get_if<TraceFault>(&traced)) {
            Fault report{rule_id::sheet_duct, span_of(fault->at), std::move(fault->message), std::move(fault->help)};
            // What lies past the limit would be taken for further ducts.
            if (squares.size() > most_drawn_duct_squares) throw Fault(std::move(report));
            add_fault(faults, std::move(report));
            broken_ends.insert(end_of_duct(letter));
        } else {
            duct.path = std::get<std::vector<Square>>(std::move(traced));
            used.insert({duct.path.front(), duct.path.back()});
        }
    }
    for (const Square square : letters_) {
        const char end = pictures_.at(square);
        if (used.contains(square) || broken_ends.contains(end)) continue;
        add_fault(faults, {rule_id::sheet_duct, span_of(square),
                           fmt::format("`{}` is a duct's end, but no duct ends here", end),
                           fmt::format("draw the duct through the rock with `{}`, or rub this out",
                                       lower_case(std::string(1, end)))});
    }
}

void SheetDrawing::pair_stairs(std::vector<Fault>& faults) {
    constexpr const char* how_drawn =
        "draw `<` at the foot and `>` at the head, one floor up and in line, with only rock between them on both "
        "floors";
    std::set<Square> used;
    for (const Square foot : squares_with(stairs_foot_glyph)) {
        const std::vector<Square> heads = stairs_heads(pictures_, foot);
        used.insert(heads.begin(), heads.end());
        if (heads.size() == 1) {
            stairs_.push_back({foot, heads.front()});
        } else if (heads.empty()) {
            add_fault(faults, {rule_id::sheet_picture, span_of(foot), "these stairs lead up to no `>`", how_drawn});
        } else {
            add_fault(faults,
                      {rule_id::sheet_picture, span_of(foot),
                       fmt::format("these stairs could lead to the `>` at {} or at {}", square_text(heads[0]),
                                   square_text(heads[1])),
                       "draw plain floor for one flight, and list it: stairs NAME from=x,floor,z to=x,floor,z"});
        }
    }
    // A foot that has lost its head has been reported, and is probably the same slip.
    if (stairs_.size() < squares_with(stairs_foot_glyph).size()) return;
    for (const Square head : squares_with(stairs_head_glyph)) {
        if (used.contains(head)) continue;
        add_fault(faults, {rule_id::sheet_picture, span_of(head), "these stairs lead down to no `<`", how_drawn});
    }
}

std::vector<Square> SheetDrawing::squares_with(char glyph) const {
    std::vector<Square> squares = format_2_glyphs_;
    std::erase_if(squares, [&](Square square) { return pictures_.at(square) != glyph; });
    return squares;
}

std::optional<Square> SheetDrawing::mark(char glyph) const {
    const auto found = marks_.find(glyph);
    return found == marks_.end() ? std::nullopt : std::optional(found->second);
}

Span SheetDrawing::span_of(Square square) const {
    const auto floor = static_cast<std::size_t>(square.floor);
    const auto z = static_cast<std::size_t>(square.z);
    const Word row = text_[floor].rows[z];
    if (row.text.size() == pictures_.floors[floor][z].size())
        return row.part(static_cast<std::size_t>(square.x), 1).span();
    std::size_t begin = 0;
    std::size_t end = 0;
    for (int x = 0; x <= square.x; ++x) {
        begin = end++;
        while (end < row.text.size() && continues_a_character(row.text[end])) ++end;
    }
    return row.part(begin, end - begin).span();
}

Json SheetDrawing::square_json(Square square) const {
    const Span span = span_of(square);
    Json json;
    for (const int part : {square.x, square.floor, square.z}) json.push(part).set_span(span);
    json.set_span(span);
    return json;
}

Json SheetDrawing::rows_json(std::size_t floor) const {
    Json rows = Json::list();
    for (std::size_t z = 0; z < text_[floor].rows.size(); ++z) {
        std::string row = pictures_.floors[floor][z];
        for (std::size_t x = 0; x < row.size(); ++x) {
            if (is_tile(row[x])) continue;
            const Square square{static_cast<int>(x), static_cast<int>(floor), static_cast<int>(z)};
            const bool door = is_mark(row[x]) && std::find(doors_.begin(), doors_.end(), square) != doors_.end();
            row[x] = static_cast<char>(door ? Tile::Door : pictures_.tile(square));
        }
        rows.push(std::move(row)).set_span(text_[floor].rows[z].span());
    }
    rows.set_span(text_[floor].heading.span());
    return rows;
}

}  // namespace deadfall::sheet
