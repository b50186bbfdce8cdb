#pragma once

#include <map>
#include <string>
#include <string_view>

// Turns users' text into names that stay names in an OBJ, a glTF and an engine's importer.
namespace deadfall {

// A user's id, cut short so that what follows it in a node's name is never lost.
[[nodiscard]] std::string name_part(std::string_view id);

class UniqueNames {
public:
    // A name that has been taken before gets a number after it.
    [[nodiscard]] std::string take(std::string_view text);

private:
    std::map<std::string, int> uses_;
};

}  // namespace deadfall
