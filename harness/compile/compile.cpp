#include "compile/compile.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "compile/c_programs.hpp"
#include "compile/compile_aids.hpp"
#include "compile/compiler_faults.hpp"
#include "compile/trusted_run.hpp"
#include "embedded/batch_server.c.hpp"
#include "source/kit.hpp"
#include "source/programs.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

// Submissions have no dot files, so none of these can clash with a source.
constexpr const char* kOutputFolder = ".out";
constexpr const char* kKitFolder = ".kit";
constexpr const char* kBatchServerFile = ".batch_server.c";

constexpr std::size_t kMostCompilerOutput = 32 << 10;
constexpr const char* kRejected = "it does not compile";

// Keeps a file name from being taken for an option or a placeholder.
std::string as_operand(const std::string& name) {
  const bool is_plain = !name.empty() && std::isalnum(static_cast<unsigned char>(name[0])) != 0;
  return exec::as_literal(is_plain ? name : "./" + name);
}

std::vector<std::string> flags_of(const Compilation& job) {
  std::vector<std::string> flags = job.flags;
  const bool sanitized = std::ranges::any_of(
      flags, [](const std::string& flag) { return flag.starts_with("-fsanitize"); });
#ifdef __x86_64__
  if (job.huge_globals) flags.emplace_back("-mcmodel=medium");
#endif
  if (job.toolchain.links_statically && !sanitized && !job.links_dynamically) {
    flags.insert(flags.end(), job.language.static_flags.begin(), job.language.static_flags.end());
  }
  // gold links in half the time, but it would let the shared libraries see a program's own `read`.
  if (source::is_c_or_cpp(job.language.family) && !job.links_dynamically &&
      fs::exists(job.toolchain.tool_folder / "ld.gold")) {
    flags.emplace_back("-fuse-ld=gold");
  }
  // An IDE finds a header in any folder of the project.
  std::set<std::string> header_folders;
  for (const auto& file : job.sources.files) {
    if (source::is_c_or_cpp(job.language.family) && source::is_c_header(file.first) &&
        !file.first.starts_with('.')) {
      header_folders.insert("./" + exec::as_literal(fs::path(file.first).parent_path().native()));
    }
  }
  for (const std::string& folder : header_folders) {
    flags.insert(flags.end(), {"-iquote" + folder, "-idirafter" + folder});
  }
  if (job.serves_batches) flags.emplace_back("-Wl,--wrap=main");
  if (job.with_kit) {
    for (const std::string& flag : job.language.kit_flags) {
      flags.push_back(replace_all(flag, "{kit}", kKitFolder));
    }
  }
  return flags;
}

std::vector<std::string> expand(const std::vector<std::string>& pattern, const Compilation& job) {
  const std::pair<const char*, std::string> values[] = {
      {"{tool}", exec::as_literal(job.toolchain.tool.native())},
      {"{tool_folder}", exec::as_literal(job.toolchain.tool_folder.native())},
      {"{out}", kOutputFolder},
      {"{main_name}",
       exec::as_literal(job.main_class.empty() ? fs::path(job.sources.main).stem().string()
                                               : job.main_class)},
      {"{main}", as_operand(job.sources.main)}};
  std::vector<std::string> words;
  for (std::string word : pattern) {
    if (word == "{sources}") {
      for (const std::string& unit : job.units) words.push_back(as_operand(unit));
      if (job.serves_batches) words.emplace_back(kBatchServerFile);
    } else if (word == kMixedSources) {
      for (const std::string& unit : job.units) {
        words.insert(words.end(), {"-x", is_c_helper(job, unit) ? "c" : "c++", as_operand(unit)});
      }
      if (job.serves_batches) words.insert(words.end(), {"-x", "c++", kBatchServerFile});
    } else if (word == "{flags}") {
      for (const std::string& flag : flags_of(job)) words.push_back(flag);
    } else {
      for (const auto& [placeholder, value] : values) word = replace_all(word, placeholder, value);
      words.push_back(word);
    }
  }
  return words;
}

exec::Command compiler_command(const Compilation& job) {
  exec::Command command{.arguments = expand(job.language.compile, job),
                        .environment = {"PATH=" + job.toolchain.tool_folder.string() +
                                        ":/usr/local/bin:/usr/bin:/bin"},
                        .readable = job.toolchain.readable};
  command.limits = {.cpu_seconds = job.limits.compile_seconds,
                    .wall_seconds = 2 * job.limits.compile_seconds + 1,
                    .memory_kib = static_cast<std::int64_t>(job.limits.compile_memory_mib * 1024),
                    .scratch_bytes = kRoomyScratchBytes,
                    .processes = 128,
                    // Looking at a compiler's processes more often would add 3% to its time.
                    .sample_seconds = 0.04};
  for (const auto& [name, bytes] : job.sources.files) command.files[name] = Content::of_text(bytes);
  if (job.with_kit) {
    for (const auto& [name, bytes] : source::generator_kit().files) {
      command.files[fs::path(kKitFolder) / name] = Content::of_text(bytes);
    }
  }
  if (job.serves_batches) command.files[kBatchServerFile].text = embedded::batch_server_c;
  command.files[fs::path(kOutputFolder) / ".keep"] = {};
  return command;
}

