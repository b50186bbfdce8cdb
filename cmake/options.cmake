# What every target of ours is compiled with.
function(deadfall_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
                        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # A fused multiply-add rounds differently, and a seed must give the same bytes everywhere.
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:strict /utf-8 /W3)
  else()
    # Designated initialisers leave fields at their defaults on purpose, hence the one warning turned off.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
                           -Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers)
  endif()
  if(DEADFALL_WERROR)
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
  endif()
endfunction()

# Compiles the target's sources several at a time, since most of the time for one goes on headers and templates that
# its neighbours use too. A batch stays within one folder, so a name that is private to a file must be unique there.
# CMake's own unity build writes absolute paths, which would keep a clone in another folder from hitting ccache.
function(deadfall_compile_in_batches target)
  if(NOT DEADFALL_UNITY)
    return()
  endif()
  set(batch_size 8)
  set(batches "")
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    get_source_file_property(own_definitions ${source} COMPILE_DEFINITIONS)
    if(own_definitions)
      continue()
    endif()
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
    cmake_path(GET name PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} folder)
    list(APPEND in_${folder} ${source})
    list(LENGTH in_${folder} place)
    math(EXPR batch "(${place} - 1) / ${batch_size}")
    list(APPEND batches ${folder}_${batch})
    string(APPEND text_of_${folder}_${batch} "#include \"${name}\"\n")
    set_source_files_properties(${source} PROPERTIES HEADER_FILE_ONLY ON)
  endforeach()
  list(REMOVE_DUPLICATES batches)
  foreach(batch IN LISTS batches)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/batches/${batch}.cpp CONTENT "${text_of_${batch}}")
    target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/batches/${batch}.cpp)
  endforeach()
endfunction()

# Gives compiler options to the target's batches in these folders.
function(deadfall_folder_options target options)
  foreach(folder IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER ${folder} folder)
    get_target_property(batches ${target} SOURCES)
    list(FILTER batches INCLUDE REGEX "/batches/${folder}_[0-9]+\\.cpp$")
    set_property(SOURCE ${batches} APPEND PROPERTY COMPILE_OPTIONS ${options})
  endforeach()
endfunction()

# For code that reads, words or lays out what the rest has worked out. It compiles in two thirds of the time, and is never
# the slow part. Given folders, it holds for their batches alone.
function(deadfall_optimise_lightly target)
  set(lightly $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
  if(NOT ARGN)
    target_compile_options(${target} PRIVATE ${lightly})
  endif()
  deadfall_folder_options(${target} ${lightly} ${ARGN})
endfunction()

if(PROJECT_IS_TOP_LEVEL)
  # -O3 takes longer to compile and gains nothing in the benchmarks.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  find_program(DEADFALL_CCACHE ccache)
  if(DEADFALL_CCACHE AND CMAKE_HOST_UNIX AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Relative paths let a fresh clone in another folder hit the cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${DEADFALL_CCACHE})
  endif()
endif()

# GCC 12 reports overlaps that cannot happen inside std::string's operator+ (GCC bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()

# GCC 12 vectorises two neighbouring roundings to float and back into nothing, which moves the ground. The flag is
# given to every GCC, since only that version has been tried.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-fno-tree-slp-vectorize)
  # Collecting its garbage less often saves GCC a tenth of its time, and takes up to 1 GB for each job.
  add_compile_options(--param=ggc-min-heapsize=800000)
endif()
