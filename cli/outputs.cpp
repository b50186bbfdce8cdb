#include "cli/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/console.hpp"
#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"

namespace deadfall::cli {

void check_outputs(const std::vector<std::string>& outputs, const std::vector<std::string_view>& extensions,
                   const std::vector<std::string>& inputs) {
    for (auto output = outputs.begin(); output != outputs.end(); ++output) {
        const std::string extension = *output == "-" ? "-" : extension_of(*output);
        if (std::find(extensions.begin(), extensions.end(), extension) == extensions.end()) {
            throw Error(fmt::format("-o {}: this command cannot write that kind of file", ticked(*output)),
                        "the extension picks the format: use " + listed(extensions, "or"));
        }
        const auto is_this_output = [&](const std::string& other) { return same_file(*output, other); };
        if (std::any_of(outputs.begin(), output, is_this_output)) {
            throw Error(fmt::format("-o {} is given twice", ticked(*output)));
        }
        if (std::any_of(inputs.begin(), inputs.end(), is_this_output)) {
            throw Error(fmt::format("-o {} would replace an input", ticked(*output)), "choose another name");
        }
        if (is_folder(*output)) throw Error(fmt::format("-o {} is a folder", ticked(*output)));
    }
}

void write_output(const std::string& path, std::string_view bytes) {
    if (path == "-") {
        print(bytes);
        return;
    }
    write_file(path, bytes);
    note("wrote " + path);
}

}  // namespace deadfall::cli
