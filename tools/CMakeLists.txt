# Each file here is a program that measures or fits something.
file(GLOB tool_sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS tool_sources)
  cmake_path(GET source STEM tool)
  add_executable(${tool} ${source})
  deadfall_configure(${tool})
  target_link_libraries(${tool} PRIVATE validators fmt::fmt)
endforeach()

# The fit is nearly all multiplying and adding. Wider vectors halve its time, and leave every sum in the same order.
target_compile_options(fit_scan PRIVATE -march=native)
