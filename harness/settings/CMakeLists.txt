gauntlet_module(settings LAYER 1 DEPENDS base LINKS yaml-cpp::yaml-cpp)
