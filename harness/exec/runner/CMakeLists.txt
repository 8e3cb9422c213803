# The runner is its own program, and never sanitized, because a child's peak memory starts from
# that of its parent.
pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp>=2.5)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gauntlet-runner ${sources})
gauntlet_unity(gauntlet-runner)
set_target_properties(gauntlet-runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_include_directories(gauntlet-runner PRIVATE "${PROJECT_SOURCE_DIR}/harness")
target_link_libraries(gauntlet-runner PRIVATE gauntlet_warnings)

find_library(GAUNTLET_STATIC_SECCOMP libseccomp.a HINTS ${SECCOMP_LIBRARY_DIRS})
if(GAUNTLET_STATIC_SECCOMP)
  target_include_directories(gauntlet-runner SYSTEM PRIVATE ${SECCOMP_INCLUDE_DIRS})
  target_link_libraries(gauntlet-runner PRIVATE "${GAUNTLET_STATIC_SECCOMP}" -static)
else()
  target_link_libraries(gauntlet-runner PRIVATE PkgConfig::SECCOMP)
endif()

install(TARGETS gauntlet-runner DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/gauntlet")
