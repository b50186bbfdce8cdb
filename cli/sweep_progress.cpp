#include "cli/sweep_progress.hpp"

#include <fmt/core.h>

#include "cli/console.hpp"
#include "libgen/core/text.hpp"
#include "libgen/sweep/summary.hpp"

namespace deadfall::cli {
namespace {

std::string in_words(double time_s) {
    constexpr double minute_s = 60;
    constexpr double hour_s = 3600;
    if (time_s < 2 * minute_s) return decimal(time_s, 0) + " s";
    return time_s < 2 * hour_s ? decimal(time_s / minute_s, 0) + " min" : decimal(time_s / hour_s, 1) + " h";
}

}  // namespace

SweepProgress::~SweepProgress() {
    if (shown_ != started_) show_progress("");
}

void SweepProgress::count_one() {
    constexpr std::chrono::milliseconds between_lines{200};
    ++done_;
    const Clock::time_point now = Clock::now();
    if (now - shown_ < between_lines) return;
    shown_ = now;
    const auto done = static_cast<double>(done_);
    const double rate = done / std::chrono::duration<double>(now - started_).count();
    show_progress(fmt::format("{} seeds ({:.0f}%), {} a second, {} left", grouped(done_), 100 * done / total_,
                              decimal(rate, rate < 100 ? 1 : 0), in_words((total_ - done) / rate)));
}

}  // namespace deadfall::cli
