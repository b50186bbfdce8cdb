#include "cli/outputs.hpp"

#include <fmt/core.h>

#include <utility>

#include "cli/console.hpp"
#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"

namespace deadfall::cli {

Option force_option() { return {.name = "--force", .help = "Replace a file that holds other work, or is read-only"}; }

Force force_from(const Arguments& arguments) { return Force{arguments.has("--force")}; }

GuardedWriter guarded_writer(std::span<const OutputFile> outputs, Force force, std::vector<std::string> unread) {
    for (std::string& file : files_read()) unread.push_back(std::move(file));
    return {outputs, unread, force};
}

void commit_and_tell(GuardedWriter& writer) {
    for (const std::string& path : writer.commit()) note("wrote " + path);
}

Outputs::Outputs(const Arguments& arguments, std::vector<OutputFormat> formats)
    : paths_(arguments.texts("-o")),
      formats_(std::move(formats)),
      writer_(guarded_writer(files(), force_from(arguments))) {}

Seal Outputs::seal_of(const std::string& path) const {
    std::vector<std::string_view> extensions;
    for (const OutputFormat& format : formats_) {
        if (format.extension == (path == "-" ? path : extension_of(path))) return format.seal;
        extensions.push_back(format.extension);
    }
    throw Error(fmt::format("-o {}: this command cannot write that kind of file", ticked(path)),
                "the extension picks the format: use " + listed(extensions, "or"));
}

std::vector<OutputFile> Outputs::files() const {
    std::vector<OutputFile> files;
    for (const std::string& path : paths_) {
        const Seal seal = seal_of(path);
        if (path != "-") files.push_back({path, seal});
    }
    return files;
}

void Outputs::add(const std::string& path, std::string_view bytes) {
    write_sealed(seal_of(path), path == "-" ? print : writer_.open(path), [&](const ByteSink& sink) { sink(bytes); });
}

}  // namespace deadfall::cli
