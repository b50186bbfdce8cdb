#include "libgen/io/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <utility>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/folders.hpp"
#include "libgen/io/system.hpp"

namespace deadfall {
namespace {

namespace fs = std::filesystem;
using os::native_path;
using os::path_text;

struct ReadLog {
    std::mutex guard;
    std::optional<std::set<std::string>> paths;  // nothing until a program asks for them to be remembered
};

ReadLog& read_log() {
    static ReadLog log;
    return log;
}

void log_read(const std::string& path) {
    const std::lock_guard lock(read_log().guard);
    if (read_log().paths) read_log().paths->insert(path);
}

std::string size_in_words(std::uintmax_t bytes) {
    constexpr double mebibyte = 1 << 20;
    return decimal(static_cast<double>(bytes) / mebibyte, 1) + " MiB";
}

// `relative` within `folder`, or by itself if it starts from a root.
std::string within(const std::string& folder, const std::string& relative) {
    // On Windows, operator/ would put the folder's drive before //server/share.
    return relative.starts_with("//") ? relative : path_text(native_path(folder) / native_path(relative));
}

// The paths of all that is directly in the folder, or of as much as could be listed before a fault.
std::vector<std::string> entries_of(const std::string& folder, std::error_code& fault) {
    std::vector<std::string> paths;
    for (fs::directory_iterator entry(native_path(folder), fault); !fault && entry != fs::end(entry);
         entry.increment(fault)) {
        paths.push_back(path_text(entry->path()));
    }
    return paths;
}

}  // namespace

std::string read_file_start(const std::string& path, std::size_t count) {
    if (is_folder(path)) throw file_error("read it", path, std::make_error_code(std::errc::is_a_directory));
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(os::open_to_read(path), &std::fclose);
    if (!stream) throw file_error("read it", path);
    log_read(path);
    // A pipe has no size, so the buffer may have to grow.
    std::error_code sizeless;
    const std::uintmax_t size = fs::file_size(native_path(path), sizeless);
    std::string bytes;
    std::size_t filled = 0;
    for (std::size_t room = sizeless ? 1U << 16U : size + 1; filled == bytes.size() && filled < count; room *= 2) {
        bytes.resize(std::min(room, count));
        filled += std::fread(bytes.data() + filled, 1, bytes.size() - filled, stream.get());
    }
    if (std::ferror(stream.get()) != 0) throw file_error("read it", path);
    bytes.resize(filled);
    return bytes;
}

std::string read_file(const std::string& path, std::size_t max_bytes, std::string_view what) {
    std::error_code sizeless;
    const std::uintmax_t size = fs::file_size(native_path(path), sizeless);
    if (sizeless || size <= max_bytes) {
        std::string bytes = read_file_start(path, max_bytes + 1);
        if (bytes.size() <= max_bytes) return bytes;
    }
    throw FileTooLarge(fmt::format("{}: the file is {}, past the limit of {} for {}", printable(path),
                                   sizeless ? "too long" : fmt::format("{} bytes", size), size_in_words(max_bytes),
                                   what));
}

void remember_files_read() {
    const std::lock_guard lock(read_log().guard);
    read_log().paths.emplace();
}

std::vector<std::string> files_read() {
    const std::lock_guard lock(read_log().guard);
    if (!read_log().paths) return {};
    return {read_log().paths->begin(), read_log().paths->end()};
}

Error file_error(std::string_view action, const std::string& path, std::error_code cause) {
    return Error(fmt::format("{}: cannot {}: {}", printable(path), action, lower_case(cause.message())));
}

Error file_error(std::string_view action, const std::string& path) {
    return file_error(action, path, std::error_code(errno, std::generic_category()));
}

bool is_file(const std::string& path) {
    std::error_code ignored;
    return fs::is_regular_file(native_path(path), ignored);
}

bool is_folder(const std::string& path) {
    std::error_code ignored;
    return fs::is_directory(native_path(path), ignored);
}

bool same_file(const std::string& a, const std::string& b) {
    std::error_code ignored;
    if (a.empty() || b.empty()) return false;
    return fs::equivalent(native_path(a), native_path(b), ignored) ||
           os::is_same_name(canonical_path(link_target(a)), canonical_path(link_target(b)));
}

std::string extension_of(const std::string& path) { return lower_case(path_text(native_path(path).extension())); }

std::string file_name_of(const std::string& path) { return path_text(native_path(path).filename()); }

std::string stem_of(const std::string& path) { return path_text(native_path(path).stem()); }

std::string with_extension(const std::string& path, std::string_view extension) {
    return path_text(native_path(path).replace_extension(native_path(std::string(extension))));
}

std::string folder_of(const std::string& path) { return path_text(native_path(path).parent_path()); }

std::string beside(const std::string& file, const std::string& relative) {
    const std::string whole = within(folder_of(file), relative);
    const std::string tidy = path_text(native_path(whole).lexically_normal());
    // Stepping out of a linked folder does not lead back to where the link stands.
    return tidy == whole || canonical_path(tidy) == canonical_path(whole) ? tidy : whole;
}

std::string path_from(const std::string& file, const std::string& target) {
    const fs::path whole = native_path(canonical_path(folder_of(target))) / native_path(target).filename();
    const fs::path relative = whole.lexically_relative(native_path(canonical_path(folder_of(file))));
    // No relative path leads to another drive.
    return path_text(relative.empty() ? whole : relative);
}

std::string canonical_path(const std::string& path) { return os::resolved(path); }

std::string link_target(const std::string& path) {
    constexpr int most_links = 40;
    std::string target = path;
    for (int followed = 0; followed < most_links; ++followed) {
        const std::optional<std::string> next = os::read_link(target);
        if (!next) break;
        target = within(folder_of(target), *next);
    }
    return target;
}

std::vector<std::string> files_in(const std::string& folder) {
    std::error_code fault;
    std::vector<std::string> files = entries_of(folder, fault);
    if (fault) throw file_error("search it", folder, fault);
    std::erase_if(files, [](const std::string& path) { return is_folder(path); });
    std::ranges::sort(files);
    return files;
}

FolderContents files_under(const std::string& folder) {
    FolderContents contents;
    std::set<std::string> searched;
    // Links wait until every real folder has been searched, so that a file is known by its own name where it can be.
    std::set<std::pair<bool, std::string>> waiting{{false, folder}};
    while (!waiting.empty()) {
        const auto [linked, next] = waiting.extract(waiting.begin()).value();
        if (!searched.insert(canonical_path(next)).second) continue;
        std::error_code fault;
        for (std::string path : entries_of(next, fault)) {
            const std::string name = file_name_of(path);
            if (name.starts_with('.') || name == "node_modules") continue;
            if (next == ".") path = name;
            std::error_code broken;
            const fs::file_status status = fs::status(native_path(path), broken);
            if (broken) contents.broken_links.push_back(path);
            if (fs::is_regular_file(status)) contents.files.push_back(path);
            if (fs::is_directory(status)) waiting.emplace(linked || os::read_link(path), path);
        }
        if (fault) contents.unreadable.push_back(file_error("search it", next, fault));
    }
    std::sort(contents.files.begin(), contents.files.end());
    std::sort(contents.broken_links.begin(), contents.broken_links.end());
    return contents;
}

}  // namespace deadfall
