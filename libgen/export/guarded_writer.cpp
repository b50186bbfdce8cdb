#include "libgen/export/guarded_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <stdexcept>

#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/safe_file.hpp"
#include "libgen/io/system.hpp"

namespace deadfall {
namespace {

constexpr const char* force_help = "choose another name, or add --force to replace it";

Error holds_other_work(const std::string& path) {
    return Error(printable(path) + ": this file holds something else, and may have been edited by hand", force_help);
}

Error read_only_refusal(const std::string& path) {
    return Error(printable(path) + ": this file is read-only", "make it writable, or add --force to replace it");
}

Error changed_meanwhile(const std::string& path) {
    return Error(printable(path) + ": this file changed while deadfall was at work, so it is left as it is",
                 "run the command again");
}

void refuse_inputs_and_repeats(std::span<const OutputFile> outputs, std::span<const std::string> inputs) {
    for (auto output = outputs.begin(); output != outputs.end(); ++output) {
        const std::string name = printable(output->path);
        if (std::any_of(outputs.begin(), output,
                        [&](const OutputFile& other) { return same_file(output->path, other.path); })) {
            throw Error(name + ": this output is given twice");
        }
        if (std::ranges::any_of(inputs, [&](const std::string& input) { return same_file(output->path, input); })) {
            throw Error(name + ": writing this would replace an input", "choose another name");
        }
        if (is_folder(output->path)) throw Error(name + ": this is a folder", "name a file in it");
    }
}

}  // namespace

class GuardedWriter::Pending {
public:
    Pending(const OutputFile& output, Force force) : path_(output.path), force_(force), stamp_(os::stamp_of(path_)) {
        if (force == Force::Yes || !stamp_) return;
        if (output.seal != Seal::None && !has_intact_seal(path_, output.seal)) throw holds_other_work(path_);
        if (is_read_only(path_)) {
            if_different_ = read_only_refusal(path_);
        } else if (output.seal == Seal::None) {
            if_different_ = holds_other_work(path_);
        }
    }

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] bool is_open() const { return opened_; }

    void open() {
        opened_ = true;
        if (if_different_) {
            existing_.open(os::native_path(path_), std::ios::binary);
        } else {
            file_.emplace(path_);
        }
    }

    // A file that may only be replaced by the same bytes is compared with them, and need not be written at all.
    void write(std::string_view bytes) {
        if (file_) return file_->write(bytes);
        std::string held(bytes.size(), '\0');
        existing_.read(held.data(), static_cast<std::streamsize>(held.size()));
        if (!existing_ || held != bytes) throw Error(*if_different_);
    }

    void finish() {
        if (file_) {
            file_->close();
        } else if (!existing_ || existing_.peek() != std::ifstream::traits_type::eof()) {
            throw Error(*if_different_);
        }
        if (force_ == Force::No && os::stamp_of(path_) != stamp_) throw changed_meanwhile(path_);
    }

    void commit() {
        if (file_) file_->commit();
    }

private:
    std::string path_;
    Force force_;
    std::optional<os::FileStamp> stamp_;
    std::optional<Error> if_different_;
    bool opened_ = false;
    std::ifstream existing_;
    std::optional<SafeFile> file_;
};

GuardedWriter::GuardedWriter(std::span<const OutputFile> outputs, std::span<const std::string> inputs, Force force) {
    refuse_inputs_and_repeats(outputs, inputs);
    for (const OutputFile& output : outputs) files_.push_back(std::make_unique<Pending>(output, force));
}

GuardedWriter::GuardedWriter(GuardedWriter&& other) noexcept = default;
GuardedWriter::~GuardedWriter() = default;

ByteSink GuardedWriter::open(const std::string& path) {
    const auto found = std::ranges::find_if(files_, [&](const auto& file) { return file->path() == path; });
    if (found == files_.end() || (*found)->is_open()) throw std::logic_error(path + " is not an unopened output");
    (*found)->open();
    return [&file = **found](std::string_view bytes) { file.write(bytes); };
}

std::vector<std::string> GuardedWriter::commit() {
    const auto opened =
        std::stable_partition(files_.begin(), files_.end(), [](auto& file) { return !file->is_open(); });
    std::vector<std::string> paths;
    for (auto file = opened; file != files_.end(); ++file) (*file)->finish();
    for (auto file = opened; file != files_.end(); ++file) {
        (*file)->commit();
        paths.push_back((*file)->path());
    }
    files_.erase(opened, files_.end());
    return paths;
}

void save_edit(const std::string& path, std::string_view before, std::string_view after, Force force) {
    if (force == Force::No && is_read_only(path)) throw read_only_refusal(path);
    SafeFile file(path);
    file.write(after);
    file.close();
    // Without the lock, two runs could both find the file unchanged, and the later would undo the earlier's edit.
    const FolderLock lock(path);
    if ((is_file(path) ? read_file_start(path, before.size() + 1) : "") != before) throw changed_meanwhile(path);
    file.commit();
}

}  // namespace deadfall
