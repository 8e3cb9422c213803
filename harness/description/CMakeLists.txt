gauntlet_module(description)
# The kit's headers give the random numbers and the families of boards.
target_include_directories(gauntlet_description PUBLIC "${PROJECT_SOURCE_DIR}/generators/kit")
