find_package(LibArchive REQUIRED)

# The shared libarchive loads libxml2 and ICU at every start, for a format that is never read here.
# So the static one is used where it links with no more than the compression libraries.
set(static_libraries)
foreach(name archive z bz2 lzma zstd nettle)
  find_library(GAUNTLET_STATIC_${name} NAMES lib${name}.a)
  if(GAUNTLET_STATIC_${name})
    list(APPEND static_libraries "${GAUNTLET_STATIC_${name}}")
  endif()
endforeach()
list(APPEND static_libraries -Wl,--gc-sections)

include(CheckCSourceCompiles)
set(CMAKE_REQUIRED_INCLUDES ${LibArchive_INCLUDE_DIRS})
set(CMAKE_REQUIRED_LIBRARIES ${static_libraries})
check_c_source_compiles([[
#include <archive.h>
int main(void) {
  struct archive* in = archive_read_new();
  return archive_read_support_format_zip(in) + archive_read_support_format_7zip(in) +
         archive_read_support_format_rar(in) + archive_read_support_format_rar5(in) +
         archive_read_support_format_tar(in) + archive_read_support_filter_zstd(in) +
         archive_write_set_format_zip(archive_write_new());
}]] GAUNTLET_STATIC_LIBARCHIVE)

if(GAUNTLET_STATIC_LIBARCHIVE)
  set(libraries ${static_libraries})
else()
  set(libraries LibArchive::LibArchive)
endif()
gauntlet_module(archive LINKS ${libraries})
target_include_directories(gauntlet_archive SYSTEM PRIVATE ${LibArchive_INCLUDE_DIRS})
