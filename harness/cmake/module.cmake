add_library(gauntlet_warnings INTERFACE)
target_compile_options(gauntlet_warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow
  # Leaving fields out of a designated initialiser is how their defaults are asked for.
  -Wno-missing-field-initializers
  # g++ 12 reports overlaps inside std::string's own concatenation.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
  $<$<BOOL:${GAUNTLET_WERROR}>:-Werror>)

add_library(gauntlet_options INTERFACE)
target_link_libraries(gauntlet_options INTERFACE gauntlet_warnings)
target_include_directories(gauntlet_options INTERFACE "${PROJECT_SOURCE_DIR}/harness")
if(GAUNTLET_SANITIZE)
  target_compile_options(gauntlet_options INTERFACE
    -fsanitize=address,undefined -fno-sanitize-recover=all -g1 -D_GLIBCXX_ASSERTIONS)
  target_link_options(gauntlet_options INTERFACE -fsanitize=address,undefined)
endif()

# Compiles a target as one translation unit, which parses the big third-party headers only once.
function(gauntlet_unity target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GAUNTLET_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# gauntlet_unit_test(NAME SOURCE...) builds and registers a GoogleTest program.
function(gauntlet_unit_test name)
  add_executable(${name} ${ARGN})
  gauntlet_unity(${name})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE gauntlet_options GTest::gtest_main)
  # Beside the command, so that a test finds the runner and the bundled problems as it does.
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  add_test(NAME ${name} COMMAND ${name})
endfunction()

# Makes a data file part of the program: `#include "embedded/languages.yaml.hpp"` defines the
# string_view `gauntlet::embedded::languages_yaml`. Folders are part of both names. A third
# argument is the path of a file that lies elsewhere.
function(gauntlet_embed target file)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  if(ARGC GREATER 2)
    set(source "${ARGV2}")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(READ "${source}" content)
  string(MAKE_C_IDENTIFIER "${file}" identifier)
  file(CONFIGURE OUTPUT "embedded/${file}.hpp" @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace gauntlet::embedded {
// The suffix spares the compiler counting the characters, which g++ gives up on in a long file.
using std::string_view_literals::operator""sv;
inline constexpr std::string_view @identifier@ = R"embedded(@content@)embedded"sv;
}
]])
  target_include_directories(${target} SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()

# gauntlet_layer(FOLDER...) adds modules that may use those of all earlier layers.
function(gauntlet_layer)
  get_property(lower_modules GLOBAL PROPERTY GAUNTLET_MODULES)
  foreach(folder IN LISTS ARGN)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

# gauntlet_module(NAME [SMALL] [FOLDERS subfolder...] [LINKS library...] [EMBED file...])
# Builds this folder as the library gauntlet_NAME, and its *_test.cpp files as NAME_test.
# A SMALL module takes little time, and is optimised for size, as course bundles hold the program.
function(gauntlet_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "SMALL" "" "FOLDERS;LINKS;EMBED")
  list(TRANSFORM module_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${module_FOLDERS})
  set(tests ${sources})
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "(_test|/main)\\.cpp$")

  add_library(gauntlet_${name} STATIC ${sources})
  gauntlet_unity(gauntlet_${name})
  if(module_SMALL)
    target_compile_options(gauntlet_${name} PRIVATE $<$<CONFIG:Release>:-Os>)
  endif()
  set_property(GLOBAL APPEND PROPERTY GAUNTLET_MODULES gauntlet_${name})
  target_link_libraries(gauntlet_${name}
    PUBLIC gauntlet_options fmt::fmt ${lower_modules}
    PRIVATE ${module_LINKS})
  foreach(file IN LISTS module_EMBED)
    gauntlet_embed(gauntlet_${name} "${file}")
  endforeach()

  if(GAUNTLET_TESTS AND tests)
    gauntlet_unit_test(${name}_test ${tests})
    target_link_libraries(${name}_test PRIVATE gauntlet_${name} ${module_LINKS})
  endif()
endfunction()
