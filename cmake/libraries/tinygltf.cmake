# scripts/libraries.sh builds TinyGLTF with this. Its own build would add an image decoder, which deadfall does not use.
cmake_minimum_required(VERSION 3.24)
project(TinyGLTF LANGUAGES CXX)
add_library(TinyGLTF STATIC tiny_gltf.cpp)
target_compile_definitions(TinyGLTF PUBLIC TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
target_include_directories(TinyGLTF PRIVATE ${CMAKE_INSTALL_PREFIX}/include)
install(TARGETS TinyGLTF EXPORT TinyGLTF INCLUDES DESTINATION include)
install(EXPORT TinyGLTF NAMESPACE TinyGLTF:: FILE TinyGLTFConfig.cmake DESTINATION lib/cmake/TinyGLTF)
install(FILES tiny_gltf.h TYPE INCLUDE)
