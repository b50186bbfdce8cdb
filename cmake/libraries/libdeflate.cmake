# scripts/libraries.sh builds libdeflate with this, since version 1.14 has no CMake files.
cmake_minimum_required(VERSION 3.24)
project(libdeflate LANGUAGES C)
file(GLOB sources lib/*.c lib/x86/*.c)
add_library(deflate STATIC ${sources})
target_include_directories(deflate PRIVATE .)
install(TARGETS deflate)
install(FILES libdeflate.h TYPE INCLUDE)
