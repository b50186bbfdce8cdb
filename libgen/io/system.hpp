#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

// All that differs between POSIX and Windows. Everywhere else a path is UTF-8 text with / between its folders.
namespace deadfall::os {

// The only safe ways into and out of std::filesystem, whose own conversions mangle accents on Windows.
[[nodiscard]] std::filesystem::path native_path(const std::string& path);
[[nodiscard]] std::string path_text(const std::filesystem::path& path);
// A path as the user typed it, in our form.
[[nodiscard]] std::string typed_path(std::string typed);
// Absolute, with links followed as far as the path exists.
[[nodiscard]] std::string resolved(const std::string& path);
// Whether two resolved paths name one file. Windows ignores letter case.
[[nodiscard]] bool is_same_name(const std::string& a, const std::string& b);
// Where a symbolic link points, as seen from its folder. Nothing if it is no link.
[[nodiscard]] std::optional<std::string> read_link(const std::string& path);

// These two give null and set errno if they fail. The second makes a file that must not exist yet, and gives it the
// permissions of `model` if that does.
[[nodiscard]] std::FILE* open_to_read(const std::string& path);
[[nodiscard]] std::FILE* create_like(const std::string& path, const std::string& model);
// Puts one file in another's place in a single step, even if that one is read-only.
[[nodiscard]] std::error_code replace_file(const std::string& from, const std::string& to);
[[nodiscard]] bool may_write(const std::string& path);
// Waits for every other process that has locked the folder. Gives what unlock_folder() takes, or nothing on failure.
[[nodiscard]] std::optional<std::intptr_t> lock_folder(const std::string& folder);
void unlock_folder(std::intptr_t lock);
[[nodiscard]] int process_id();

// Changes whenever the file is saved.
struct FileStamp {
    std::uintmax_t size = 0;
    std::int64_t modified = 0;
    bool operator==(const FileStamp&) const = default;
};

// Nothing if there is no such file, or if it is a folder or a pipe.
[[nodiscard]] std::optional<FileStamp> stamp_of(const std::string& path);

// The rest is for the program alone, since the library never prints or exits.

// Call first. Afterwards the standard streams carry bytes unchanged, and no file can be opened in place of one.
void prepare_standard_streams();
[[nodiscard]] bool is_terminal(std::FILE* stream);
[[nodiscard]] bool can_show_colour(std::FILE* stream);
void write_output(std::string_view text);
// A failure is ignored: whoever closed standard error has chosen not to hear, and the exit code still tells.
void write_error(std::string_view text);

// From now on Ctrl-C, or a request to stop, only makes was_interrupted() true.
void catch_interrupts();
[[nodiscard]] bool was_interrupted();
// Ends the program as the interrupt would have, which is what tells a shell to stop the script that called it.
void end_as_interrupted();

// Whether that worked. It may not return until the browser is closed.
[[nodiscard]] bool open_in_browser(const std::string& address);
// Lets the socket take a port that a server has just left, but never one that is in use.
void keep_port_unshared(std::intptr_t socket);

}  // namespace deadfall::os
