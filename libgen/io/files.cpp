#include "libgen/io/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <utility>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/folders.hpp"

namespace deadfall {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, const std::string& path, std::error_code cause) {
    throw Error(fmt::format("{}: cannot {}: {}", printable(path), action, lower_case(cause.message())));
}

[[noreturn]] void fail(std::string_view action, const std::string& path) {
    fail(action, path, std::error_code(errno, std::generic_category()));
}

std::string size_in_words(std::uintmax_t bytes) {
    constexpr double mebibyte = 1 << 20;
    return decimal(static_cast<double>(bytes) / mebibyte, 1) + " MiB";
}

// Where a write to `path` lands, even through a link to a file that does not exist yet.
fs::path link_target(fs::path path) {
    constexpr int most_links = 40;
    std::error_code ignored;
    for (int followed = 0; followed < most_links && fs::is_symlink(path, ignored); ++followed) {
        path = path.parent_path() / fs::read_symlink(path, ignored);
    }
    return path;
}

fs::path resolved(const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, ignored), ignored);
}

}  // namespace

std::string read_file_start(const std::string& path, std::size_t count) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(path.c_str(), "rb"), &std::fclose);
    if (!stream) fail("read it", path);
    // A pipe has no size, so the buffer may have to grow.
    std::error_code sizeless;
    const std::uintmax_t size = fs::file_size(path, sizeless);
    std::string bytes;
    std::size_t filled = 0;
    for (std::size_t room = sizeless ? 1U << 16U : size + 1; filled == bytes.size() && filled < count; room *= 2) {
        bytes.resize(std::min(room, count));
        filled += std::fread(bytes.data() + filled, 1, bytes.size() - filled, stream.get());
    }
    if (std::ferror(stream.get()) != 0) fail("read it", path);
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

SafeFile::SafeFile(std::string path) : path_(std::move(path)), target_(link_target(path_)) {
    static std::atomic<unsigned> serial = 0;
    const fs::path folder = fs::path(target_).parent_path();
    std::error_code fault;
    if (!folder.empty()) fs::create_directories(folder, fault);
    if (fault) fail("make its folder", path_, fault);
    const fs::file_status old = fs::status(target_, fault);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        throw Error(printable(path_) + ": cannot write it: it is a folder or a device");
    }
    temporary_ = folder / fmt::format(".deadfall-{}-{}.tmp", getpid(), serial++);
    stream_ = std::fopen(temporary_.c_str(), "wbx");
    if (stream_ == nullptr) fail("write it", path_);
    if (fs::exists(old)) fs::permissions(temporary_, old.permissions(), fault);
}

SafeFile::~SafeFile() {
    if (stream_ != nullptr) std::fclose(stream_);
    if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void SafeFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail("write it", path_);
}

void SafeFile::commit() {
    if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail("write it", path_);
    if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail("replace it", path_);
    temporary_.clear();
}

void write_file(const std::string& path, std::string_view bytes) {
    SafeFile file(path);
    file.write(bytes);
    file.commit();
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

std::vector<std::string> files_under(const std::string& folder) {
    std::vector<std::string> files;
    try {
        for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
            const std::string name = entry->path().filename();
            if (name.starts_with('.') || name == "node_modules") {
                entry.disable_recursion_pending();
            } else if (is_file(entry->path())) {
                files.push_back(folder == "." ? entry->path().lexically_normal() : entry->path());
            }
        }
    } catch (const fs::filesystem_error& fault) {
        fail("search it", folder, fault.code());
    }
    std::sort(files.begin(), files.end());
    return files;
}

}  // namespace deadfall
