#pragma once

// The one place that names Catch2's header, which moves between its major versions.
#include <catch2/catch.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/io/json.hpp"

namespace deadfall::test {

// A path within the checkout.
std::string source_path(std::string_view relative);

// A path within the reference data, which lives outside the repository. Where it is absent this gives nothing
// and marks the test as skipped, and the test must return:
//     const auto maps = reference_path("reference/maps");
//     if (!maps) return;
std::optional<std::string> reference_path(std::string_view relative);

// The files directly in `folder` that end in `extension`, in name order.
std::vector<std::string> files_in(const std::string& folder, std::string_view extension);
std::string contents_of(const std::string& path);
void write_file(const std::string& path, std::string_view bytes);
// Fails the test unless `text` is JSON.
Json json_of(std::string_view text);
// Compares with a file in the checkout, or rewrites that file when DEADFALL_UPDATE=1.
void check_against_file(std::string_view actual, std::string_view relative);

struct Run {
    int exit_code = 0;
    std::string out;
    std::string err;
    [[nodiscard]] Json json() const { return json_of(out); }
};

// A folder that lasts as long as the test.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] std::string path(std::string_view name = {}) const;
    // Returns the file's path.
    std::string write(std::string_view name, std::string_view bytes) const;
    [[nodiscard]] std::string read(std::string_view name) const;
    // Runs the built program in this folder.
    Run deadfall(const std::vector<std::string>& arguments) const;
    // Runs a bash command in this folder, with the built program and the test tools on its PATH.
    Run shell(const std::string& command) const;
    // Fails the test unless a real JSON Schema validator accepts the file under schemas/NAME.schema.json.
    void check_schema(std::string_view schema_name, const std::string& file) const;

private:
    std::string root_;
};

}  // namespace deadfall::test