std::string compilation_key(const exec::Command& command, const Compilation& job) {
  Key key;
  key.add("program").add(job.toolchain.identity).add_all(command.arguments);
  key.add_number(job.language.keep_sources ? 1 : 0).add_number(job.by_make ? 1 : 0);
  key.add(job.made).add_all(job.shipped);
  key.add_number(job.limits.compile_seconds).add_number(job.limits.compile_memory_mib);
  for (const auto& [name, content] : command.files) key.add(name).add(content.text);
  return key.hex();
}

void collect_output(const fs::path& working_folder, const fs::path& target) {
  const fs::path made = working_folder / kOutputFolder;
  if (!fs::is_directory(fs::symlink_status(made))) return;
  for (const fs::path& name : files_below(made)) {
    if (name != ".keep") Content::of_file(made / name).write_to(target / name);
  }
}

bool collect_executable(const exec::Run& run, const std::string& likeliest,
                        const fs::path& target) {
  std::vector<fs::path> made = files_below(run.scratch());
  std::erase_if(made, [&](const fs::path& name) {
    return name.extension() == ".o" || name.extension() == ".so" ||
           read_file_start(run.scratch() / name, 4) != "\177ELF";
  });
  source::keep_if_any(made, [&](const fs::path& name) { return name == likeliest; });
  source::keep_if_any(made, [&](const fs::path& name) { return name.filename() == likeliest; });
  if (made.size() == 1) Content::of_file(run.scratch() / made[0]).write_to(target / "main");
  return made.size() == 1;
}

// Fills a store entry: program/, the file compiler-output, and on failure the file failure.
void run_compiler(exec::Sandbox& sandbox, const exec::Command& command, const Compilation& job,
                  const fs::path& entry) {
  const auto run = sandbox.start(command);
  std::string output = read_all(*run, kMostCompilerOutput);
  const exec::RunFacts facts = run->finish();
  check_machine(facts);
  output += facts.error_output;
  const std::string ending = "the compiler " + exec::describe_ending(facts, command.limits);
  if (facts.ending == exec::Ending::not_started) throw MissingToolchain(ending);
  if (!facts.exited_with(0)) check_failed_compiler(facts, command.limits, output, sandbox.tier());

  write_file(entry / "compiler-output", output);
  if (!facts.exited_with(0)) {
    write_file(entry / "failure", facts.ending == exec::Ending::exited ? kRejected : ending);
  } else if (!job.by_make) {
    collect_output(run->scratch(), entry / "program");
  } else if (!collect_executable(*run, job.made, entry / "program")) {
    write_file(entry / "failure", kNoSingleExecutable);
  }
}

// Fills the entry as run_compiler would, if a compiler that is already up can decide.
bool run_resident(ResidentCompilers& residents, const exec::Command& command,
                  const Compilation& job, const fs::path& entry) {
  return residents.compile(
      job, command, [&](bool compiled, const std::string& said, const fs::path& folder) {
        if (!compiled) write_file(entry / "failure", kRejected);
        write_file(entry / "compiler-output", said.substr(0, kMostCompilerOutput));
        collect_output(folder, entry / "program");
      });
}

// Fills the entry with the help of a precompiled part. It returns false, and leaves the entry as it
// was, if there is no such part or the outcome might be another without it.
bool run_with_part(exec::Sandbox& sandbox, const exec::Command& plain, const Compilation& job,
                   const fs::path& entry, PrecompiledParts& parts) {
  const std::optional<PrecompiledPart> part = parts.part_for(job);
  if (!part) return false;
  exec::Command command = plain;
  command.program_folder = part->folder;
  command.arguments.insert(command.arguments.end(), part->arguments.begin(), part->arguments.end());
  with_retries([&] { run_compiler(sandbox, command, job, entry); });
  const bool failed = fs::exists(entry / "failure");
  if (!part->may_have_shown(failed, read_file(entry / "compiler-output"))) return true;
  fs::remove_all(entry);
  fs::create_directories(entry / "program");
  return false;
}

