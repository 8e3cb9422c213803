#include "compile/runtimes/java_helpers.hpp"

#include "compile/compile.hpp"
#include "embedded/runtimes/CompileFiles.java.hpp"
#include "embedded/runtimes/Frames.java.hpp"
#include "embedded/runtimes/RunCases.java.hpp"
#include "embedded/runtimes/Streams.java.hpp"
#include "embedded/runtimes/TryEdits.java.hpp"

namespace gauntlet::compile {

fs::path java_helpers(Store& store, exec::Sandbox& sandbox, const source::Language& language,
                      const Toolchain& toolchain) {
  const std::pair<const char*, std::string_view> files[] = {
      {"CompileFiles.java", embedded::runtimes_CompileFiles_java},
      {"Frames.java", embedded::runtimes_Frames_java},
      {"RunCases.java", embedded::runtimes_RunCases_java},
      {"Streams.java", embedded::runtimes_Streams_java},
      {"TryEdits.java", embedded::runtimes_TryEdits_java}};
  // The usual way to join strings costs a JVM 30 ms at its start.
  Compilation job{.language = language,
                  .toolchain = toolchain,
                  .sources = {.main = "RunCases.java"},
                  .flags = {"-XDstringConcat=inline"}};
  for (const auto& [name, text] : files) {
    job.sources.files[name] = text;
    job.units.emplace_back(name);
  }
  const Build build = compile(store, sandbox, job);
  return build.program ? build.program->folder : fs::path();
}

}  // namespace gauntlet::compile
