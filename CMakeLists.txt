cmake_minimum_required(VERSION 3.24)
project(deadfall VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Generates, lints and simulates dungeons and battlefield maps")

option(DEADFALL_TESTS "Build the tests" OFF)
option(DEADFALL_WERROR "Treat compiler warnings as errors" OFF)
option(DEADFALL_UNITY "Compile the files of a folder in batches, which is quicker from cold" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})

include(cmake/options.cmake)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)

file(GLOB_RECURSE libgen_sources CONFIGURE_DEPENDS libgen/*.cpp)
list(REMOVE_ITEM libgen_sources ${PROJECT_SOURCE_DIR}/${left_out_source})
add_library(libgen STATIC ${libgen_sources})
set_target_properties(libgen PROPERTIES PREFIX "" OUTPUT_NAME libdeadfall_gen)
deadfall_configure(libgen)
target_link_libraries(libgen PRIVATE ${deadfall_libraries})
set_source_files_properties(libgen/core/version.cpp PROPERTIES
                            COMPILE_DEFINITIONS DEADFALL_VERSION="${PROJECT_VERSION}")
deadfall_compile_in_batches(libgen)
deadfall_optimise_lightly(libgen libgen/battlefield libgen/battlefield/game libgen/draw/battlefield libgen/draw/dungeon
                          libgen/dungeon/json libgen/dungeon/sheet libgen/dungeon/tiled libgen/export libgen/generate
                          libgen/generate/battlefield libgen/load libgen/measure libgen/mesh libgen/sim libgen/sim/vent
                          libgen/mesh/kit libgen/sweep libgen/view)
# GCC vectorises a loop with a `?:` in it only if it may work out both sides, and has not first copied the code that
# follows into each. No result changes.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  deadfall_folder_options(libgen "-fno-trapping-math;-fno-thread-jumps" libgen/battlefield/ground)
endif()

file(GLOB_RECURSE recipes CONFIGURE_DEPENDS libgen/generate/recipes/*)
deadfall_embed(libgen embedded_recipes ${PROJECT_SOURCE_DIR}/libgen/generate/recipes ${recipes})
cmake_path(GET DEADFALL_FONT PARENT_PATH font_folder)
deadfall_embed(libgen embedded_fonts ${font_folder} ${DEADFALL_FONT})
set(game_folder ${PROJECT_SOURCE_DIR}/libgen/battlefield/game)
deadfall_embed(libgen embedded_game ${game_folder} ${game_folder}/game.json)

file(GLOB_RECURSE validator_sources CONFIGURE_DEPENDS validators/*.cpp)
add_library(validators STATIC ${validator_sources})
set_target_properties(validators PROPERTIES OUTPUT_NAME deadfall_validators)
deadfall_configure(validators)
deadfall_compile_in_batches(validators)
deadfall_optimise_lightly(validators)
target_link_libraries(validators PUBLIC libgen PRIVATE fmt::fmt)

# The one library that is installed. It shows only what include/deadfall declares.
file(GLOB api_sources CONFIGURE_DEPENDS api/*.cpp)
file(GLOB api_headers CONFIGURE_DEPENDS include/deadfall/*.hpp)
add_library(deadfall_api SHARED ${api_sources})
add_library(deadfall::deadfall ALIAS deadfall_api)
set_target_properties(deadfall_api PROPERTIES OUTPUT_NAME deadfall EXPORT_NAME deadfall
                      VERSION ${PROJECT_VERSION} SOVERSION 0)
deadfall_configure(deadfall_api)
deadfall_compile_in_batches(deadfall_api)
deadfall_optimise_lightly(deadfall_api)
target_sources(deadfall_api PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${api_headers})
target_link_libraries(deadfall_api PRIVATE validators fmt::fmt)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

find_package(CLI11 2.1 REQUIRED)
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.cpp)
include(cmake/commands.cmake)
add_executable(deadfall ${cli_sources})
deadfall_configure(deadfall)
deadfall_compile_in_batches(deadfall)
deadfall_optimise_lightly(deadfall)
target_sources(deadfall PRIVATE ${command_list_source})
target_link_libraries(deadfall PRIVATE validators fmt::fmt CLI11::CLI11)

include(cmake/viewer.cmake)
if(WIN32)
  include(cmake/windows/program.cmake)
else()
  include(cmake/install.cmake)
endif()

if(DEADFALL_TESTS)
  enable_testing()
  add_subdirectory(tools)
  add_subdirectory(tests)
endif()
