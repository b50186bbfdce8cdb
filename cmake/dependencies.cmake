# Every library comes from the system. scripts/packages.sh names the Debian packages.
find_package(nlohmann_json 3.11 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(utf8cpp REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF REQUIRED)
find_package(TBB REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(pugixml REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(libzstd REQUIRED IMPORTED_TARGET libzstd)
find_file(DEADFALL_FONT DejaVuSans.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)

# libgeotiff and PROJ are not linked. The one file that calls them loads them when a heightmap needs them. On Windows
# they are done without, since PROJ cannot work without a database beside the program.
if(WIN32)
  set(left_out_source libgen/terrain/formats/coordinate_system.cpp)
  set(system_libraries ws2_32)
else()
  set(left_out_source libgen/terrain/formats/without_proj.cpp)
  set(system_libraries ${CMAKE_DL_LIBS})
  find_library(DEADFALL_GEOTIFF geotiff REQUIRED)
  file(REAL_PATH ${DEADFALL_GEOTIFF} geotiff_file)
  string(REGEX MATCH "libgeotiff[.]so[.]([0-9]+)" geotiff_soname ${geotiff_file})
  set(geotiff_package libgeotiff${CMAKE_MATCH_1})
  set_source_files_properties(libgen/terrain/formats/coordinate_system.cpp PROPERTIES
                              COMPILE_DEFINITIONS DEADFALL_GEOTIFF_LIBRARY="${geotiff_soname}")
endif()

# stb is compiled from its headers in our own files, so only its include folder is taken.
include_directories(SYSTEM ${stb_INCLUDE_DIRS})

set(deadfall_libraries fmt::fmt PNG::PNG TIFF::TIFF TBB::tbb tinyobjloader::tinyobjloader PkgConfig::libdeflate
    PkgConfig::libzstd TinyGLTF::TinyGLTF pugixml::pugixml ${system_libraries}
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:utf8cpp>)
