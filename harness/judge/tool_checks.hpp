// What a case may ask of a run besides its output: standard error, and the files that it writes.
#pragma once

#include "judge/attempt.hpp"

namespace gauntlet::judge {

// For a run that has finished. The verdict is AC if all is as the case wants it.
Assessment check_errors_and_files(const CaseJob& job, const exec::Run& run,
                                  const exec::RunFacts& facts);

// The facts of a run under a shell line, as they would be without the shell. A command of the line
// that is not installed is a MachineError.
exec::RunFacts without_shell(exec::RunFacts facts, const Case& test);

}  // namespace gauntlet::judge
