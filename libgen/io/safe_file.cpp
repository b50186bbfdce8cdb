#include "libgen/io/safe_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>
#include <utility>

#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/folders.hpp"

namespace deadfall {

namespace fs = std::filesystem;

SafeFile::SafeFile(std::string path) : path_(std::move(path)), target_(link_target(path_)) {
    static std::atomic<unsigned> serial = 0;
    const fs::path folder = fs::path(target_).parent_path();
    std::error_code fault;
    if (!folder.empty()) fs::create_directories(folder, fault);
    if (fault) throw file_error("make its folder", path_, fault);
    const fs::file_status old = fs::status(target_, fault);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        throw Error(printable(path_) + ": cannot write it: it is a folder or a device");
    }
    temporary_ = folder / fmt::format(".deadfall-{}-{}.tmp", getpid(), serial++);
    stream_ = std::fopen(temporary_.c_str(), "wbx");
    if (stream_ == nullptr) throw file_error("write it", path_);
    if (fs::exists(old)) fs::permissions(temporary_, old.permissions(), fault);
}

SafeFile::~SafeFile() {
    if (stream_ != nullptr) std::fclose(stream_);
    if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void SafeFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) {
        throw file_error("write it", path_);
    }
}

void SafeFile::close() {
    if (stream_ != nullptr && std::fclose(std::exchange(stream_, nullptr)) != 0) throw file_error("write it", path_);
}

void SafeFile::commit() {
    close();
    if (std::rename(temporary_.c_str(), target_.c_str()) != 0) throw file_error("replace it", path_);
    temporary_.clear();
}

FolderLock::FolderLock(const std::string& file)
    : descriptor_(open(fs::path(canonical_path(link_target(file))).parent_path().c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) throw file_error("open its folder", file);
    // Some network file systems cannot lock a folder. The caller's check then narrows the race without closing it.
    flock(descriptor_, LOCK_EX);
}

FolderLock::~FolderLock() { close(descriptor_); }

std::optional<FileStamp> stamp_of(const std::string& path) {
    std::error_code absent;
    const std::uintmax_t size = fs::file_size(path, absent);
    if (absent) return std::nullopt;
    return FileStamp{size, static_cast<std::int64_t>(fs::last_write_time(path, absent).time_since_epoch().count())};
}

bool is_read_only(const std::string& path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (!fs::is_regular_file(status)) return false;
    return (status.permissions() & fs::perms::owner_write) == fs::perms::none || access(path.c_str(), W_OK) != 0;
}

}  // namespace deadfall
