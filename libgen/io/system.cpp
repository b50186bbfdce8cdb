#include "libgen/io/system.hpp"

#include <fcntl.h>

#include <algorithm>
#include <atomic>

#include "libgen/core/text.hpp"

namespace fs = std::filesystem;

#ifndef _WIN32

#include <sys/file.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

namespace deadfall::os {
namespace {

std::atomic<int> caught_signal = 0;

void handle_interrupts(void (*handler)(int)) {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, handler);
}

}  // namespace

fs::path native_path(const std::string& path) { return path; }
std::string path_text(const fs::path& path) { return path.native(); }
std::string typed_path(std::string typed) { return typed; }

std::string resolved(const std::string& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, ignored), ignored);
}

bool is_same_name(const std::string& a, const std::string& b) { return a == b; }

std::optional<std::string> read_link(const std::string& path) {
    std::error_code no_link;
    const std::string target = fs::read_symlink(path, no_link);
    return no_link ? std::nullopt : std::optional(target);
}

std::FILE* open_to_read(const std::string& path) { return std::fopen(path.c_str(), "rb"); }

std::FILE* create_like(const std::string& path, const std::string& model) {
    std::error_code ignored;
    const fs::file_status old = fs::status(model, ignored);
    std::FILE* stream = std::fopen(path.c_str(), "wbx");
    if (stream != nullptr && fs::exists(old)) fs::permissions(path, old.permissions(), ignored);
    return stream;
}

std::error_code replace_file(const std::string& from, const std::string& to) {
    std::error_code fault;
    fs::rename(from, to, fault);
    return fault;
}

bool may_write(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

std::optional<FileStamp> stamp_of(const std::string& path) {
    std::error_code absent;
    const std::uintmax_t size = fs::file_size(path, absent);
    if (absent) return std::nullopt;
    return FileStamp{size, static_cast<std::int64_t>(fs::last_write_time(path, absent).time_since_epoch().count())};
}

std::optional<std::intptr_t> lock_folder(const std::string& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return std::nullopt;
    // Some network file systems cannot lock a folder. The caller's check then narrows the race without closing it.
    flock(descriptor, LOCK_EX);
    return descriptor;
}

void unlock_folder(std::intptr_t lock) { close(static_cast<int>(lock)); }
int process_id() { return getpid(); }

void prepare_standard_streams() {
    // Each open() takes the lowest free number. Read-only, the stand-in fails a write just as the closed stream would.
    int descriptor = 0;
    while (descriptor >= 0 && descriptor <= STDERR_FILENO) descriptor = open("/dev/null", O_RDONLY);
    if (descriptor >= 0) close(descriptor);
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }
bool can_show_colour(std::FILE* stream) { return is_terminal(stream); }
void write_output(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void write_error(std::string_view text) {
    const auto on_broken_pipe = std::signal(SIGPIPE, SIG_IGN);
    std::fwrite(text.data(), 1, text.size(), stderr);
    std::signal(SIGPIPE, on_broken_pipe);
}

void catch_interrupts() {
    handle_interrupts([](int number) { caught_signal = number; });
}

bool was_interrupted() { return caught_signal != 0; }

void end_as_interrupted() {
    handle_interrupts(SIG_DFL);
    std::fflush(stdout);
    std::raise(caught_signal);
}

bool open_in_browser(const std::string& address) {
    return std::system(("xdg-open " + shell_quoted(address) + " >/dev/null 2>&1 </dev/null").c_str()) == 0;
}

void keep_port_unshared(std::intptr_t socket) {
    const int on = 1;
    setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
}

}  // namespace deadfall::os

#else

#include <winsock2.h>
// The rest must follow winsock2.h.
#include <io.h>
#include <shellapi.h>
#include <sys/stat.h>

#include <memory>

namespace deadfall::os {
namespace {

std::atomic<bool> caught_interrupt = false;

// Text that a call of Windows writes, given the room for it. Given no room, such a call tells how much it needs.
template <typename Text, typename Call>
Text text_from(Call call) {
    Text text(static_cast<std::size_t>(call(nullptr, 0)), '\0');
    text.resize(static_cast<std::size_t>(call(text.data(), static_cast<int>(text.size()))));
    return text;
}

std::wstring wide(std::string_view text) {
    return text_from<std::wstring>([&](wchar_t* out, int room) {
        return MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), out, room);
    });
}

// For asking about a file or folder, without holding up a program that is saving it. Null if it cannot be opened.
std::shared_ptr<void> look_at(const std::wstring& path) {
    HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return file == INVALID_HANDLE_VALUE ? nullptr : std::shared_ptr<void>(file, CloseHandle);
}

bool has_attribute(const std::string& path, DWORD attribute) {
    const DWORD all = GetFileAttributesW(wide(path).c_str());
    return all != INVALID_FILE_ATTRIBUTES && (all & attribute) != 0;
}

HANDLE handle_of(std::FILE* stream) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); }

