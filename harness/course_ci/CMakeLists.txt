gauntlet_module(course_ci SMALL)
