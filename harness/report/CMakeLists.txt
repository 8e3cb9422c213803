pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
gauntlet_module(report LAYER 2 DEPENDS base model settings LINKS PkgConfig::UTF8PROC)
