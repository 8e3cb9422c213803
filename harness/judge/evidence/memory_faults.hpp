// Decides which of valgrind's findings count, whose they are, and how a student is told.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compile/assembly/assembly.hpp"
#include "judge/evidence/valgrind_log.hpp"

namespace gauntlet::judge {

// False for memory that a library keeps for itself until the program ends, such as a buffer of
// cout.
bool is_real_fault(const MemoryFault& fault);

// Where the teacher's code allocated or used the memory, the stacks cannot show whose fault it is.
enum class Blame : std::uint8_t { student, likely_student, likely_teacher };
Blame blame_for(const MemoryFault& fault, const compile::Assembly& assembly);

// Names the way through the teacher's code to a fault. It is the same for every submission.
std::string signature_of(const MemoryFault& fault, const compile::Assembly& assembly);

// A line for each of the first few faults. It names only the student's files.
std::string describe_faults(const std::vector<MemoryFault>& faults,
                            const compile::Assembly& assembly);

}  // namespace gauntlet::judge
