// An IDE puts a student's classes into a package of its own choice, where the teacher's code does
// not find them.
#pragma once

#include "compile/assembly/assembly.hpp"

namespace gauntlet::compile {

// Moves the student's classes into the package in which the provided classes expect them, with a
// note. Every line keeps its number.
void move_into_teachers_package(Assembly& assembly);

}  // namespace gauntlet::compile
