# Libraries that several modules use. One that a single module needs is found in that module.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)
  # Before 0.8 the target has no namespace.
  add_library(yaml-cpp::yaml-cpp INTERFACE IMPORTED)
  target_link_libraries(yaml-cpp::yaml-cpp INTERFACE yaml-cpp)
endif()
find_path(GAUNTLET_UTF8PROC_INCLUDE utf8proc.h REQUIRED)
# The archive spares every start the loading of one more shared library.
find_library(GAUNTLET_UTF8PROC NAMES libutf8proc.a utf8proc REQUIRED)
if(GAUNTLET_TESTS)
  find_package(GTest REQUIRED)
endif()
