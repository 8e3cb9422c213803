find_library(GAUNTLET_UTF8PROC NAMES libutf8proc.a utf8proc REQUIRED)
gauntlet_module(report LAYER 2 DEPENDS base encoding model settings LINKS "${GAUNTLET_UTF8PROC}")
