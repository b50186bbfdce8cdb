find_package(Catch2 2.13 REQUIRED)
find_package(rapidcheck REQUIRED)
find_path(RECAST_INCLUDE Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
include(Catch)

function(deadfall_configure_test target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # Tests spend their time in the optimised library, and take a third as long to compile unoptimised.
  target_compile_options(${target} PRIVATE -O0 -ffp-contract=off -Wall -Wextra -Wno-missing-field-initializers)
  deadfall_compile_in_batches(${target})
endfunction()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
                            "DEADFALL_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";DEADFALL_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")
deadfall_configure_test(test_support)
target_link_libraries(test_support PUBLIC validators fmt::fmt Catch2::Catch2WithMain rapidcheck)

# Each folder with a *_test.cpp in it is one test program, test_FOLDER.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE test_folders)
list(REMOVE_DUPLICATES test_folders)
foreach(folder IN LISTS test_folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  deadfall_configure_test(test_${folder})
  target_include_directories(test_${folder} SYSTEM PRIVATE ${RECAST_INCLUDE})
  target_link_libraries(test_${folder} PRIVATE test_support PNG::PNG TIFF::TIFF tinyobjloader::tinyobjloader
                        ${RECAST_LIBRARY})
  add_dependencies(test_${folder} deadfall)
  catch_discover_tests(test_${folder} TEST_PREFIX "${folder}: " PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")
endforeach()

# These drive the page in Chromium, which keeps two cores busy.
add_test(NAME "viewer: the server, and the page in a browser"
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/viewer/run page_test $<TARGET_FILE:deadfall>)
set_tests_properties("viewer: the server, and the page in a browser" PROPERTIES PROCESSORS 2)

target_link_libraries(test_api PRIVATE deadfall::deadfall)

# The example is also built here, so that it is linted and held to the compiler's warnings.
add_executable(ambush_walk ${PROJECT_SOURCE_DIR}/examples/library/ambush_walk.cpp)
deadfall_configure(ambush_walk)
target_link_libraries(ambush_walk PRIVATE deadfall::deadfall)

# Each file in fuzz/ is a libFuzzer target. Other builds compile them without linking, so that they cannot rot.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
add_custom_target(fuzzers)
foreach(source IN LISTS fuzz_sources)
  cmake_path(GET source STEM fuzzer)
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(${fuzzer} ${source})
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${fuzzer} OBJECT ${source})
  endif()
  deadfall_configure(${fuzzer})
  target_link_libraries(${fuzzer} PRIVATE validators fmt::fmt)
  add_dependencies(fuzzers ${fuzzer})
endforeach()

add_dependencies(test_terrain scan_accuracy)
