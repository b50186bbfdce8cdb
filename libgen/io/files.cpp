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

namespace deadfall {
namespace {

namespace fs = std::filesystem;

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

fs::path resolved(const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, ignored), ignored);
}

}  // namespace

std::string read_file_start(const std::string& path, std::size_t count) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(path.c_str(), "rb"), &std::fclose);
    if (!stream) throw file_error("read it", path);
    log_read(path);
    // A pipe has no size, so the buffer may have to grow.
    std::error_code sizeless;
    const std::uintmax_t size = fs::file_size(path, sizeless);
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
    const std::uintmax_t size = fs::file_size(path, sizeless);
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
    return fs::is_regular_file(path, ignored);
}

bool is_folder(const std::string& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

bool same_file(const std::string& a, const std::string& b) {
    std::error_code ignored;
    if (a.empty() || b.empty()) return false;
    return fs::equivalent(a, b, ignored) || resolved(link_target(a)) == resolved(link_target(b));
}

std::string extension_of(const std::string& path) { return lower_case(fs::path(path).extension().string()); }

std::string file_name_of(const std::string& path) { return fs::path(path).filename(); }

std::string stem_of(const std::string& path) { return fs::path(path).stem(); }

std::string with_extension(const std::string& path, std::string_view extension) {
    return fs::path(path).replace_extension(extension);
}

std::string beside(const std::string& file, const std::string& relative) {
    const fs::path whole = fs::path(file).parent_path() / relative;
    const fs::path tidy = whole.lexically_normal();
    // Stepping out of a linked folder does not lead back to where the link stands.
    return tidy == whole || resolved(tidy) == resolved(whole) ? tidy : whole;
}

std::string path_from(const std::string& file, const std::string& target) {
    const fs::path target_path(target);
    return (resolved(target_path.parent_path()) / target_path.filename())
        .lexically_relative(resolved(fs::path(file).parent_path()))
        .generic_string();
}

std::string canonical_path(const std::string& path) { return resolved(path); }

std::string link_target(const std::string& path) {
    constexpr int most_links = 40;
    std::error_code ignored;
    fs::path target = path;
    for (int followed = 0; followed < most_links && fs::is_symlink(target, ignored); ++followed) {
        target = target.parent_path() / fs::read_symlink(target, ignored);
    }
    return target;
}

FolderContents files_under(const std::string& folder) {
    FolderContents contents;
    std::set<fs::path> searched;
    // Links wait until every real folder has been searched, so that a file is known by its own name where it can be.
    std::set<std::pair<bool, fs::path>> waiting{{false, folder}};
    while (!waiting.empty()) {
        const auto [linked, next] = waiting.extract(waiting.begin()).value();
        if (!searched.insert(resolved(next)).second) continue;
        std::error_code fault;
        for (fs::directory_iterator entry(next, fault); !fault && entry != fs::end(entry); entry.increment(fault)) {
            const std::string name = entry->path().filename();
            if (name.starts_with('.') || name == "node_modules") continue;
            const fs::path path = folder == "." ? entry->path().lexically_normal() : entry->path();
            std::error_code broken;
            const fs::file_status status = fs::status(path, broken);
            if (broken) contents.broken_links.push_back(path);
            if (fs::is_regular_file(status)) contents.files.push_back(path);
            if (fs::is_directory(status)) waiting.emplace(linked || fs::is_symlink(path, broken), path);
        }
        if (fault) contents.unreadable.push_back(file_error("search it", next, fault));
    }
    std::sort(contents.files.begin(), contents.files.end());
    std::sort(contents.broken_links.begin(), contents.broken_links.end());
    return contents;
}

}  // namespace deadfall
