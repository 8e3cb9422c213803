#include "compile/assembly/teacher_objects.hpp"

#include "compile/builder.hpp"
#include "compile/quirks/tolerance.hpp"

namespace gauntlet::compile {

std::optional<std::string> compile_object(Builder& builder, const Compilation& job,
                                          Tolerance tolerance) {
  // Clang warns of an option for the linker that it has no use for.
  const auto is_for_linker = [](const std::string& word) {
    return word.starts_with("-l") || word.starts_with("-L") || word.starts_with("-Wl,");
  };
  source::Language language = job.language;
  std::erase_if(language.compile, is_for_linker);
  Compilation alone = job.in(language, job.toolchain);
  std::erase_if(alone.flags, is_for_linker);
  alone.flags.emplace_back("-c");
  alone.links_dynamically = true;

  const CompileStep with_text_unchanged = [&](Compilation fixed) {
    for (const auto& [name, text] : job.sources.files) fixed.sources.files[name] = text;
    return builder.compile_once(fixed);
  };
  tolerance.trusted = true;
  const Build build = compile_tolerantly(with_text_unchanged, alone, tolerance);
  // A user's row of the language table may write another file.
  if (!build.program || !fs::exists(build.program->folder / "main")) return std::nullopt;
  return read_file(build.program->folder / "main");
}

}  // namespace gauntlet::compile
