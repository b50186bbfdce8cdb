#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>

#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "tests/support/build_path.hpp"
#include "tests/support/test.hpp"

namespace deadfall::test {

Scratch::Scratch() : root_(std::filesystem::temp_directory_path() / "deadfall-test-XXXXXX") {
    REQUIRE(mkdtemp(root_.data()) != nullptr);
    // The captured output lies outside the folder that commands see.
    std::filesystem::create_directory(path());
}

Scratch::~Scratch() { std::filesystem::remove_all(root_); }

std::string Scratch::path(std::string_view name) const {
    return root_ + "/work" + (name.empty() ? "" : "/") + std::string(name);
}

std::string Scratch::write(std::string_view name, std::string_view bytes) const {
    write_file(path(name), bytes);
    return path(name);
}

std::string Scratch::read(std::string_view name) const { return contents_of(path(name)); }

Run Scratch::deadfall(const std::vector<std::string>& arguments) const {
    std::string command = "deadfall";
    for (const std::string& argument : arguments) command += " " + shell_quoted(argument);
    return shell(command);
}

Run Scratch::shell(const std::string& command) const {
    const std::string tools = build_path("") + ":" + build_path("tools");
    const std::string line = "cd " + shell_quoted(path()) + " && PATH=" + shell_quoted(tools) +
                             ":\"$PATH\" NODE_PATH=" + shell_quoted(build_path("node_modules")) +
                             " bash -o pipefail -c " + shell_quoted(command) + " </dev/null >../out 2>../err";
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents_of(root_ + "/out"), contents_of(root_ + "/err")};
}

void Scratch::check_schema(std::string_view schema_name, const std::string& file) const {
    const std::string schema = source_path("schemas/" + std::string(schema_name) + ".schema.json");
    const Run run = shell("/usr/bin/python3 -m jsonschema -i " + shell_quoted(file) + " " + shell_quoted(schema));
    INFO(file << " against " << schema << "\n" << run.err.substr(0, 2000));
    CHECK(run.exit_code == 0);
}

}  // namespace deadfall::test
