cmake_minimum_required(VERSION 3.24)
project(ambush_walk LANGUAGES CXX)

set(DEADFALL_GIT_URL "" CACHE STRING "Fetch deadfall from here, in place of finding an installed copy")
if(DEADFALL_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(deadfall GIT_REPOSITORY ${DEADFALL_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(deadfall)
else()
  find_package(deadfall 0.1 REQUIRED)
endif()

add_executable(ambush_walk ambush_walk.cpp)
target_link_libraries(ambush_walk PRIVATE deadfall::deadfall)
