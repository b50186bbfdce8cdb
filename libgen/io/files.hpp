#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "libgen/core/error.hpp"

// Paths are plain strings here because <filesystem> is too heavy for a header that everything includes.
// Every failure is an Error that names the file and the cause.
namespace deadfall {

class FileTooLarge : public Error {
public:
    using Error::Error;
};

// Refuses a file over `max_bytes` without reading it. `what` names the limit: "a JSON file".
[[nodiscard]] std::string read_file(const std::string& path, std::size_t max_bytes, std::string_view what);
// The first `count` bytes, or fewer if the file is shorter.
[[nodiscard]] std::string read_file_start(const std::string& path, std::size_t count);

// A program that calls this first can ask for every file that those two have read since, to keep from replacing one.
void remember_files_read();
[[nodiscard]] std::vector<std::string> files_read();

// "PATH: cannot ACTION: CAUSE". Without a cause it takes errno's.
[[nodiscard]] Error file_error(std::string_view action, const std::string& path, std::error_code cause);
[[nodiscard]] Error file_error(std::string_view action, const std::string& path);

[[nodiscard]] bool is_file(const std::string& path);
[[nodiscard]] bool is_folder(const std::string& path);
// Whether both paths lead to one file, which need not exist yet.
[[nodiscard]] bool same_file(const std::string& a, const std::string& b);
// In lower case, with its dot: ".png".
[[nodiscard]] std::string extension_of(const std::string& path);
[[nodiscard]] std::string file_name_of(const std::string& path);
[[nodiscard]] std::string stem_of(const std::string& path);
[[nodiscard]] std::string with_extension(const std::string& path, std::string_view extension);
// `relative` as seen from the folder that holds `file`. An absolute path is returned as it is.
[[nodiscard]] std::string beside(const std::string& file, const std::string& relative);
// The inverse of beside(): how `file` should refer to `target`.
[[nodiscard]] std::string path_from(const std::string& file, const std::string& target);

}  // namespace deadfall
