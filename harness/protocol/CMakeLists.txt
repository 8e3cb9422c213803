# Headers only: the runner shares them, and links nothing of the harness.
add_library(gauntlet_protocol INTERFACE)
set_target_properties(gauntlet_protocol PROPERTIES LAYER 1)
