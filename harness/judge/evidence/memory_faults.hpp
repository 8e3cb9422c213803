// Decides which of valgrind's findings count, whose they are, and how a student is told.
#pragma once

#include <string>
#include <vector>

#include "compile/assembly/assembly.hpp"
#include "judge/evidence/valgrind_log.hpp"

namespace gauntlet::judge {

// False for memory that a library keeps for itself until the program ends, such as a buffer of
// cout.
bool is_real_fault(const MemoryFault& fault);

// Whether a line of the student's allocated, freed or used the memory.
bool involves_student(const MemoryFault& fault, const compile::Assembly& assembly);

// The same text for a fault that comes about in the same way in another build of the teacher's
// code.
std::string signature_of(const MemoryFault& fault);

// A line for each of the first few faults. It names only the student's files.
std::string describe_faults(const std::vector<MemoryFault>& faults,
                            const compile::Assembly& assembly);

}  // namespace gauntlet::judge
