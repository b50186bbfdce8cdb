#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "libgen/io/system.hpp"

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
    [[nodiscard]] bool restamp();

    std::map<std::string, std::optional<os::FileStamp>> stamps_;
};

}  // namespace deadfall::cli
