// The teacher's programs and provided files, each read once for a command.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <tuple>
#include <vector>

#include "compile/options.hpp"
#include "source/programs.hpp"
#include "source/provided.hpp"
#include "source/sources.hpp"

namespace gauntlet::compile {

// If the teacher edits a file during a run, all students still get the same bytes, and the keys of
// the cache name the bytes that were used. Threads may share one of these.
class TeacherFiles {
 public:
  // A generator, checker or the like, as source::read_trusted_sources reads it.
  const source::Sources& program(const fs::path& path);
  std::string program_hash(const fs::path& path);
  // A sample solution, which is read as a student's program is.
  const source::Sources& solution(const fs::path& path);
  const source::Sources& provided(const std::vector<fs::path>& paths);
  // What the provided files, the tests and the rules ask of a student's files.
  const source::ProvidedNeeds& needs(const BuildOptions& options,
                                     const std::vector<source::Language>& languages);

 private:
  std::mutex mutex_;
  std::map<fs::path, source::Sources> programs_;
  std::map<fs::path, source::Sources> solutions_;
  std::map<std::vector<fs::path>, source::Sources> provided_;
  std::map<std::tuple<source::TeachersSide, bool, bool>, source::ProvidedNeeds> needs_;
};

}  // namespace gauntlet::compile
