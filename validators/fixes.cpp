#include "validators/fixes.hpp"

#include <algorithm>
#include <utility>

#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "libgen/dungeon/tiled/tiled.hpp"
#include "libgen/io/byte_edit.hpp"
#include "validators/check_file.hpp"
#include "validators/targets.hpp"

namespace deadfall {
namespace {

using KeptLines = std::vector<std::optional<std::size_t>>;

std::size_t line_breaks_in(std::string_view text) { return static_cast<std::size_t>(std::ranges::count(text, '\n')); }

// `edits` are in order, and none overlaps another.
KeptLines kept_after(const KeptLines& kept, std::string_view text, const std::vector<ByteEdit>& edits) {
    KeptLines next;
    std::size_t line = 0;    // of `text`, at `copied`
    std::size_t copied = 0;  // the end of the last edit
    bool touched = false;    // whether an edit has been on `line`
    const auto copy_up_to = [&](std::size_t offset) {
        for (std::size_t left = line_breaks_in(text.substr(copied, offset - copied)); left > 0; --left, ++line) {
            next.push_back(std::exchange(touched, false) ? std::nullopt : kept[line]);
        }
    };
    for (const ByteEdit& edit : edits) {
        copy_up_to(edit.span.begin);
        next.resize(next.size() + line_breaks_in(edit.replacement));
        line += line_breaks_in(text.substr(edit.span.begin, edit.span.end - edit.span.begin));
        copied = edit.span.end;
        touched = true;
    }
    copy_up_to(text.size());
    next.push_back(touched ? std::nullopt : kept[line]);
    return next;
}

// An edit that overlaps an earlier one waits for the next pass.
std::vector<ByteEdit> edits_of(const Document& document, const Diagnostics& found) {
    std::vector<ByteEdit> offered;
    for (const Diagnostic& fault : found) {
        if (!fault.fix) continue;
        offered.push_back({span_of(document, fault.fix->pointer, fault.fix->part), fault.fix->replacement});
    }
    std::ranges::stable_sort(offered, {}, [](const ByteEdit& edit) { return edit.span.begin; });
    std::vector<ByteEdit> edits;
    for (ByteEdit& edit : offered) {
        if (edits.empty() || edit.span.begin >= edits.back().span.end) edits.push_back(std::move(edit));
    }
    return edits;
}

bool is_safe(const Fix& fix, const Document& document) {
    if (value_at(document.root, fix.pointer) == nullptr) return false;
    const Span span = span_of(document, fix.pointer, fix.part);
    const Json typed = parse_json("", document.text.substr(span.begin, span.end - span.begin)).root;
    const Json meant = parse_json("", fix.replacement).root;
    return !typed.is_text() || !meant.is_text() || !may_be_deliberate(typed.text(), meant.text());
}

// One fix can bring the next to light, as when a mended key turns out to hold a mistyped value.
FixedFile fix_target(const LintTarget& target, const LintRun& run) {
    constexpr int most_passes = 8;
    OpenedFile file = open_file(target.path);
    FixedFile fixed{target.path, file.document.text, file.document.text};
    if (!has_rules(file.kind) || file.kind == FileKind::Heightmap) return fixed;
    for (std::size_t line = 0, last = line_breaks_in(fixed.before); line <= last; ++line) {
        fixed.kept_lines.emplace_back(line);
    }
    for (int pass = 0; pass < most_passes; ++pass) {
        Diagnostics found;
        check_file(file, run, found);
        target.config->apply(target.path, found);
        drop_unsafe_fixes(file, target.named, found);
        const std::vector<ByteEdit> edits = edits_of(file.document, found);
        if (edits.empty()) break;
        file.document = parse_json(target.path, apply_edits(fixed.after, edits));
        if (!file.document.parsed || file.document.text == fixed.after) break;
        fixed.kept_lines = kept_after(fixed.kept_lines, fixed.after, edits);
        fixed.after = file.document.text;
        fixed.fixes += edits.size();
    }
    return fixed;
}

}  // namespace

void drop_unsafe_fixes(const OpenedFile& file, bool named, Diagnostics& found) {
    if (std::ranges::none_of(found, [](const Diagnostic& fault) { return fault.fix.has_value(); })) return;
    // A fix is the source text of our own JSON, which has no place in a sheet or a Tiled map.
    const bool is_plain_json = !is_sheet(file.document.text) && !is_tiled_map(file.document.path, file.document.text);
    const bool may_fix = is_plain_json && (named || is_surely_of_its_kind(file));
    for (Diagnostic& fault : found) {
        if (fault.fix && !(may_fix && is_safe(*fault.fix, file.document))) fault.fix.reset();
    }
}

std::vector<FixedFile> plan_fixes(const std::vector<std::string>& paths, const LintOptions& options) {
    LintConfigs configs(options.config);
    const std::vector<LintTarget> targets = find_targets(paths, configs).files;
    const LintRun run = run_of(options, configs);
    std::vector<FixedFile> files(targets.size());
    parallel_for(targets.size(), [&](std::size_t index) {
        try {
            if (FixedFile fixed = fix_target(targets[index], run); fixed.fixes > 0) {
                files[index] = std::move(fixed);
            }
        } catch (const Error&) {
            // lint() reports a file that cannot be read.
            files[index] = {};
        }
    });
    std::erase_if(files, [](const FixedFile& file) { return file.fixes == 0; });
    return files;
}

}  // namespace deadfall
