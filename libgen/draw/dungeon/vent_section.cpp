#include "libgen/draw/dungeon/vent_section.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "libgen/draw/dungeon/symbols.hpp"

namespace deadfall::draw {
namespace {

constexpr double section_width_px = 400;
constexpr double under_floor_m = 0.7;
constexpr double over_upper_floor_m = 3.4;
constexpr Colour far_rust_colour = mixed(rust_colour, rock_colour, 0.55);
constexpr Colour steel_colour = rgb(0x59616d);

// A person within a box of the body's size.
void draw_person(Canvas& canvas, const PixelBox& body, bool crouched, Colour colour) {
    const double width = body.width();
    const auto at = [&](double across, double up) {
        return Pixel{body.middle().x + across * width, body.bottom - up * body.height()};
    };
    const std::array standing{Line{at(0, 0.72), at(0, 0.42)}, Line{at(-0.22, 0.05), at(0, 0.42), at(0.22, 0.05)},
                              Line{at(-0.38, 0.45), at(0, 0.72), at(0.38, 0.45)}};
    const std::array crouching{Line{at(0.1, 0.62), at(-0.3, 0.33), at(0.2, 0.3), at(-0.1, 0.08)},
                               Line{at(0.1, 0.62), at(0.4, 0.42)}, Line{at(-0.1, 0.08), at(0.15, 0.08)}};
    const Line head = circle({at(crouched ? 0.2 : 0, 1).x, body.top + width * 0.24}, width * 0.24);
    canvas.stroke(crouched ? crouching : standing, {white.faded(colour.opacity), width * 0.22 + 2});
    canvas.stroke(closed(head), {white.faded(colour.opacity), 2});
    canvas.stroke(crouched ? crouching : standing, {colour, width * 0.22});
    canvas.fill(head, colour);
}

void draw_monster(Canvas& canvas, const PixelBox& body, bool hidden) {
    const Line outline = rounded_box(body, std::min(body.width(), body.height()) / 2);
    if (hidden) {
        canvas.fill_and_stroke(outline, mixed(monster_colour, rock_colour, 0.45), {white, 1, 2, 3});
    } else {
        canvas.fill_and_stroke(outline, monster_colour, {mixed(monster_colour, ink, 0.6), 1.2});
    }
    for (const double side : {-0.18, 0.18}) {
        canvas.fill(circle(body.middle() + Pixel{side * body.width(), -0.12 * body.height()}, body.width() * 0.07),
                    hidden ? white : ink);
    }
}

void draw_grate(Canvas& canvas, Waymark place, double width_px, Colour colour) {
    canvas.fill(placed(outline_of(box_round({}, width_px / 2, 2.5)), place.at, 1, place.along), colour);
    for (int slot = -2; slot <= 2; ++slot) {
        const PixelBox gap = box_round({slot * width_px / 5.6, 0}, width_px / 22, 1.3);
        canvas.fill(placed(outline_of(gap), place.at, 1, place.along), white);
    }
}

class Section {
public:
    Section(const Dungeon& dungeon, const Cut& cut, Legend& legend)
        : dungeon_(dungeon), cut_(cut), plot_(window(dungeon, cut, legend)) {}

    void draw_floors();
    void draw_landmarks();
    void draw_duct(const Duct& duct);
    void draw_fittings(const Duct& duct, const VentState& state);
    void draw_members(const PlannedPack& pack, const VentState& state);
    void draw_party(const PartyState& party, const Rooms& rooms);
    [[nodiscard]] Picture finished() && {
        std::size_t labels_left_out = 0;
        return std::move(plot_).labelled(labels_left_out);
    }

private:
    static Plot window(const Dungeon& dungeon, const Cut& cut, Legend& legend) {
        const double height_m = under_floor_m + dungeon.storey_m + over_upper_floor_m;
        const double px_per_m = std::min(section_width_px / (2 * section_reach_m), section_height_px / height_m);
        const Vec2 size_m = Vec2{section_width_px, section_height_px} / px_per_m;
        const Vec2 low = cut.flat(dungeon.centre_m(cut.through)) + Vec2{-size_m.x / 2, under_floor_m - size_m.z};
        return {low, low + size_m, px_per_m, rock_colour, legend};
    }
    [[nodiscard]] Pixel pixel_of(Vec3 point) const { return plot_.at(cut_.flat(point)); }
    // What stands with the middle of its base at `feet`.
    [[nodiscard]] PixelBox box_on(Vec3 feet, double width_m, double height_m) const {
        const Pixel at = pixel_of(feet);
        return {at.x - plot_.px(width_m / 2), at.y - plot_.px(height_m), at.x + plot_.px(width_m / 2), at.y};
    }
    void fill(const PixelBox& box, Colour colour) { plot_.canvas.fill(snapped(box), colour); }
    void draw_square(Square at);

