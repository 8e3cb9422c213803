#include "judge/cases/package_validator.hpp"

#include <fmt/core.h>

#include "compile/trusted_run.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {

std::string why_unusable(compile::Resources& resources, const fs::path& path) {
  if (path.extension() == ".ctd") return "Checktestdata is not supported";
  if (path.extension() == ".viva") return "VIVA is not supported";
  try {
    resources.builder.build_trusted(path);
  } catch (const compile::MissingToolchain& error) {
    return error.what();
  } catch (const InputError&) {
    const source::Sources sources = source::read_trusted_sources(path);
    if (sources.files.contains("build") ||
        !resources.builder.build(sources, {.trusted = true}).language.empty()) {
      throw;
    }
    return "its language is not in the table of languages";
  }
  return "";
}

PackageValidator build_package_validator(compile::Resources& resources, const fs::path& path) {
  return {path, resources.builder.build_trusted(path), source::read_sources(path)};
}

std::optional<std::string> objection(compile::Resources& resources,
                                     const PackageValidator& validator,
                                     const formats::PackageCase& data) {
  std::vector<std::string> arguments;
  for (const auto& [name, words] : data.validator_arguments) {
    if (name.empty() || name == validator.path.stem() || name == validator.path.filename()) {
      arguments = words;
    }
  }

  exec::Command command = compile::trusted_command(validator.program, arguments);

  for (const auto& [name, bytes] : validator.files.files) {
    command.files[name] = Content::of_text(bytes);
  }
  compile::add_invocation(command, data.test.run, data.test.run.input);
  const compile::Captured run = compile::capture(resources.sandbox, command);
  if (run.facts.exited_with(42)) return std::nullopt;
  const std::string said = excerpt(trim(run.facts.error_output + run.output), 500);
  return fmt::format("{} {}{}", validator.path.filename().string(),
                     exec::describe_ending(run.facts, command.limits),
                     said.empty() ? "" : ": " + said);
}

}  // namespace gauntlet::judge
