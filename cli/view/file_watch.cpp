#include "cli/view/file_watch.hpp"

#include <thread>
#include <utility>

namespace deadfall::cli {
namespace {

constexpr std::chrono::milliseconds watch_interval{25};

}  // namespace

void FileWatch::add(std::span<const std::string> paths) {
    for (const std::string& path : paths) stamps_.try_emplace(path, os::stamp_of(path));
}

bool FileWatch::restamp() {
    bool changed = false;
    for (auto& [path, stamp] : stamps_) {
        const std::optional<os::FileStamp> now = os::stamp_of(path);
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
