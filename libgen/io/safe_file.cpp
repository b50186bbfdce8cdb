#include "libgen/io/safe_file.hpp"

#include <fmt/core.h>

#include <atomic>
#include <filesystem>
#include <utility>

#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/folders.hpp"
#include "libgen/io/system.hpp"

namespace deadfall {

namespace fs = std::filesystem;

SafeFile::SafeFile(std::string path) : path_(std::move(path)), target_(link_target(path_)) {
    static std::atomic<unsigned> serial = 0;
    const fs::path folder = os::native_path(folder_of(target_));
    std::error_code fault;
    if (!folder.empty()) fs::create_directories(folder, fault);
    if (fault) throw file_error("make its folder", path_, fault);
    const fs::file_status old = fs::status(os::native_path(target_), fault);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        throw Error(printable(path_) + ": cannot write it: it is a folder or a device");
    }
    temporary_ = os::path_text(folder / fmt::format(".deadfall-{}-{}.tmp", os::process_id(), serial++));
    stream_ = os::create_like(temporary_, target_);
    if (stream_ == nullptr) throw file_error("write it", path_);
}

SafeFile::~SafeFile() {
    if (stream_ != nullptr) std::fclose(stream_);
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(os::native_path(temporary_), ignored);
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
    if (const std::error_code fault = os::replace_file(temporary_, target_)) {
        throw Error(file_error("replace it", path_, fault).what(), "if another program has it open, close it there");
    }
    temporary_.clear();
}

FolderLock::FolderLock(const std::string& file) {
    const std::optional<std::intptr_t> lock = os::lock_folder(folder_of(canonical_path(link_target(file))));
    if (!lock) throw file_error("open its folder", file);
    lock_ = *lock;
}

FolderLock::~FolderLock() { os::unlock_folder(lock_); }

bool is_read_only(const std::string& path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(os::native_path(path), ignored);
    if (!fs::is_regular_file(status)) return false;
    return (status.permissions() & fs::perms::owner_write) == fs::perms::none || !os::may_write(path);
}

}  // namespace deadfall
