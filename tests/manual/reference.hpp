#pragma once

#include <map>
#include <string>
#include <vector>

#include "libgen/io/json.hpp"

// The pages of docs/reference, each made from what the program prints or from one of its tables.
namespace deadfall::test {

// By the name that `deadfall schema` gives each.
using Schemas = std::map<std::string, Json>;

[[nodiscard]] std::vector<std::string> command_names();
[[nodiscard]] Schemas printed_schemas();

[[nodiscard]] std::string commands_page();
// The other schemas are linked to where one of them stands whole within this one.
[[nodiscard]] std::string schema_page(const std::string& name, const Schemas& schemas);
[[nodiscard]] std::string built_ins_page(const Schemas& schemas);
[[nodiscard]] std::string events_page();
[[nodiscard]] std::string metrics_page();
[[nodiscard]] std::string index_page(const Schemas& schemas);

}  // namespace deadfall::test
