// Runs the cases of a project. They share a working folder, so they run one after another.
#pragma once

#include <vector>

#include "judge/loop.hpp"

namespace gauntlet::judge {

// Returns a result for each case of each group.
std::vector<std::vector<CaseResult>> run_project(const Context& context, const Problem& problem,
                                                 const compile::Program& program,
                                                 const JudgeOptions& options);

// Students do not see the message of a judge error. But a mistake of theirs, such as a misspelt
// import, may be its cause, so this tells them in a note.
void note_lack_for_student(const Problem& problem, Result& result);

}  // namespace gauntlet::judge
