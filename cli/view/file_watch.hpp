#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <span>
#include <string>

namespace deadfall::cli {

// Notices saves by looking at each path's time and size. Unlike a subscription to the file, that goes on working when
// an editor saves by putting a new file in the old one's place.
class FileWatch {
public:
    // Watches these too, from how they are now.
    void add(std::span<const std::string> paths);
    // Returns true once some file has changed and the writing has paused, or false if none has changed in that time.
    [[nodiscard]] bool wait_for_save(std::chrono::milliseconds patience);

private:
    struct Stamp {
        std::int64_t written_at = 0;
        std::uintmax_t size = 0;
        bool operator==(const Stamp&) const = default;
    };

    [[nodiscard]] static Stamp stamp_of(const std::string& path);
    [[nodiscard]] bool restamp();

    std::map<std::string, Stamp> stamps_;
};

}  // namespace deadfall::cli
