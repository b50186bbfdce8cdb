#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

// What the guarded writer in libgen/export is built from. None of this asks whether a file may be replaced.
namespace deadfall {

// Writes beside `path` and renames into place on commit(), keeping permissions and symbolic links.
// Without a commit() the old file stays as it was. Missing folders are made.
class SafeFile {
public:
    explicit SafeFile(std::string path);
    SafeFile(const SafeFile&) = delete;
    SafeFile& operator=(const SafeFile&) = delete;
    ~SafeFile();

    void write(std::string_view bytes);
    // Brings a full disk to light before anything is replaced.
    void close();
    void commit();

private:
    std::string path_;
    std::string target_;
    std::string temporary_;
    std::FILE* stream_ = nullptr;
};

// Holds up every other FolderLock on the folder of this file, in any process. The folder is locked because replacing a
// file would leave a lock on the file behind with the old one.
class FolderLock {
public:
    explicit FolderLock(const std::string& file);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    std::intptr_t lock_ = 0;
};

// True of a file that is marked so, even for a user who may write anything.
[[nodiscard]] bool is_read_only(const std::string& path);

}  // namespace deadfall
