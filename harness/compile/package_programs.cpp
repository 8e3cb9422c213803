#include "compile/package_programs.hpp"

#include "compile/compiler_faults.hpp"
#include "compile/trusted_run.hpp"
#include "support/hash.hpp"

namespace gauntlet::compile {
namespace {

// Through the shell, because a script need not have a #! line.
std::vector<std::string> script_call(const std::string& script) {
  return {"/bin/sh", "-c", R"(exec "$0" "$@")", script};
}

// Thrown through the cache, so that installing what the script needs is enough to fix it.
struct ScriptFailure {
  Build build;
};

void run_build_script(exec::Sandbox& sandbox, const source::Sources& sources,
                      const fs::path& target) {
  exec::Command command =
      trusted_command({.arguments = script_call("./build"), .needs_processes = true});
  command.limits.cpu_seconds = 120;
  command.limits.wall_seconds = 240;
  for (const auto& [name, bytes] : sources.files) command.files[name] = Content::of_text(bytes);
  const auto run = sandbox.start(command);
  const std::string output = read_all(*run, 8 << 10);
  const exec::RunFacts facts = run->finish();
  check_machine(facts);
  if (!facts.exited_with(0)) {
    check_failed_compiler(facts, command.limits, output + facts.error_output, sandbox.tier());
    throw ScriptFailure{
        {.message = "its build script " + exec::describe_ending(facts, command.limits),
         .compiler_output = output + facts.error_output}};
  }
  for (const fs::path& name : files_below(run->scratch())) {
    Content::of_file(run->scratch() / name).write_to(target / name);
  }
  // files_below leaves links out, and `ln -s program run` is a usual last line.
  const fs::path link = run->scratch() / "run";
  if (fs::is_symlink(link)) {
    const fs::path named = (target / fs::read_symlink(link)).lexically_normal();
    if (is_within(named, target) && fs::is_regular_file(named)) {
      fs::copy_file(named, target / "run");
    }
  }
  if (!fs::exists(target / "run")) {
    throw ScriptFailure{{.message = "its build script made no file 'run'"}};
  }
}

}  // namespace

bool has_scripts(const source::Sources& sources) {
  return sources.main.empty() && (sources.files.contains("build") || sources.files.contains("run"));
}

Build build_with_scripts(Store& store, exec::Sandbox& sandbox, const source::Sources& sources) {
  Key key;
  key.add("scripted").add(sources.files.begin()->first).add(sources.hash());
  key.add(sandbox.conditions({}));
  try {
    const StoreEntry entry = store.obtain_build(key.hex(), [&](const fs::path& folder) {
      if (sources.files.contains("build")) {
        with_retries([&] { run_build_script(sandbox, sources, folder); });
      } else {
        for (const auto& [name, bytes] : sources.files) write_file(folder / name, bytes);
      }
      return true;
    });
    return {.program = Program{.key = add_files(key, entry).hex(),
                               .folder = entry.folder,
                               .arguments = script_call("{program}/run"),
                               .needs_processes = true}};
  } catch (const ScriptFailure& failure) {
    return failure.build;
  }
}

}  // namespace gauntlet::compile
