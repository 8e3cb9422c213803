#include "compile/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "compile/assembly/assembly.hpp"
#include "compile/beginner_errors.hpp"
#include "compile/c_programs.hpp"
#include "compile/compile.hpp"
#include "compile/package_programs.hpp"
#include "compile/plain_build.hpp"
#include "compile/project.hpp"
#include "compile/quirks/own_functions.hpp"
#include "compile/quirks/text_encodings.hpp"
#include "compile/quirks/tolerance.hpp"
#include "compile/trusted_run.hpp"
#include "exec/sandbox/visibility.hpp"
#include "source/folder_program.hpp"
#include "source/kit.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

constexpr const char* kExecutable = "executable";
constexpr const char* kScript = "script";

// Refuses an unknown language. A misspelt name in a teacher's list would otherwise fail every
// student who used that language.
void check_language_names(const BuildOptions& options,
                          const std::vector<source::Language>& languages) {
  std::vector<std::string> names = {kExecutable, kScript};
  for (const source::Language& language : languages) names.push_back(language.name);
  for (const std::string& name : options.languages) {
    if (!has(names, name) && !has(options.optional_languages, name)) {
      throw InputError("languages", "there is no language '" + name + "'", suggest(name, names));
    }
  }
}

// A script's author chooses its interpreter, so only the system's own folders are searched.
fs::path system_interpreter(const fs::path& named) {
  const fs::path name = named.filename();
  for (const fs::path& path :
       {named.lexically_normal(), "/usr/local/bin" / name, "/usr/bin" / name, "/bin" / name}) {
    if (exec::is_system_path(path) && ::access(path.c_str(), X_OK) == 0) return path;
  }
  throw MissingToolchain(fmt::format(
      "the script needs {}, which is not in /usr/bin. Install it, or add it to the language table.",
      excerpt(named.string(), 100)));
}

// A #! line that ends in CRLF or CR names no interpreter, so such a script gets plain line ends.
void fix_script_line_ends(std::string& text, std::vector<std::string>& notes) {
  text = without_bom(text);
  const std::size_t end = text.find_first_of("\r\n");
  if (!text.starts_with("#!") || end == std::string::npos || text[end] != '\r') return;
  const bool crlf = text.compare(end, 2, "\r\n") == 0;
  text = replace_all(text, "\r\n", "\n");
  if (!crlf) std::replace(text.begin(), text.end(), '\r', '\n');
  notes.push_back(
      fmt::format("the script's {} line ends were treated as LF", crlf ? "CRLF" : "CR"));
}

std::string greeting_key(const source::Language& language, const Toolchain& toolchain) {
  Key key;
  key.add("greeting").add(toolchain.identity).add(language.hello);
  return key.add_all(language.compile).add_all(language.run).add_all(language.environment).hex();
}

// All but the empty one, the smallest first.
std::vector<std::set<std::string>> subsets_of(const std::set<std::string>& names) {
  std::vector<std::set<std::string>> subsets = {{}};
  for (const std::string& name : names) {
    for (std::size_t i = 0, known = subsets.size(); i < known; ++i) {
      subsets.push_back(subsets[i]);
      subsets.back().insert(name);
    }
  }
  subsets.erase(subsets.begin());
  std::ranges::stable_sort(subsets, {}, [](const auto& subset) { return subset.size(); });
  return subsets;
}

Doubt doubt_about_left_out(const std::set<std::string>& sources) {
  return {.flag = {.text = "A program that scores 0 may need " +
                           excerpt(join({sources.begin(), sources.end()}, ", "), 200),
                   .remedy = kGuessedFilesRemedy,
                   .unsettles = true,
                   .for_class = true},
          .note = "the program may need a file of the teacher's that was left out",
          .matters = Doubt::Matters::if_it_scores_nothing};
}

}  // namespace

Builder::Builder(Store& store, exec::Sandbox& sandbox, Shortcuts shortcuts)
    : store_(store),
      sandbox_(sandbox),
      toolchains_(store, sandbox),
      aids_(store, sandbox, shortcuts) {}

Build Builder::build(const source::Sources& sources, const BuildOptions& options) {
  if (options.project_lines) return build_project(*this, store_, sources, options);
  Build first = build_once(sources, options);
  if (options.guessed_files && !options.guessed_files->needed.empty()) {
    first.doubts.push_back(doubt_about_left_out(options.guessed_files->needed));
  }
  first.other_builds.clear();
  if (first.program) first.program->withheld_fixes = options.withheld_fixes;
  for (const std::set<std::string>& withheld : subsets_of(first.optional_fixes)) {
    BuildOptions without = options;
    without.withheld_fixes.insert(withheld.begin(), withheld.end());
    first.other_builds.emplace_back([this, sources, without] { return build(sources, without); });
  }
  if (first.keeps_own_functions) {
    BuildOptions without = options;
    without.withheld_fixes.insert(kOwnFunctionsFix);
    first.with_library_calls = [this, sources, without] { return build(sources, without); };
  }
  if (first.program) return first;
  // A fix must never be the reason that a program does not compile.
  for (const auto& make : std::exchange(first.other_builds, {})) {
    if (Build other = make(); other.program) return other;
  }
  return first;
}

