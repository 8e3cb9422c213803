cmake_minimum_required(VERSION 3.22)
project(gauntlet VERSION 0.1.0 DESCRIPTION "A batch judge for people who teach programming" LANGUAGES C CXX)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "Gauntlet needs Linux. Elsewhere, use WSL2 or Docker.")
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(GAUNTLET_TESTS "Build the tests" OFF)
option(GAUNTLET_WERROR "Treat warnings as errors" ON)
option(GAUNTLET_UNITY "Compile each module as one unit, which is much faster" ON)
option(GAUNTLET_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
include(harness/cmake/dependencies.cmake)
include(harness/cmake/module.cmake)

if(GAUNTLET_TESTS)
  enable_testing()
  if(EXISTS "${PROJECT_SOURCE_DIR}/generators/CMakeLists.txt")
    add_subdirectory(generators)
  endif()
endif()
add_subdirectory(harness)

install(DIRECTORY cases generators reference
        DESTINATION "${CMAKE_INSTALL_DATADIR}/gauntlet"
        PATTERN "CMakeLists.txt" EXCLUDE
        PATTERN "*_test.cpp" EXCLUDE)
install(DIRECTORY ci/templates DESTINATION "${CMAKE_INSTALL_DATADIR}/gauntlet/ci")
install(DIRECTORY ci/examples DESTINATION "${CMAKE_INSTALL_DATADIR}/gauntlet/ci"
        PATTERN "__pycache__" EXCLUDE)
install(DIRECTORY .github/actions DESTINATION "${CMAKE_INSTALL_DATADIR}/gauntlet/.github")
install(DIRECTORY docs/ DESTINATION "${CMAKE_INSTALL_DOCDIR}")
