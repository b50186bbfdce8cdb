# Defines `function` of libgen/core/embedded.hpp over the files that follow, named by their paths from `folder`.
function(deadfall_embed target function folder)
  set(entries "")
  list(LENGTH ARGN count)
  foreach(path IN LISTS ARGN)
    file(RELATIVE_PATH name ${folder} ${path})
    file(SIZE ${path} size)
    file(READ ${path} hex HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" escaped "${hex}")
    string(APPEND entries "        {\"${name}\", {\"${escaped}\", ${size}}},\n")
  endforeach()
  set(source ${PROJECT_BINARY_DIR}/generated/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <array>
#include "libgen/core/embedded.hpp"
std::span<const deadfall::EmbeddedFile> deadfall::@function@() {
    static constexpr std::array<EmbeddedFile, @count@> files{{
@entries@    }};
    return files;
}
]])
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${source})
endfunction()
