#pragma once

#include <stdexcept>
#include <string>

namespace deadfall {

// Thrown when a request cannot be carried out at all. Faults that a reader can work past are Diagnostics.
// The message names the file, the place and the cause; `help` says what to do about it.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message, std::string help = {});
    [[nodiscard]] const std::string& help() const noexcept { return help_; }

private:
    std::string help_;
};

}  // namespace deadfall