// A console takes UTF-16, whatever its code page.
void write_to(std::FILE* stream, std::string_view text) {
    if (is_terminal(stream)) {
        const std::wstring letters = wide(text);
        DWORD written = 0;
        WriteConsoleW(handle_of(stream), letters.data(), static_cast<DWORD>(letters.size()), &written, nullptr);
    } else {
        std::fwrite(text.data(), 1, text.size(), stream);
    }
}

}  // namespace

fs::path native_path(const std::string& path) { return wide(path); }

std::string path_text(const fs::path& path) {
    const std::wstring& letters = path.native();
    return typed_path(text_from<std::string>([&](char* out, int room) {
        return WideCharToMultiByte(CP_UTF8, 0, letters.data(), static_cast<int>(letters.size()), out, room, nullptr,
                                   nullptr);
    }));
}

std::string typed_path(std::string typed) {
    // Windows reads the end of "my maps\" as a quote, which no name may hold.
    if (typed.ends_with('"')) typed.back() = '/';
    std::ranges::replace(typed, '\\', '/');
    if (typed.starts_with("//?/UNC/")) return typed.erase(2, 6);
    return typed.starts_with("//?/") ? typed.substr(4) : typed;
}

// libstdc++ follows no links on Windows, and takes //server/share for /server/share.
std::string resolved(const std::string& path) {
    const std::wstring given = wide(path.empty() ? "." : path);
    const fs::path whole = text_from<std::wstring>([&](wchar_t* out, int room) {
        return GetFullPathNameW(given.c_str(), static_cast<DWORD>(room), out, nullptr);
    });
    if (const auto file = look_at(whole)) {
        const auto real = text_from<std::wstring>([&](wchar_t* out, int room) {
            return GetFinalPathNameByHandleW(file.get(), out, static_cast<DWORD>(room), 0);
        });
        if (!real.empty()) return path_text(real);
    }
    if (!whole.has_filename()) return path_text(whole);
    return path_text(native_path(resolved(path_text(whole.parent_path()))) / whole.filename());
}

bool is_same_name(const std::string& a, const std::string& b) {
    return CompareStringOrdinal(wide(a).c_str(), -1, wide(b).c_str(), -1, TRUE) == CSTR_EQUAL;
}

std::optional<std::string> read_link(const std::string& path) {
    if (!has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT)) return std::nullopt;
    const std::string target = resolved(path);
    return target == path ? std::nullopt : std::optional(target);
}

std::FILE* open_to_read(const std::string& path) { return _wfopen(wide(path).c_str(), L"rb"); }

