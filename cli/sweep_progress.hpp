#pragma once

#include <chrono>
#include <cstdint>

namespace deadfall::cli {

// The progress line of a sweep or a search, which is cleared when this goes.
class SweepProgress {
public:
    explicit SweepProgress(double total) : total_(total) {}
    SweepProgress(const SweepProgress&) = delete;
    SweepProgress& operator=(const SweepProgress&) = delete;
    ~SweepProgress();

    void count_one();

private:
    using Clock = std::chrono::steady_clock;

    double total_;
    std::int64_t done_ = 0;
    Clock::time_point started_ = Clock::now();
    Clock::time_point shown_ = started_;
};

}  // namespace deadfall::cli
