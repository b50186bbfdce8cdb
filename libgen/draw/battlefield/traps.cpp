#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"
#include "libgen/draw/battlefield/layers.hpp"
#include "libgen/draw/spacing.hpp"

// Ramps, stone caches, traps and the tracks of their boulders.
namespace deadfall::draw {
namespace {

// Rolling boulders costs more than all the drawing, and a rough heightmap can have thousands of caches.
constexpr std::size_t most_traps_rolled = 300;
// With more caches than this, each is labelled by its number alone.
constexpr std::size_t most_caches_named = 6;
constexpr std::size_t most_caches_numbered = 150;
constexpr Colour bare_ramp_colour = rgb(0x6e5a2a);
constexpr Colour stone_colour = rgb(0x2a2d33);

Line chevron_at(Waymark mark, double half_width) {
    return placed({{-0.4, -1}, {0.4, 0}, {-0.4, 1}}, mark.at, half_width, mark.along);
}

double chevron_half_width_px(const Plot& plot) { return std::clamp(plot.px(1.6), symbol_px(plot) * 0.55, 13.0); }

std::vector<Waymark> chevron_places(const Plot& plot, Vec2 from, Vec2 to) {
    const double spacing = chevron_half_width_px(plot) * 1.9;
    const std::vector<Line> shown = clipped({plot.at(from), plot.at(to)}, plot.view.box.grown(spacing));
    return shown.empty() ? std::vector<Waymark>() : waymarks_of(shown.front(), symbol_px(plot) + spacing / 2, spacing);
}

void paint_chevrons(Plot& plot, std::span<const Waymark> places, Colour colour) {
    const double half_width = chevron_half_width_px(plot);
    const double weight = std::clamp(half_width * 0.4, 1.0, 3.5);
    for (const Waymark& place : places) {
        plot.canvas.stroke(chevron_at(place, half_width), {white.faded(0.7), weight * 1.9});
        plot.canvas.stroke(chevron_at(place, half_width), {colour, weight});
        plot.labels.avoid(box_round(place.at, half_width, half_width));
    }
}

void draw_bare_ramp(Canvas& canvas, Pixel foot, Pixel crest, double weight) {
    canvas.stroke(Line{foot, crest}, {bare_ramp_colour, weight, weight * 3, weight * 3});
    canvas.fill(circle(crest, weight * 1.8), bare_ramp_colour);
}

struct DrawnVerdict {
    Verdict verdict = Verdict::Hits;
    std::vector<Track> tracks;
};

Colour verdict_colour(Verdict verdict) {
    return verdict == Verdict::Hits ? rgb(0xffb020) : (verdict == Verdict::Weak ? rgb(0xfff3c4) : rgb(0xb9c0cc));
}

// A trap that misses is struck through as well as grey.
Symbol struck_through(Symbol symbol, Verdict verdict) {
    if (verdict != Verdict::Misses) return symbol;
    return [symbol = std::move(symbol)](Canvas& canvas, Pixel at, double radius) {
        symbol(canvas, at, radius);
        const Line slash = placed({{-1, 1}, {1, -1}}, at, radius * 0.9);
        canvas.stroke(slash, {white, radius * 0.5});
        canvas.stroke(slash, {danger, radius * 0.28});
    };
}

std::string_view verdict_words(Verdict verdict) {
    return verdict == Verdict::Hits ? "hits" : (verdict == Verdict::Weak ? "is weak" : "misses");
}

void mark_cache(Plot& plot, const Trap& cache, const DrawnVerdict* trial, std::size_t caches) {
    const double radius = symbol_px(plot) * (caches > most_caches_numbered ? 0.65 : 1);
    if (trial == nullptr) {
        plot.mark(cache.release, radius, "Stone cache, not tried", pile_symbol(white));
    } else {
        plot.mark(cache.release, radius, fmt::format("Stone cache that {}", verdict_words(trial->verdict)),
                  struck_through(pile_symbol(verdict_colour(trial->verdict)), trial->verdict));
    }
    if (caches > most_caches_numbered) return;
    const bool named = caches <= most_caches_named;
    plot.labels.add({.text = named ? cache.id : cache.id.substr(cache.id.rfind('_') + 1),
                     .at = plot.at(cache.release),
                     .clearance_px = radius,
                     .font = {12, !named},
                     .rank = 2,
                     .reach_px = named ? 90.0 : 36.0});
}

void mark_trap(Plot& plot, const Trap& trap, const DrawnVerdict* trial) {
    const double radius = symbol_px(plot) * 1.2;
    std::string detail(name_of(trap.trigger));
    if (trial == nullptr) {
        plot.mark(trap.release, radius, "Trap, not tried", release_symbol(white));
    } else {
        const bool hits = trial->verdict == Verdict::Hits;
        plot.mark(trap.release, radius, fmt::format("Trap that {}", verdict_words(trial->verdict)),
                  struck_through(release_symbol(hits ? danger : verdict_colour(trial->verdict)), trial->verdict));
        detail += fmt::format(", {}", name_of(trial->verdict));
    }
    plot.labels.add({.text = trap.id,
                     .detail = std::move(detail),
                     .at = plot.at(trap.release),
                     .clearance_px = radius,
                     .font = {12, true},
                     .colour = white,
                     .plate = trial != nullptr && trial->verdict == Verdict::Hits ? deep_danger : stray_track_colour,
                     .reach_px = 140});
}

constexpr std::array best_first{Verdict::Hits, Verdict::Weak, Verdict::Misses};

std::string verdicts_text(std::span<const DrawnVerdict> trials) {
    std::vector<std::string> parts;
    for (const Verdict verdict : best_first) {
        const auto count = static_cast<std::size_t>(std::ranges::count(trials, verdict, &DrawnVerdict::verdict));
        const std::string_view plural =
            verdict == Verdict::Hits ? "hit" : (verdict == Verdict::Weak ? "are weak" : "miss");
        if (count > 0) parts.push_back(counted(count, verdict_words(verdict), plural));
    }
    return parts.empty() ? "" : listed(parts, "and");
}

}  // namespace

Sample chevron_sample(Colour colour) {
    return [colour](Canvas& canvas, Pixel at) {
        for (const double x : {-8.0, 0.0, 8.0}) canvas.stroke(chevron_at({at + Pixel{x, 0}, {1, 0}}, 5), {colour, 2});
    };
}

Symbol pile_symbol(Colour disc) {
    return [disc](Canvas& canvas, Pixel at, double radius) {
        canvas.fill_and_stroke(circle(at, radius), disc, {stone_colour, std::min(1.3, radius / 4)});
        if (radius < 4.5) return;
        for (const Pixel stone : {Pixel{0, -0.36}, Pixel{-0.34, 0.24}, Pixel{0.34, 0.24}}) {
            canvas.fill(circle(at + stone * radius, radius * 0.29), stone_colour);
        }
    };
}

Symbol release_symbol(Colour colour) {
    return [colour](Canvas& canvas, Pixel at, double radius) {
        const Line diamond = placed({{0, -1}, {1, 0}, {0, 1}, {-1, 0}}, at, radius);
        canvas.stroke(closed(diamond), {white, radius * 0.42});
        canvas.fill_and_stroke(diamond, colour, {stone_colour, std::min(1.3, radius / 5)});
        canvas.fill(circle(at, radius * 0.3), stone_colour);
    };
}

void draw_chevrons(Plot& plot, Vec2 from, Vec2 to, Colour colour) {
    paint_chevrons(plot, chevron_places(plot, from, to), colour);
}

void draw_ramps(Plot& plot, const Ground& ground) {
    if (ground.ramps.empty()) return;
    const bool tinted = std::any_of(ground.flags.values().begin(), ground.flags.values().end(),
                                    [](CellFlags cell) { return (cell & cell_flag::ramp) != 0; });
    const Colour patch = tinted ? ramp_colour : blank_colour;
    // A wide entrance makes many ramps side by side. One that would mostly lie on another's marks is left unmarked.
    Spacing spacing(plot.view.box, chevron_half_width_px(plot) * 2);
    const auto claim = [&](const Ramp& ramp) -> std::optional<std::vector<Waymark>> {
        std::vector<Waymark> places = chevron_places(plot, ramp.crest, ramp.foot);
        const std::size_t crowded =
            std::erase_if(places, [&](const Waymark& place) { return !spacing.is_free(place.at); });
        if (crowded > places.size()) return std::nullopt;
        for (const Waymark& place : places) spacing.take(place.at);
        return places;
    };
    const auto cover = [&](const Ramp& ramp) {
        const auto places = claim(ramp);
        if (!places) return;
        paint_chevrons(plot, *places, chevron_colour);
        plot.legend.explain("Ramp that a cache covers", on_patch(patch, chevron_sample(chevron_colour)));
    };
    for (const StoneCache& cache : ground.caches) cover(ground.ramps[cache.ramp.index()]);
    for (const Ramp& ramp : ground.ramps) {
        if (ramp.covered) cover(ramp);
    }
    for (const Ramp& ramp : ground.ramps) {
        if (ramp.covered || !claim(ramp)) continue;
        draw_bare_ramp(plot.canvas, plot.at(ramp.foot), plot.at(ramp.crest), symbol_px(plot) / 6);
        plot.legend.explain("Ramp that no cache covers", on_patch(patch, [](Canvas& canvas, Pixel at) {
                                draw_bare_ramp(canvas, at - Pixel{12, 0}, at + Pixel{10, 0}, 1.4);
                            }));
    }
}

void draw_kill_zone(Plot& plot, const Trap& trap, double strength) {
    const double radius = plot.px(trap.radius_m);
    if (!plot.shows(trap.target, radius)) return;
    const auto zone = [strength](Canvas& canvas, Pixel at, double size) {
        canvas.fill_and_stroke(circle(at, size), danger.faded(0.2 * strength),
                               {danger.faded(strength), size > 8 ? 1.8 : 1.2});
        const double arm = std::min(4.0, size / 3);
        const std::array cross{Line{at - Pixel{arm, 0}, at + Pixel{arm, 0}},
                               Line{at - Pixel{0, arm}, at + Pixel{0, arm}}};
        canvas.stroke(cross, {danger.faded(strength), 1.2});
    };
    zone(plot.canvas, plot.at(trap.target), radius);
    // A faint zone is background, which labels may cover.
    const double avoided_px = std::min(radius, 150.0);
    if (strength >= 1) plot.labels.avoid(box_round(plot.at(trap.target), avoided_px, avoided_px));
    plot.legend.explain("Kill zone", [zone](Canvas& canvas, Pixel at) { zone(canvas, at, 9); });
}

void draw_tracks(Plot& plot, std::span<const Track> tracks, double strength) {
    const double weight = symbol_px(plot) / 7;
    for (const Track& track : tracks) {
        Line line;
        for (const Vec3& point : track.points) {
            const Pixel at = plot.at(level(point));
            if (line.empty() || &point == &track.points.back() || span_of(at - line.back()) > 2.5) line.push_back(at);
        }
        if (line.empty()) continue;
        const bool reaches = track.fate == Fate::Reaches;
        const Colour colour = reaches ? track_colour : stray_track_colour;
        plot.canvas.stroke(line, {white.faded(0.3 * strength), weight * 2.2});
        plot.canvas.stroke(line, {colour.faded(0.85 * strength), weight});
        plot.canvas.fill(circle(line.back(), weight * 1.7), colour.faded(strength));
        plot.labels.avoid(line, 4);
        plot.legend.explain(reaches ? "Boulder that reaches" : "Boulder that misses",
                            [colour](Canvas& canvas, Pixel at) {
                                line_sample({colour, 1.4})(canvas, at);
                                canvas.fill(circle(at + Pixel{12, 0}, 2.5), colour);
                            });
    }
}

TrapRemarks draw_traps(Plot& plot, const Battlefield& battlefield, const Playfield& field) {
    std::vector<Trap> traps;
    std::copy_if(battlefield.traps.begin(), battlefield.traps.end(), std::back_inserter(traps), [&](const Trap& trap) {
        return plot.shows(trap.release, 0) || plot.shows(trap.target, plot.px(trap.radius_m));
    });
    const std::vector<TrapAssessment> assessed =
        assess_traps(field, std::span(traps).first(std::min(traps.size(), most_traps_rolled)));
    std::vector<DrawnVerdict> trials(assessed.size());
    parallel_for(trials.size(), [&](std::size_t index) {
        trials[index] = {assessed[index].verdict, tracks_of(field.surface(), traps[index], 1)};
    });
    const auto caches = static_cast<std::size_t>(std::ranges::count(traps, true, &Trap::hill_cache));
    const std::size_t authored = traps.size() - caches;
    // A cache's tracks lie faint beneath its chevrons.
    for (std::size_t index = authored; index < trials.size(); ++index) draw_tracks(plot, trials[index].tracks, 0.4);
    draw_ramps(plot, battlefield.ground);
    for (std::size_t index = 0; index < authored; ++index) {
        const Trap& trap = traps[index];
        const std::array aim{trap.release, trap.target};
        draw_kill_zone(plot, trap);
        plot.canvas.stroke(plot.line(aim), {ink.faded(0.55), 1, 1, 4});
        if (index < trials.size()) draw_tracks(plot, trials[index].tracks);
    }
    const auto mark = [&](std::size_t index, const DrawnVerdict* trial) {
        if (index < authored) {
            mark_trap(plot, traps[index], trial);
        } else {
            mark_cache(plot, traps[index], trial, caches);
        }
    };
    for (std::size_t index = trials.size(); index < traps.size(); ++index) mark(index, nullptr);
    // Where marks crowd, those that need mending lie on top.
    for (const Verdict verdict : best_first) {
        for (std::size_t index = 0; index < trials.size(); ++index) {
            if (trials[index].verdict == verdict) mark(index, &trials[index]);
        }
    }

    std::vector<std::string> notes;
    if (caches > most_caches_named && caches <= most_caches_numbered)
        notes.emplace_back("A cache numbered N is hill_cache_N.");
    if (trials.size() < traps.size()) {
        notes.push_back(
            fmt::format("Only the first {} of {} traps and caches were tried.", trials.size(), traps.size()));
    }
    return {verdicts_text(trials), std::move(notes)};
}

}  // namespace deadfall::draw
