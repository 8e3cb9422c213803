# Only the kit's tests are built here. Gauntlet compiles generators itself, when it needs them.
file(GLOB kit_tests CONFIGURE_DEPENDS kit/*_test.cpp)
gauntlet_unit_test(kit_test ${kit_tests})
target_include_directories(kit_test PRIVATE kit)
