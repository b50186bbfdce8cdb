#pragma once

#include <string>
#include <string_view>
#include <vector>

// The rules that every command's -o follows.
namespace deadfall::cli {

// Call before any work is done. Refuses an output whose extension is not among `extensions` (list "-" to allow
// standard output), one that is named twice, and one that would replace a file in `inputs`.
void check_outputs(const std::vector<std::string>& outputs, const std::vector<std::string_view>& extensions,
                   const std::vector<std::string>& inputs);

// Writes safely and says so on standard error. The path "-" is standard output.
void write_output(const std::string& path, std::string_view bytes);

}  // namespace deadfall::cli