Build Builder::build_once(const source::Sources& sources, const BuildOptions& options) {
  if (sources.main.empty() && sources.compiled_with.empty() && !source::is_executable(sources)) {
    const auto compiles = [&](const source::Sources& plan) {
      return build_program(plan, options).program.has_value();
    };
    const std::vector<source::Language>& languages = toolchains_.languages();
    Build built = build_program(
        options.trusted && options.submit.empty()
            ? source::as_one_program(sources, languages, options.languages)
            : source::program_in_folder(sources, languages, options.languages,
                                        {compiles, teacher_files_.needs(options, languages)}),
        options);
    built.source_hash = sources.hash();
    return built;
  }
  return build_program(sources, options);
}

Build Builder::build_program(const source::Sources& sources, const BuildOptions& options) {
  if (!options.languages.empty()) check_language_names(options, toolchains_.languages());
  const auto assembly = std::make_shared<const Assembly>(assemble(*this, sources, options));
  Build build;
  if (!assembly->refusal.empty()) {
    build = {.language = assembly->language != nullptr ? assembly->language->name : "",
             .message = assembly->refusal};
  } else if (assembly->is_joint()) {
    build = options.needs_program ? build_assembly(*this, *assembly) : unbuilt(*assembly);
  } else {
    build = build_alone(sources, options);
    if (build.program) add_data_files(*assembly, *build.program);
  }
  build.source_hash = sources.hash();
  build.assembly = assembly;
  if (build.program) build.program->made_of = assembly;
  return build;
}

Build Builder::build_alone(const source::Sources& sources, const BuildOptions& options) {
  if (source::is_executable(sources)) return build_executable(sources, options);
  return build_text(sources, options);
}

Build Builder::build_executable(const source::Sources& sources, const BuildOptions& options) {
  if (!options.allows(kExecutable)) return language_refusal(kExecutable, options);
  const std::string& bytes = sources.files.begin()->second;
  if (!source::runs_on_this_machine(bytes)) {
    return {.language = kExecutable,
            .message = "the executable was built for another kind of processor; submit the source"};
  }
  return {.program = store_ready_made(bytes, {"{program}/main"}), .language = kExecutable};
}

Build Builder::build_text(const source::Sources& sources, const BuildOptions& options) {
  if (sources.files.size() == 1) {
    if (auto reason = explain_foreign_file(sources.files.begin()->second)) {
      return {.message = *reason};
    }
  }
  source::Recognised found = source::recognise(sources, toolchains_.languages(), options.languages);
  if (found.units.empty()) return {.message = "the folder holds no source file"};
  if (found.language == nullptr && found.interpreter.empty()) {
    return {.message = "'" + found.main +
                       "' is not an executable, a script with a #! line, or a source file with a "
                       "known extension"};
  }
  if (found.language == nullptr) return build_script(sources, found, options);

  const std::string& name = found.language->name;
  Build build = options.allows(name) ? build_source(sources, found, options)
                                     : language_refusal(name, options);
  if (build.program) return build;
  found.language = other_c_language(sources, found, options, toolchains_.languages());
  if (found.language == nullptr) return build;
  build = build_source(sources, found, options);
  build.notes.push_back(fmt::format("the {} file was compiled as {}",
                                    fs::path(found.main).extension().string(),
                                    found.language->title));
  return build;
}

Build Builder::build_script(const source::Sources& sources, source::Recognised found,
                            const BuildOptions& options) {
  if (!options.allows(kScript)) return language_refusal(kScript, options);
  std::string text = sources.files.at(found.main);
  Build build{.language = kScript};
  convert_script(text, tolerance_of(options), build);
  if (!options.strict) fix_script_line_ends(text, build.notes);
  found.interpreter.front() = system_interpreter(found.interpreter.front());
  found.interpreter.emplace_back("{program}/main");
  build.program.emplace(store_ready_made(text, found.interpreter)).needs_processes = true;
  build.program->uses_chance = contains(lowercase(text), "rand");
  return build;
}

Build Builder::build_source(const source::Sources& sources, const source::Recognised& found,
                            const BuildOptions& options) {
  const source::Language& language = *found.language;
  Compilation job{.language = language,
                  .toolchain = working_toolchain(language),
                  .sources = {sources.files, found.main, sources.compiled_with},
                  .units = found.units,
                  .flags = extra_flags_of(options, language),
                  .limits = options.limits,
                  .with_kit = options.trusted && source::uses_kit(sources),
                  .serves_batches = options.trusted && source::is_c_or_cpp(language.family),
                  .links_dynamically = options.for_memcheck,
                  .trial_store = options.trial_store};
  if (sources.files.size() == 1 && !language.file_name.empty()) {
    job.sources = {{{language.file_name, sources.files.begin()->second}}, language.file_name};
    job.units = {language.file_name};
  } else if (sources.main.empty() && found.units.size() > 1) {
    // Where all sources are compiled, the compiler shows whether they make one program.
    job.sources.compiled_with.clear();
    if (source::linking_of(language) == source::Linking::imports) {
      return {.language = language.name,
              .message = "It is not clear which file to run. Call it main" +
                         language.extensions.front() + "."};
    }
  }
  Build build = compile_project(job, options);
  // The toolchain may have broken since an earlier command tried it.
  if (!build.program) greet(language, job.toolchain);
  return build;
}

