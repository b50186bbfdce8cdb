#include "libgen/draw/dungeon/symbols.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "libgen/core/text.hpp"

namespace deadfall::draw {
namespace {

Pen rim(double radius) { return {ink, std::min(1.2, radius / 5)}; }

void draw_arrows(Canvas& canvas, Pixel at, double radius, bool up, bool down, Colour colour) {
    const Line arrow{{0.55, 0}, {-0.35, 0.6}, {-0.35, -0.6}};
    const double apart = up && down ? radius * 0.36 : 0;
    const double size = radius * (up && down ? 0.72 : 1);
    if (up) canvas.fill(placed(arrow, at - Pixel{0, apart}, size, {0, -1}), colour);
    if (down) canvas.fill(placed(arrow, at + Pixel{0, apart}, size, {0, 1}), colour);
}

struct NamedColour {
    std::string_view name;
    Colour colour;
};

// Those that are easiest to tell apart come first. The rest include what the generator makes its keys of.
constexpr std::array<NamedColour, 19> key_palette{{
    {"gold", rgb(0xffc933)},   {"blue", rgb(0x55a7ff)},   {"green", rgb(0x59d069)},  {"pink", rgb(0xff86c2)},
    {"orange", rgb(0xff9138)}, {"purple", rgb(0xb58cff)}, {"silver", rgb(0xd5dde6)}, {"red", rgb(0xff5a52)},
    {"brass", rgb(0xe3c04b)},  {"copper", rgb(0xe8875a)}, {"iron", rgb(0x93a6bd)},   {"yellow", rgb(0xfff04d)},
    {"jade", rgb(0x3fc795)},   {"amber", rgb(0xffa733)},  {"glass", rgb(0xa5e6f2)},  {"bone", rgb(0xe6d5ad)},
    {"lead", rgb(0x9c98c4)},   {"pewter", rgb(0xadb5a3)}, {"onyx", rgb(0x968c96)},
}};

// The first colour that is a word of `id`.
const NamedColour* colour_named_in(std::string_view id) {
    std::string words = lower_case(id);
    std::ranges::replace_if(words, [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
    for (const std::string_view word : split(words, ' ')) {
        for (const NamedColour& entry : key_palette) {
            if (entry.name == word) return &entry;
        }
    }
    return nullptr;
}

}  // namespace

std::map<std::string, Colour> key_colours(const Dungeon& dungeon) {
    std::vector<std::string> ids;
    for (const Key& key : dungeon.keys) ids.push_back(key.id);
    for (const Lever& lever : dungeon.levers) ids.push_back(lever.id);
    for (const Lock& lock : dungeon.locks) ids.push_back(lock.has_lever() ? lock.lever : lock.key);
    std::map<std::string, Colour> colours;
    std::vector<NamedColour> left(key_palette.begin(), key_palette.end());
    for (const std::string& id : ids) {
        const NamedColour* named = colour_named_in(id);
        if (named == nullptr) continue;
        colours.emplace(id, named->colour);
        if (left.size() > 1) std::erase_if(left, [&](const NamedColour& entry) { return entry.name == named->name; });
    }
    std::size_t turn = 0;
    for (const std::string& id : ids) {
        if (colours.emplace(id, left[turn % left.size()].colour).second) ++turn;
    }
    return colours;
}

Symbol vent_symbol(bool ambush) {
    return [ambush](Canvas& canvas, Pixel at, double radius) {
        // On whole pixels, so that the bars stay sharp.
        const double pitch = std::max(1.0, std::round(radius / 4));
        const PixelBox grate = PixelBox{0, 0, 7 * pitch, 7 * pitch}.moved(
            {std::round(at.x - 3.5 * pitch), std::round(at.y - 3.5 * pitch)});
        canvas.fill(grate.grown(std::ceil(pitch / 2)), ambush ? mixed(danger, ink, 0.45) : ink);
        canvas.fill(grate, white);
        for (int bar = 1; bar < 7; bar += 2) {
            canvas.fill(PixelBox{grate.left + bar * pitch, grate.top, grate.left + (bar + 1) * pitch, grate.bottom},
                        ambush ? danger : soft_ink);
        }
    };
}

Symbol lift_symbol(bool up, bool down) {
    return [up, down](Canvas& canvas, Pixel at, double radius) {
        canvas.fill(rounded_box(box_round(at, radius, radius), radius / 3), lift_colour);
        draw_arrows(canvas, at, radius, up, down, white);
    };
}

Symbol shaft_symbol(bool up, bool down) {
    return [up, down](Canvas& canvas, Pixel at, double radius) {
        canvas.fill(circle(at, radius), duct_colour);
        draw_arrows(canvas, at, radius, up, down, ink);
    };
}

Symbol start_symbol() {
    return [](Canvas& canvas, Pixel at, double radius) {
        canvas.fill_and_stroke(circle(at, radius), start_colour, {white, radius / 6});
        canvas.fill(placed({{0.6, 0}, {-0.35, 0.5}, {-0.35, -0.5}}, at, radius), white);
    };
}

Symbol goal_symbol() {
    return [](Canvas& canvas, Pixel at, double radius) {
        canvas.fill_and_stroke(star(at + Pixel{0, radius * 0.08}, radius * 1.15), goal_colour, rim(radius));
    };
}

Symbol key_symbol(Colour colour, bool used_up) {
    return [colour, used_up](Canvas& canvas, Pixel at, double radius) {
        if (used_up) {
            canvas.fill_and_stroke(circle(at, radius), white, rim(radius));
            radius *= 0.72;
        }
        const std::array strokes{closed(circle(at - Pixel{radius * 0.52, 0}, radius * 0.36)),
                                 placed({{-0.15, 0}, {0.9, 0}, {0.9, 0.4}}, at, radius),
                                 placed({{0.5, 0}, {0.5, 0.34}}, at, radius)};
        canvas.stroke(strokes, {ink, radius * 0.52});
        canvas.stroke(strokes, {colour, radius * 0.27});
    };
}

Symbol lock_symbol(Colour colour) {
    return [colour](Canvas& canvas, Pixel at, double radius) {
        const Line shackle =
            with_round_corners(placed({{-0.4, 0}, {-0.4, -0.8}, {0.4, -0.8}, {0.4, 0}}, at, radius), radius);
        canvas.stroke(shackle, {ink, radius * 0.48});
        canvas.stroke(shackle, {colour, radius * 0.24});
        const PixelBox body = box_round(at + Pixel{0, radius * 0.35}, radius * 0.75, radius * 0.55);
        canvas.fill_and_stroke(rounded_box(body, radius / 4), colour, rim(radius));
        canvas.fill(circle(body.middle(), radius * 0.19), ink);
    };
}

Symbol door_symbol(bool across_x) {
    return [across_x](Canvas& canvas, Pixel at, double radius) {
        canvas.fill(box_round(at, radius * (across_x ? 1 : 0.42), radius * (across_x ? 0.42 : 1)), door_colour);
    };
}

Symbol lever_symbol(Colour colour) {
    return [colour](Canvas& canvas, Pixel at, double radius) {
        const Line handle = placed({{0, 0.6}, {0.45, -0.55}}, at, radius);
        canvas.stroke(handle, {ink, radius * 0.3});
        canvas.fill(rounded_box(box_round(at + Pixel{0, radius * 0.65}, radius * 0.75, radius * 0.25), radius / 6),
                    ink);
        canvas.fill_and_stroke(circle(handle.back(), radius * 0.4), colour, rim(radius));
    };
}

Symbol portcullis_symbol(Colour colour) {
    return [colour](Canvas& canvas, Pixel at, double radius) {
        canvas.fill_and_stroke(rounded_box(box_round(at, radius * 0.9, radius * 0.9), radius / 4), colour, rim(radius));
        std::vector<Line> bars;
        for (const double x : {-0.45, 0.0, 0.45}) bars.push_back(placed({{x, -0.65}, {x, 0.65}}, at, radius));
        for (const double y : {-0.3, 0.25}) bars.push_back(placed({{-0.65, y}, {0.65, y}}, at, radius));
        canvas.stroke(bars, {ink, radius * 0.15});
    };
}

Symbol secret_door_symbol() {
    return [](Canvas& canvas, Pixel at, double radius) {
        canvas.fill(rounded_box(box_round(at, radius * 0.9, radius * 0.9), radius / 4), rock_colour);
        const Line letter =
            placed({{0.42, -0.6}, {-0.42, -0.6}, {-0.42, 0}, {0.42, 0}, {0.42, 0.6}, {-0.42, 0.6}}, at, radius);
        canvas.stroke(with_round_corners(letter, radius), {secret_colour, radius * 0.27});
    };
}

Symbol way_in_symbol(Pixel along, bool shortcut) {
    return [along, shortcut](Canvas& canvas, Pixel at, double radius) {
        const Line arrow{{0.9, 0}, {0, 0.75}, {0, 0.3}, {-0.8, 0.3}, {-0.8, -0.3}, {0, -0.3}, {0, -0.75}};
        const Line chevrons{{0.9, 0}, {0.1, 0.75}, {0.1, 0.1}, {-0.7, 0.75}, {-0.7, -0.75}, {0.1, -0.1}, {0.1, -0.75}};
        canvas.fill_and_stroke(placed(shortcut ? chevrons : arrow, at, radius, along),
                               shortcut ? shortcut_colour : one_way_colour, {white, radius / 9});
    };
}

Symbol drop_symbol() {
    return [](Canvas& canvas, Pixel at, double radius) {
        canvas.fill(box_round(at, radius * 0.85, radius * 0.85), ink);
        draw_arrows(canvas, at, radius, false, true, stairs_colour);
    };
}

Symbol landing_symbol() {
    return [](Canvas& canvas, Pixel at, double radius) {
        canvas.stroke(closed(outline_of(box_round(at, radius * 0.85, radius * 0.85))),
                      {ink, std::max(1.0, radius / 8), radius / 4, radius / 2.5});
        canvas.fill(circle(at, radius * 0.25), ink);
    };
}

Symbol pack_symbol() {
    return [](Canvas& canvas, Pixel at, double radius) {
        const Line horned_head{{-0.85, -1}, {-0.35, -0.55}, {0.35, -0.55}, {0.85, -1},
                               {0.85, 0.3}, {0.3, 0.95},    {-0.3, 0.95},  {-0.85, 0.3}};
        canvas.fill(placed(horned_head, at, radius), pack_colour);
        for (const double side : {-1.0, 1.0}) {
            canvas.fill(placed({{side * 0.62, -0.2}, {side * 0.14, 0.12}, {side * 0.52, 0.28}}, at, radius), white);
        }
    };
}

}  // namespace deadfall::draw
