# Each cli/NAME_command.cpp defines NAME_command(). This writes all_commands() over them, in name order.
file(GLOB command_names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/cli cli/*_command.cpp)
list(TRANSFORM command_names REPLACE "\\.cpp$" "()")
list(JOIN command_names ", " calls)
set(command_list_source ${PROJECT_BINARY_DIR}/generated/all_commands.cpp)
file(CONFIGURE OUTPUT ${command_list_source} @ONLY CONTENT [[
#include "cli/command.hpp"
namespace deadfall::cli {
Command @calls@;
const std::vector<Command>& all_commands() {
    static const std::vector<Command> commands{@calls@};
    return commands;
}
}
]])
