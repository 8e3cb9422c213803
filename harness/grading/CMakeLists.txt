gauntlet_module(grading SMALL FOLDERS enrolment)
