gauntlet_module(grading FOLDERS enrolment)