bool seems_to_use_chance(const source::Sources& sources) {
  constexpr std::array kSigns = {"rand",   "Rand",  "shuffle", "secrets",   "uuid",
                                 "getpid", "time(", "time.",   "time_ns",   "Time",
                                 "clock",  "Date",  "hread",   "hashCode(", "::Hash"};
  return std::ranges::any_of(kSigns, [&](const char* sign) { return sources.mentions(sign); });
}

Program program_in(const StoreEntry& entry, const std::string& key, const Compilation& job) {
  const source::Language& language = job.language;
  Program program{.name = job.sources.main,
                  .folder = entry.folder / "program",
                  .arguments = expand(language.run, job),
                  .environment = expand(language.environment, job),
                  .readable = job.toolchain.readable,
                  .time_factor = language.time_factor,
                  .memory_allowance_mib = language.memory_allowance_mib,
                  .needs_processes = language.needs_processes,
                  .uses_chance = seems_to_use_chance(job.sources),
                  .out_of_memory = language.out_of_memory,
                  .serves_batches = job.serves_batches,
                  .runtime = language.runtime,
                  .reach = reach_of(language.runtime, job.sources)};
  Key identity;
  identity.add(key).add_all(program.arguments).add_all(program.environment);
  program.key = add_files(identity, entry).hex();
  return program;
}

Build compile_as_given(Store& store, exec::Sandbox& sandbox, const Compilation& job,
                       CompileAids* aids) {
  exec::Command command = compiler_command(job);
  const bool takes_shortcuts =
      aids != nullptr && aids->shortcuts == Shortcuts::on && leave_room_for_shortcuts(job.limits);
  // The C library's part is no shortcut: it changes what a program finds past the end of an array.
  const bool takes_part =
      takes_shortcuts || (aids != nullptr && job.language.family == source::Family::c);
  // Which shortcut is ready makes no difference. But a build without them must really be one.
  const std::string key = compilation_key(command, job) + (takes_part ? "+" : "");
  Store& keeper = job.trial_store != nullptr ? *job.trial_store : store;
  const StoreEntry entry = keeper.obtain_build(key, [&](const fs::path& folder) {
    fs::create_directory(folder / "program");
    if (job.precompiled && aids != nullptr && aids->shortcuts == Shortcuts::on) {
      command.program_folder = job.precompiled();
    }
    if (!command.program_folder.empty()) command.arguments.emplace_back("-I{program}");
    const bool is_done = (takes_shortcuts && run_resident(aids->residents, command, job, folder)) ||
                         (takes_part && run_with_part(sandbox, command, job, folder, aids->parts));
    if (!is_done && !command.arguments.empty()) {
      with_retries([&] { run_compiler(sandbox, command, job, folder); });
    }
    for (const auto& [name, bytes] : job.sources.files) {
      // An old class file must not replace the one that was just compiled.
      const bool is_shipped = has(job.shipped, name) && !fs::exists(folder / "program" / name);
      if (command.arguments.empty() || job.language.keep_sources || is_shipped) {
        write_file(folder / "program" / name, bytes);
      }
    }
    return !fs::exists(folder / "failure") ||
           (read_file(folder / "failure") == kRejected &&
            blames_only(job.sources, read_file(folder / "compiler-output")));
  });

  Build build{.language = job.language.name};
  if (entry.hashes.contains("compiler-output")) {
    build.compiler_output = read_file(entry.folder / "compiler-output");
    build.messages = parse_messages(build.compiler_output);
  }
  if (entry.hashes.contains("failure")) {
    build.message = read_file(entry.folder / "failure");
  } else {
    build.program = program_in(entry, key, job);
  }
  return build;
}

}  // namespace

Build compile(Store& store, exec::Sandbox& sandbox, const Compilation& job, CompileAids* aids) {
  if (job.by_make || !source::is_c_or_cpp(job.language.family)) {
    return compile_as_given(store, sandbox, job, aids);
  }
  // Static linking is only for speed, so a program that it would break is linked dynamically.
  Compilation fitted = job;
  fitted.links_dynamically |= !job.serves_batches && has_global_named_like_libc(job.sources);
  Build build = compile_as_given(store, sandbox, fitted, aids);
  // The first sign is gold's, and the others are GNU ld's.
  fitted.huge_globals = says_any(
      build.messages,
      {"relocation overflow", "relocation truncated to fit", "failed to convert GOTPCREL"});
  fitted.links_dynamically =
      fitted.huge_globals ||
      (says_any(build.messages, {"multiple definition"}) && says_any(build.messages, {"libc.a("}));
  if (build.program || !fitted.links_dynamically) return build;
  return compile_as_given(store, sandbox, fitted, nullptr);
}

}  // namespace gauntlet::compile