    const Dungeon& dungeon_;
    Cut cut_;
    Plot plot_;
};

void Section::draw_square(Square at) {
    const Tile tile = dungeon_.tile(at);
    if (!is_open(tile)) return;
    const Vec3 middle = dungeon_.centre_m(at);
    fill(box_on(middle, dungeon_.square_m, dungeon_.ceiling_m), is_room(tile) ? room_colour : corridor_colour);
    if (tile == Tile::Door) fill(box_on(middle, 0.25, dungeon_.ceiling_m), door_colour);
    if (tile == Tile::Lift) fill(box_on(middle, dungeon_.square_m, 0.15), lift_colour);
}

void Section::draw_floors() {
    const Cell step = cut_.along_x ? Cell{1, 0} : Cell{0, 1};
    const int reach = static_cast<int>(section_width_px / plot_.px(2 * dungeon_.square_m)) + 1;
    for (const Square middle : {cut_.through, above(cut_.through)}) {
        for (int count = -reach; count <= reach; ++count) draw_square(middle + step * count);
    }
    for (const Furniture& piece : dungeon_.furniture) {
        if (!cut_.crosses(piece.at)) continue;
        const Vec3 feet = dungeon_.centre_m(piece.at) + at_height(piece.offset_m, 0);
        const PixelBox box = box_on(feet, cut_.along_x ? piece.size_m.x : piece.size_m.z, piece.size_m.y);
        if (!box.overlaps(plot_.view.box)) continue;
        fill(box, furniture_colour.faded(0.6));
        plot_.legend.explain("Furniture", on_patch(room_colour, on_patch(furniture_colour.faded(0.6))));
    }
    plot_.canvas.text({6, section_height_px - 8},
                      fmt::format("{}, along {}", square_text(cut_.through), cut_.along_x ? "x" : "z"),
                      {{11}, corridor_colour});
    plot_.labels.keep_clear({0, section_height_px - 16, section_width_px, section_height_px});
}

// They hang under the ceiling, where the party does not hide them.
void Section::draw_landmarks() {
    const auto hang = [&](Square at, std::string_view meaning, const Symbol& symbol) {
        if (!cut_.crosses(at) || at.floor != cut_.through.floor) return;
        plot_.mark(cut_.flat(dungeon_.centre_m(at) + Vec3{0, dungeon_.ceiling_m * 0.82, 0}), 9, meaning, symbol);
    };
    hang(dungeon_.start, "Start", start_symbol());
    hang(dungeon_.goal, "Goal", goal_symbol());
    const std::map<std::string, Colour> colours = key_colours(dungeon_);
    for (const Key& key : dungeon_.keys) hang(key.at, "A key's square", key_symbol(colours.at(key.id)));
}

// It goes down before the floors, which then cover the parts of it that are inside a room.
void Section::draw_duct(const Duct& duct) {
    for (const bool in_cut : {false, true}) {
        for (std::size_t step = 1; step < duct.path.size(); ++step) {
            if ((cut_.crosses(duct.path[step - 1]) && cut_.crosses(duct.path[step])) != in_cut) continue;
            const PixelBox from = box_on(dungeon_.centre_m(duct.path[step - 1]), crawl.width_m, crawl.height_m);
            const PixelBox to = box_on(dungeon_.centre_m(duct.path[step]), crawl.width_m, crawl.height_m);
            fill({std::min(from.left, to.left), std::min(from.top, to.top), std::max(from.right, to.right),
                  std::max(from.bottom, to.bottom)},
                 in_cut ? rust_colour : far_rust_colour);
            plot_.legend.explain(in_cut ? "Duct" : "Duct, off the section",
                                 on_patch(in_cut ? rust_colour : far_rust_colour));
        }
    }
}

void Section::draw_fittings(const Duct& duct, const VentState& state) {
    const Vec3 foot = dungeon_.centre_m(cut_.through);
    const Vec3 hole = foot + Vec3{0, dungeon_.ceiling_m, 0};
    const PixelBox stripe = box_on(lerp(hole, foot + Vec3{0, dungeon_.storey_m, 0}, 0.6), vent_hole_m, 0.2);
    fill(stripe, goal_colour);
    for (int part = 1; part < 7; part += 2) {
        const double left = stripe.left + stripe.width() * part / 7;
        fill({left, stripe.top, left + stripe.width() / 7, stripe.bottom}, ink);
    }

    constexpr double rung_pitch_m = 0.35;
    const PixelBox ladder = box_on(foot, 0.6, dungeon_.storey_m + crawl.height_m / 2);
    std::vector<Line> bars{{{ladder.left, ladder.top}, {ladder.left, ladder.bottom}},
                           {{ladder.right, ladder.top}, {ladder.right, ladder.bottom}}};
    for (const Waymark& rung : waymarks_of(bars.front(), 2, std::max(plot_.px(rung_pitch_m), 3.0))) {
        bars.push_back({rung.at, {ladder.right, rung.at.y}});
    }
    plot_.canvas.stroke(bars, {steel_colour, 1.3});

    const double plate_m = std::max(dungeon_.square_m, vent_hole_m + 0.4);
    const PixelBox plate = box_on(hole - Vec3{0, 0.12, 0}, plate_m, 0.12);
    const double hole_px = plot_.px(vent_hole_m);
    fill({plate.left, plate.top, plate.middle().x - hole_px / 2, plate.bottom}, rust_colour);
    fill({plate.middle().x + hole_px / 2, plate.top, plate.right, plate.bottom}, rust_colour);
    plot_.labels.keep_clear(box_on(foot, vent_hole_m, dungeon_.storey_m + crawl.height_m));
    plot_.labels.add({.text = duct.id,
                      .at = pixel_of(lerp(hole, foot + Vec3{0, dungeon_.storey_m, 0}, 0.5)),
                      .clearance_px = hole_px / 2 + 1,
                      .font = {11},
                      .colour = white,
                      .halo = rock_colour,
                      .reach_px = 0});

    if (state.grate == Grate::Off) return;
    const Pixel at = pixel_of({foot.x, state.grate_y_m, foot.z});
    const Colour colour = state.armed && state.grate == Grate::Shut ? danger : ink;
    draw_grate(plot_.canvas,
               {at + Pixel{0, state.grate == Grate::OnFloor ? -2.5 : 2.5},
                state.grate == Grate::Falling ? unit({1, 0.3}) : Pixel{1, 0}},
               hole_px + 4, colour);
    plot_.legend.explain(state.armed && state.grate == Grate::Shut ? "Grate over an ambush" : "Grate",
                         [colour](Canvas& canvas, Pixel middle) { draw_grate(canvas, {middle, {1, 0}}, 30, colour); });
}

void Section::draw_members(const PlannedPack& pack, const VentState& state) {
    // Those that wait are all at one spot. They are drawn in a stack, so that they can be counted.
    double stacked_m = 0;
    for (std::size_t index = 0; index < std::min(state.members.size(), pack.members.size()); ++index) {
        const AmbushMember& member = state.members[index];
        const Body& size = pack.members[index].body;
        const bool hidden = !member.in_world();
        const PixelBox body = box_on(member.at_m + Vec3{0, hidden ? stacked_m : 0, 0}, size.width_m, size.height_m);
        if (hidden) stacked_m += size.height_m * 0.7;
        if (member.phase == MemberPhase::Falling) {
            for (const double across : {0.25, 0.5, 0.75}) {
                const Pixel above_it{body.left + body.width() * across, body.top - 3};
                plot_.canvas.stroke(Line{above_it, above_it - Pixel{0, 9}}, {monster_colour, 1.5});
            }
        }
        draw_monster(plot_.canvas, body, hidden);
        plot_.labels.keep_clear(body);
        plot_.legend.explain(hidden ? "Waiting, unseen" : "Ambusher",
                             on_patch(hidden ? rust_colour : room_colour, [hidden](Canvas& canvas, Pixel at) {
                                 draw_monster(canvas, box_round(at, 8, 8), hidden);
                             }));
    }
}

void Section::draw_party(const PartyState& party, const Rooms& rooms) {
    const Square square = dungeon_.square_at(level(party.at_m), party.floor);
    const bool near = party.duct.valid() || cut_.crosses(square) ||
                      (rooms.at(square).valid() && rooms.at(square) == rooms.at(cut_.through));
    if (!near) return;
    const Body size = party.crouched ? party_crouched : party_standing;
    const PixelBox body = box_on(party.at_m, size.width_m, size.height_m);
    draw_person(plot_.canvas, body, party.crouched, party_colour);
    plot_.labels.keep_clear(body);
    const bool crouched = party.crouched;
    plot_.legend.explain(crouched ? "The party, crouched" : "The party", [crouched](Canvas& canvas, Pixel at) {
        draw_person(canvas, box_round(at, crouched ? 6 : 4.5, 9), crouched, party_colour);
    });
}

}  // namespace

Cut cut_for(const Dungeon& dungeon, const Plan& plan, const VentFrame& frame) {
    if (!frame.vent.valid()) return {dungeon.square_at(level(frame.party.at_m), frame.party.floor)};
    const PlannedVent& vent = plan.vents[frame.vent.index()];
    std::vector<Square> path = dungeon.ducts[vent.duct.index()].path;
    if (path.front() != vent.foot) std::reverse(path.begin(), path.end());
    const auto aside =
        std::find_if(path.begin(), path.end(), [&](Square at) { return cell_of(at) != cell_of(vent.foot); });
    return {vent.foot, aside == path.end() || aside->z == vent.foot.z};
}

Picture section_of(const Dungeon& dungeon, const Plan& plan, const VentFrame& frame, const Cut& cut, Legend& legend) {
    Section section(dungeon, cut, legend);
    const PlannedVent* vent = frame.vent.valid() ? &plan.vents[frame.vent.index()] : nullptr;
    if (vent != nullptr) section.draw_duct(dungeon.ducts[vent->duct.index()]);
    if (frame.party.duct.valid() && (vent == nullptr || vent->duct != frame.party.duct)) {
        section.draw_duct(dungeon.ducts[frame.party.duct.index()]);
    }
    section.draw_floors();
    section.draw_landmarks();
    if (vent != nullptr) section.draw_fittings(dungeon.ducts[vent->duct.index()], frame.state);
    if (vent != nullptr && vent->ambush.valid()) section.draw_members(plan.packs[vent->ambush.index()], frame.state);
    section.draw_party(frame.party, plan.rooms);
    return std::move(section).finished();
}

}  // namespace deadfall::draw
