#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// The pieces from which the pages of docs/reference are put together.
namespace deadfall::test {

using TableRow = std::vector<std::string>;

// The mark that a page is generated, its title, and a line that says what it is generated from.
[[nodiscard]] std::string page_head(std::string_view title, std::string_view source);
// Each of these starts with the blank line that parts it from what came before.
[[nodiscard]] std::string heading(std::string_view text);
[[nodiscard]] std::string paragraph(std::string_view text);
[[nodiscard]] std::string fenced(std::string_view language, std::string_view text);
// A column that is empty in every row is left out.
[[nodiscard]] std::string table(const TableRow& titles, const std::vector<TableRow>& rows);

[[nodiscard]] std::string code(std::string_view text);
// "`a`, `b`, `c`"
[[nodiscard]] std::string code_list(std::span<const std::string> words);
// The fragment by which a link leads to the heading with this text, as GitHub makes it.
[[nodiscard]] std::string anchor_of(std::string_view heading_text);

}  // namespace deadfall::test
