#include "validators/finding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/tiled/tiled.hpp"
#include "libgen/io/lines.hpp"

namespace deadfall {
namespace {

constexpr std::size_t bytes_before_caret = 70;
constexpr std::size_t bytes_from_caret = 90;

std::string shown(std::string_view source) {
    std::string spaced;
    for (const char letter : source) spaced += letter == '\t' ? std::string_view("    ") : std::string_view(&letter, 1);
    return printable(spaced);
}

// A minified file is one long line, so only what lies round the fault is quoted.
Excerpt excerpt_of(std::string_view text, Span line, Span fault) {
    const std::size_t caret = std::clamp(fault.begin, line.begin, line.end);
    std::size_t from = caret - std::min(caret - line.begin, bytes_before_caret);
    std::size_t to = std::min<std::size_t>(line.end, caret + bytes_from_caret);
    while (from < caret && continues_a_character(text[from])) ++from;
    while (to > caret && to < line.end && continues_a_character(text[to])) --to;
    const std::size_t fault_end = std::clamp<std::size_t>(fault.end, caret, to);

    const std::string before = (from > line.begin ? "..." : "") + shown(text.substr(from, caret - from));
    const std::string marked = shown(text.substr(caret, fault_end - caret));
    const std::string after = shown(text.substr(fault_end, to - fault_end)) + (to < line.end ? "..." : "");
    return {before + marked + after, code_points(before).size(), std::max<std::size_t>(code_points(marked).size(), 1)};
}

// Blind to layout, to the order of keys and to how numbers are spelt. What lies deeper than `depth` is left out.
std::uint64_t hash_of(const Json& value, int depth) {
    constexpr std::size_t most_items = 16;
    if (value.size() == 0) return stable_hash(json_line(value.is_number() ? Json(value.number()) : value));
    std::uint64_t hash = 0;
    if (depth == 0) return hash;
    for (const Json& item : value.items().first(std::min(value.items().size(), most_items))) {
        hash = hash * 31 + hash_of(item, depth - 1);
    }
    for (const JsonMember& member : value.members()) hash += Rng(hash_of(member.value, depth - 1), member.key).next();
    return hash;
}

// The pointer, with each list index replaced by its item's id or, failing that, a hash of the item.
std::string anchor_of(const Json& root, const std::string& pointer) {
    constexpr int hashed_depth = 2;
    std::string anchor;
    const Json* parent = &root;
    const std::vector<std::string_view> steps = split(pointer, '/');
    for (const std::string_view step : std::span(steps).subspan(1)) {
        const Json* child = parent != nullptr ? value_at(*parent, "/" + std::string(step)) : nullptr;
        if (child == nullptr || !parent->is_list()) {
            anchor += fmt::format("/{}", step);
        } else if ((*child)["id"].is_text()) {
            anchor += "/" + (*child)["id"].text();
        } else {
            anchor += fmt::format("/#{:08x}", hash_of(*child, hashed_depth) >> 32U);
        }
        parent = child;
    }
    return anchor;
}

}  // namespace

std::vector<Finding> findings_in(const Document& document, Diagnostics diagnostics) {
    name_tiled_places(document, diagnostics);
    std::vector<Span> spans;
    for (const Diagnostic& diagnostic : diagnostics) spans.push_back(span_of(document, diagnostic));
    std::vector<std::size_t> order(spans.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return spans[a].begin < spans[b].begin; });

    std::vector<Finding> findings;
    if (order.empty()) return findings;
    Lines lines(document.text);
    for (const std::size_t index : order) {
        Finding finding{document.path, lines.position_at(spans[index].begin)};
        finding.excerpt = excerpt_of(document.text, lines.span_of_line(finding.start.line), spans[index]);
        finding.end_column = finding.start.column + static_cast<int>(finding.excerpt.width);
        finding.anchor = anchor_of(document.root, diagnostics[index].pointer);
        finding.diagnostic = std::move(diagnostics[index]);
        findings.push_back(std::move(finding));
    }
    return findings;
}

}  // namespace deadfall