std::FILE* create_like(const std::string& path, const std::string& model) {
    const int descriptor = _wopen(wide(path).c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    if (descriptor < 0) return nullptr;
    std::string access_list(1 << 16, '\0');  // the most that one can take
    DWORD size = 0;
    if (GetFileSecurityW(wide(model).c_str(), DACL_SECURITY_INFORMATION, access_list.data(), 1 << 16, &size) != 0) {
        SetFileSecurityW(wide(path).c_str(), DACL_SECURITY_INFORMATION, access_list.data());
    }
    return _fdopen(descriptor, "wb");
}

std::error_code replace_file(const std::string& from, const std::string& to) {
    const std::wstring target = wide(to);
    const bool read_only = has_attribute(to, FILE_ATTRIBUTE_READONLY);
    if (read_only) _wchmod(target.c_str(), _S_IREAD | _S_IWRITE);
    // A file cannot be replaced while it is open, as it often is for a moment in a virus scanner or an indexer.
    constexpr int most_tries = 20;
    constexpr DWORD between_tries_ms = 50;
    DWORD fault = 0;
    for (int tries = 0; tries < most_tries; ++tries, Sleep(between_tries_ms)) {
        fault = MoveFileExW(wide(from).c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != 0 ? 0 : GetLastError();
        if (fault != ERROR_ACCESS_DENIED && fault != ERROR_SHARING_VIOLATION) break;
    }
    if (read_only) _wchmod(target.c_str(), _S_IREAD);
    return {static_cast<int>(fault), std::system_category()};
}

bool may_write(const std::string& path) { return !has_attribute(path, FILE_ATTRIBUTE_READONLY); }

// libstdc++ gives whole seconds on Windows, in which time a file can be saved twice.
std::optional<FileStamp> stamp_of(const std::string& path) {
    const auto file = look_at(wide(path));
    BY_HANDLE_FILE_INFORMATION facts{};
    if (!file || GetFileInformationByHandle(file.get(), &facts) == 0) return std::nullopt;
    if ((facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return std::nullopt;
    return FileStamp{std::uintmax_t{facts.nFileSizeHigh} << 32U | facts.nFileSizeLow,
                     std::int64_t{facts.ftLastWriteTime.dwHighDateTime} << 32U | facts.ftLastWriteTime.dwLowDateTime};
}

// Windows cannot lock a folder. A lock is held for moments, so one mutex serves for them all.
std::optional<std::intptr_t> lock_folder(const std::string& /*folder*/) {
    HANDLE mutex = CreateMutexW(nullptr, FALSE, L"deadfall-edit");
    if (mutex != nullptr) WaitForSingleObject(mutex, INFINITE);
    return reinterpret_cast<std::intptr_t>(mutex);
}

void unlock_folder(std::intptr_t lock) {
    ReleaseMutex(reinterpret_cast<HANDLE>(lock));
    CloseHandle(reinterpret_cast<HANDLE>(lock));
}

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

void prepare_standard_streams() {
    for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != 0;
}

bool can_show_colour(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != 0 &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void write_output(std::string_view text) { write_to(stdout, text); }

void write_error(std::string_view text) {
    write_to(stderr, text);
    std::fflush(stderr);
}

void catch_interrupts() {
    SetConsoleCtrlHandler(
        [](DWORD event) -> BOOL {
            caught_interrupt = true;
            return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
        },
        TRUE);
}

bool was_interrupted() { return caught_interrupt; }

void end_as_interrupted() {
    std::fflush(stdout);
    TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

bool open_in_browser(const std::string& address) {
    constexpr INT_PTR highest_error = 32;
    return reinterpret_cast<INT_PTR>(
               ShellExecuteW(nullptr, L"open", wide(address).c_str(), nullptr, nullptr, SW_SHOWNORMAL)) > highest_error;
}

void keep_port_unshared(std::intptr_t socket) {
    const BOOL on = TRUE;
    setsockopt(static_cast<SOCKET>(socket), SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&on),
               sizeof on);
}

}  // namespace deadfall::os

// cmd and PowerShell pass *.json on as it is typed. This has MinGW's start-up code expand it.
extern "C" {
int _dowildcard = -1;
}

#endif
