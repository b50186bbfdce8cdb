# What the program needs on Windows. scripts/package-windows packs it.
enable_language(RC)
target_sources(deadfall PRIVATE ${CMAKE_CURRENT_LIST_DIR}/deadfall.rc)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/deadfall.rc PROPERTIES
                            OBJECT_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/deadfall.manifest)
# The limits on nesting were set for Linux's stack of 8 MiB, and Windows gives 1 or 2 unless it is asked.
target_link_options(deadfall PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>)
