#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace deadfall {

// Steps through an OBJ or MTL file, a statement at a time, with comments left out and continued lines joined.
// Every refusal is an Error that names the file and the line.
class ObjStatements {
public:
    // The text must outlive it.
    ObjStatements(std::string path, std::string_view text);

    // False at the end of the file.
    [[nodiscard]] bool next();

    [[nodiscard]] std::string_view text() const { return statement_; }
    [[nodiscard]] std::string_view keyword() const { return keyword_; }
    // The words after the keyword.
    [[nodiscard]] const std::vector<std::string_view>& words() const { return words_; }
    // All that follows the keyword, since a name may have spaces in it.
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] double number(std::string_view word) const;

    [[noreturn]] void fail(const std::string& cause, const std::string& help = export_help) const;

    static constexpr const char* export_help = "export the model again as Wavefront OBJ";

private:
    std::string_view take_line();

    std::string path_;
    std::string_view rest_;
    std::size_t lines_read_ = 0;
    std::size_t first_line_ = 0;
    std::string statement_;
    std::string_view keyword_;
    std::vector<std::string_view> words_;
};

}  // namespace deadfall
