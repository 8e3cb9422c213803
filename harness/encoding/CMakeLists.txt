find_path(GAUNTLET_UTF8PROC_INCLUDE utf8proc.h REQUIRED)
# The archive spares every start the loading of one more shared library.
find_library(GAUNTLET_UTF8PROC NAMES libutf8proc.a utf8proc REQUIRED)
gauntlet_module(encoding LAYER 1 DEPENDS base LINKS "${GAUNTLET_UTF8PROC}")
target_include_directories(gauntlet_encoding SYSTEM PRIVATE "${GAUNTLET_UTF8PROC_INCLUDE}")
