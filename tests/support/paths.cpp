#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "libgen/io/document.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/safe_file.hpp"
#include "tests/support/build_path.hpp"
#include "tests/support/test.hpp"

namespace deadfall::test {

std::string source_path(std::string_view relative) { return std::filesystem::path(DEADFALL_SOURCE_DIR) / relative; }

std::string build_path(std::string_view relative) { return std::filesystem::path(DEADFALL_BUILD_DIR) / relative; }

std::optional<std::string> reference_path(std::string_view relative) {
    const std::filesystem::path folder = std::filesystem::path(DEADFALL_SOURCE_DIR).parent_path() / "shared";
    if (std::filesystem::exists(folder / "reference")) return folder / relative;
    std::puts("SKIPPED: the reference data is not beside this checkout");
    return std::nullopt;
}

std::vector<std::string> files_in(const std::string& folder, std::string_view extension) {
    std::vector<std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.is_regular_file() && entry.path().string().ends_with(extension)) files.push_back(entry.path());
    }
    std::sort(files.begin(), files.end());
    return files;
}

std::string contents_of(const std::string& path) { return read_file(path, std::size_t{1} << 30U, "a test's file"); }

void write_file(const std::string& path, std::string_view bytes) {
    SafeFile file(path);
    file.write(bytes);
    file.commit();
}

Json json_of(std::string_view text) {
    const Document document = parse_json("text", std::string(text));
    if (!document.parsed) FAIL(located_message(document, document.diagnostics.front()) << "\n" << text.substr(0, 2000));
    return document.root;
}

void check_against_file(std::string_view actual, std::string_view relative) {
    const char* update = std::getenv("DEADFALL_UPDATE");
    if (update != nullptr && std::string_view(update) == "1") write_file(source_path(relative), actual);
    const std::string expected = contents_of(source_path(relative));
    const auto differs = std::mismatch(actual.begin(), actual.end(), expected.begin(), expected.end()).first;
    const std::size_t line = actual.substr(0, static_cast<std::size_t>(differs - actual.begin())).rfind('\n') + 1;
    INFO(relative << " differs. If that is meant, run the tests with DEADFALL_UPDATE=1.");
    CHECK(std::string(actual.substr(line, 600)) == expected.substr(line, 600));
    CHECK((actual == expected));
}

}  // namespace deadfall::test
