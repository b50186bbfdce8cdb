include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(completion ${PROJECT_BINARY_DIR}/completion)
add_custom_command(OUTPUT ${completion}/deadfall ${completion}/_deadfall DEPENDS deadfall
                   COMMAND ${CMAKE_COMMAND} -E make_directory ${completion}
                   COMMAND deadfall completion bash > ${completion}/deadfall
                   COMMAND deadfall completion zsh > ${completion}/_deadfall)
add_custom_target(completion_script ALL DEPENDS ${completion}/deadfall)

install(TARGETS deadfall)
install(TARGETS deadfall_api EXPORT deadfall FILE_SET HEADERS)
install(FILES ${completion}/deadfall DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${completion}/_deadfall DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/deadfall)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The library is shared and hides its dependencies, so the list of targets is all the configuration that it needs.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/deadfall)
install(EXPORT deadfall NAMESPACE deadfall:: FILE deadfallConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(deadfallConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/deadfallConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The deadfall developers")
set(CPACK_PACKAGE_DESCRIPTION "Procedural dungeons and battlefield maps, proven before anyone plays them.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# It is loaded while the program runs, which the search for linked libraries cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS ${geotiff_package})
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
