#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "libgen/export/guarded_writer.hpp"

// The rules that every command's -o follows.
namespace deadfall::cli {

// Every command that writes has it.
[[nodiscard]] Option force_option();
[[nodiscard]] Force force_from(const Arguments& arguments);

// A writer that counts every file that this run has read so far as an input, and `unread` too.
[[nodiscard]] GuardedWriter guarded_writer(std::span<const OutputFile> outputs, Force force,
                                           std::vector<std::string> unread = {});
// Commits, and says so on standard error.
void commit_and_tell(GuardedWriter& writer);

struct OutputFormat {
    std::string_view extension;  // or "-", to allow standard output
    Seal seal = Seal::None;
};

// The files that -o names, for a command whose outputs are not maps.
class Outputs {
public:
    // Make it after the inputs are read and before slow work: it refuses whatever can be refused by then.
    Outputs(const Arguments& arguments, std::vector<OutputFormat> formats);

    [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }
    // Seals the bytes if their format has a seal. The path "-" is standard output, which is written at once.
    void add(const std::string& path, std::string_view bytes);
    // For a format with no seal.
    [[nodiscard]] ByteSink open(const std::string& path) { return writer_.open(path); }
    // Puts what has been added since the last commit in its place.
    void commit() { commit_and_tell(writer_); }

private:
    [[nodiscard]] Seal seal_of(const std::string& path) const;
    [[nodiscard]] std::vector<OutputFile> files() const;

    std::vector<std::string> paths_;
    std::vector<OutputFormat> formats_;
    GuardedWriter writer_;
};

}  // namespace deadfall::cli
