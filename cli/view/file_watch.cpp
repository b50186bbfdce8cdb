#include "cli/view/file_watch.hpp"

#include <filesystem>
#include <thread>
#include <utility>

namespace deadfall::cli {
namespace {

constexpr std::chrono::milliseconds watch_interval{25};

}  // namespace

FileWatch::Stamp FileWatch::stamp_of(const std::string& path) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    // A file that is missing, or is a pipe, has the same stamp every time.
    if (failure) return {};
    return {static_cast<std::int64_t>(std::filesystem::last_write_time(path, failure).time_since_epoch().count()),
            size};
}

void FileWatch::add(std::span<const std::string> paths) {
    for (const std::string& path : paths) stamps_.try_emplace(path, stamp_of(path));
}

bool FileWatch::restamp() {
    bool changed = false;
    for (auto& [path, stamp] : stamps_) {
        const Stamp now = stamp_of(path);
        changed = std::exchange(stamp, now) != now || changed;
    }
    return changed;
}

bool FileWatch::wait_for_save(std::chrono::milliseconds patience) {
    for (; !restamp(); patience -= watch_interval) {
        if (patience.count() <= 0) return false;
        std::this_thread::sleep_for(watch_interval);
    }
    std::this_thread::sleep_for(watch_interval);
    while (restamp()) std::this_thread::sleep_for(watch_interval);
    return true;
}

}  // namespace deadfall::cli
