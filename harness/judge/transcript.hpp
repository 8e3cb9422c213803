// Describes what a case gives to a program and expects of it, in excerpts that a page can show.
#pragma once

#include <cstddef>

#include "compile/program.hpp"
#include "model/result.hpp"

namespace gauntlet::judge {

// "read sum.in and write sum.out".
std::string file_demand(const FileIo& names);

inline constexpr std::size_t kLongestTranscript = 2000;

// How a student would start the case. It is empty where that takes only the input.
std::string shown_command(const compile::Program& program, const Case& test);

// Gives a failed case, which its student may see, the input, the command and the files that the
// command names.
void describe_invocation(const compile::Program& program, const Case& test, CaseResult& result);

// Keeps the start of what the program printed. The result is stored with it, so that a regrade can
// show the output and run nothing.
void record_output(const std::string& output, CaseResult& result);
// Gives every case of a judged result its whole transcript, also the cases that did not run.
void complete_transcripts(const Problem& problem, const compile::Program& program, Result& result);

}  // namespace gauntlet::judge
