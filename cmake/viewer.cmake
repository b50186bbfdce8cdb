# Builds the page in viewer/ into the program. Only the program needs it, so the library builds without Node.
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
find_package(Threads REQUIRED)

set(viewer_folder ${PROJECT_SOURCE_DIR}/viewer)
set(viewer_packages ${PROJECT_BINARY_DIR}/viewer)
set(viewer_manifests ${viewer_folder}/package.json ${viewer_folder}/package-lock.json ${viewer_folder}/.npmrc)
set(viewer_source ${PROJECT_BINARY_DIR}/generated/bundled_page.cpp)
file(GLOB_RECURSE viewer_files CONFIGURE_DEPENDS ${viewer_folder}/src/*)
file(MAKE_DIRECTORY ${viewer_packages} ${PROJECT_BINARY_DIR}/generated)

add_custom_command(OUTPUT ${viewer_packages}/installed DEPENDS ${viewer_manifests} WORKING_DIRECTORY ${viewer_packages}
                   COMMAND ${CMAKE_COMMAND} -E copy ${viewer_manifests} .
                   COMMAND npm ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
                   COMMAND ${CMAKE_COMMAND} -E touch installed
                   COMMENT "Installing the viewer's npm packages" VERBATIM)
add_custom_command(OUTPUT ${viewer_source} DEPENDS ${viewer_packages}/installed ${viewer_folder}/bundle.mjs ${viewer_files}
                   COMMAND node ${viewer_folder}/bundle.mjs ${viewer_packages} ${viewer_source}
                   COMMENT "Bundling the viewer" VERBATIM)

# A library of its own, so that no other source of the program waits for npm.
add_library(viewer_page STATIC ${viewer_source})
deadfall_configure(viewer_page)
target_link_libraries(deadfall PRIVATE viewer_page PkgConfig::httplib Threads::Threads)