Build Builder::compile_project(const Compilation& job, const BuildOptions& options) {
  const CompileStep step = [&](const Compilation& one) { return compile_once(one); };
  const Tolerance tolerance = tolerance_of(options);
  if (!has_makefile(job) || !options.extra_flags.empty()) {
    return compile_directly(step, job, tolerance);
  }

  const source::Language make = language_of_makefile(job);
  Compilation by_make{make, job.toolchain, job.sources, job.units, {}, job.limits};
  by_make.by_make = true;
  drop_build_products(by_make.sources);
  Build made = compile_tolerantly(step, by_make, tolerance);
  if (made.program || options.strict) return made;
  Build direct = compile_directly(step, job, tolerance);
  direct.notes.emplace_back("the Makefile does not work here, so it was not used");
  return direct.program ? direct : made;
}

Program Builder::store_ready_made(const std::string& bytes,
                                  const std::vector<std::string>& arguments) {
  Key key;
  key.add("ready-made").add(sha256(bytes)).add_all(arguments);
  const StoreEntry entry =
      store_.obtain(key.hex(), [&](const fs::path& folder) { write_file(folder / "main", bytes); });
  // A script's first argument is its interpreter.
  return {.key = key.add(stamp_of(arguments.front())).hex(),
          .folder = entry.folder,
          .arguments = arguments,
          .out_of_memory = {"instance of 'std::bad_alloc'"}};
}

Program Builder::build_trusted(const fs::path& path, const Problem* solved) {
  return trusted_build(path, solved).program.value();
}

Build Builder::trusted_build(const fs::path& path, const Problem* solved) {
  const BuildOptions options =
      solved != nullptr ? reference_options(*solved) : BuildOptions{.trusted = true};
  {
    const std::lock_guard lock(mutex_);
    for (auto [known, end] = trusted_.equal_range(path); known != end; ++known) {
      if (known->second.first == options) return known->second.second;
    }
  }
  const source::Sources& sources = teacher_files_.program(path);
  Build built = has_scripts(sources) ? build_with_scripts(store_, sandbox_, sources)
                                     : build(sources, options);
  if (!built.program) {
    const std::string details = excerpt(trim(built.compiler_output), 4000);
    const bool lacks_testlib = contains(details, "testlib.h: No such file") ||
                               contains(details, "'testlib.h' file not found");
    throw InputError(
        path, built.message + (details.empty() ? "" : "\n" + details),
        lacks_testlib
            ? "Set GAUNTLET_TESTLIB to the path of a testlib.h, or put one beside this program."
            : "Fix this program: the problem cannot be used without it.");
  }
  built.program->name = path;
  const std::lock_guard lock(mutex_);
  Build kept{.program = std::move(built.program), .assembly = std::move(built.assembly)};
  trusted_.emplace(path, std::pair(options, kept));
  return kept;
}

const Toolchain& Builder::working_toolchain(const source::Language& language) {
  const Toolchain& toolchain = toolchains_.find(language);
  store_.obtain_build(greeting_key(language, toolchain), [&](const fs::path& /*folder*/) {
    greet(language, toolchain);
    return true;
  });
  return toolchain;
}

// Throws unless the toolchain builds and runs its `hello` program. One success lasts for a command.
void Builder::greet(const source::Language& language, const Toolchain& toolchain) {
  if (language.hello.empty()) return;
  store_.obtain_build("now " + greeting_key(language, toolchain), [&](const fs::path& /*folder*/) {
    const TempDir folder(store_.scratch());
    Store trial(folder.path());
    const std::string file = "Hello" + language.extensions.front();
    const Build built =
        compile(trial, sandbox_, {language, toolchain, {{{file, language.hello}}, file}, {file}});
    std::string trouble = built.message + "\n" + built.compiler_output;
    if (built.program) {
      const exec::Command command = command_for(*built.program, {.time_seconds = 10});
      const Captured run = capture(sandbox_, command);
      if (run.facts.exited_with(0) && trim(run.output) == "hello") return false;
      check_inherited_limits(run.facts, command.limits);
      trouble = fmt::format("it {}\n{}{}", exec::describe_ending(run.facts, command.limits),
                            run.output, run.facts.error_output);
    }
    // The compile errors that were stored so far may come from this fault.
    store_.write(toolchain.fault_record, random_token());
    throw MissingToolchain(fmt::format(
        "{} cannot make a greeting work in the sandbox: {}\nFix the toolchain, or list the "
        "folders that it needs under 'readable' in {}.",
        toolchain.tool.string(), excerpt(trim(trouble), 2000),
        source::user_language_file().string()));
  });
}

}  // namespace gauntlet::compile
