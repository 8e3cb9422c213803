#include <fmt/core.h>
#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "compile/resources.hpp"
#include "compile/trusted_run.hpp"
#include "exec/sandbox/inherited_limits.hpp"
#include "exec/sandbox/protection.hpp"
#include "judge/evidence/evidence.hpp"
#include "judge/unit/frameworks.hpp"
#include "render/table.hpp"
#include "render/terminal.hpp"
#include "support/installation.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::cli {
namespace {

std::string wrapped(std::string_view text, std::string_view first_indent) {
  constexpr std::size_t kWidth = 96;
  std::string lines;
  std::string line(first_indent);
  for (const std::string& word : split(printable_line(text), ' ')) {
    if (line.size() + word.size() > kWidth) {
      lines += std::exchange(line, std::string(first_indent.size(), ' ')) + "\n";
    }
    line += " " + word;
  }
  return lines + line + "\n";
}

// Returns the tier that judging would use.
std::optional<exec::Tier> show_isolation(bool colour) {
  print(render::paint("Isolation", render::Ink::bold, colour) + "\n");
  print(
      wrapped("Unless a gap is listed, a program and its compiler cannot read answers or other "
              "private files, change anything outside their scratch folder, use the network, "
              "signal other processes, outlive their run, or take unbounded resources.",
              " "));
  std::optional<exec::Tier> chosen;
  for (const exec::Tier tier :
       {exec::Tier::namespaces, exec::Tier::landlock, exec::Tier::user, exec::Tier::none}) {
    const exec::Protection protection = exec::probe_tier(tier);
    const bool available = protection.why_unavailable.empty();
    if (available && !chosen && tier != exec::Tier::none) chosen = tier;
    const char* const state = chosen == tier ? "available, and the default" : "available";
    print(fmt::format("  {}: {}\n", name_of(tier),
                      available ? render::paint(state, render::Ink::green, colour)
                                : render::paint("not available", render::Ink::red, colour)));
    print(wrapped(
        available ? "Made of " + protection.means + "." : "Why: " + protection.why_unavailable,
        "   "));
    for (const std::string& gap : protection.gaps) print(wrapped(gap, "    gap:"));
  }
  return chosen;
}

// Returns whether programs can be built and run. Compilers and teachers' programs need the most.
bool show_limits(bool colour) {
  std::vector<std::vector<render::Cell>> rows;
  bool can_run = true;
  for (const exec::HardLimit& limit : exec::hard_limits(compile::trusted_command({}).limits)) {
    render::Cell effect{"enough", render::Ink::green};
    if (limit.may_cause_crash) effect = {"low: a crash may be a judge error", render::Ink::yellow};
    if (limit.prevents_run) effect = {"too low: raise it", render::Ink::red};
    can_run &= !limit.prevents_run;
    rows.push_back({{limit.name}, {limit.value}, std::move(effect)});
  }
  print(render::format_table({{"Resource"}, {"Hard limit", true}, {"Effect"}}, std::move(rows),
                             colour) +
        "\n");
  return can_run;
}

void show_languages(compile::Resources& resources, bool colour) {
  const std::vector<source::Language>& languages = resources.builder.toolchains().languages();
  std::vector<std::vector<render::Cell>> rows(languages.size());
  resources.workers.for_each(
      languages.size(), "trying toolchains", show_progress, [&](std::size_t i) {
        const source::Language& language = languages[i];
        rows[i] = {{language.name},
                   {"×" + format_number(language.time_factor)},
                   {"+" + format_number(language.memory_allowance_mib) + " MiB"}};
        try {
          rows[i].push_back(
              {resources.builder.working_toolchain(language).version, render::Ink::green});
        } catch (const MachineError& error) {
          rows[i].push_back({error.what(), render::Ink::yellow});
        }
      });
  print("\n" + render::format_table({{"Language"}, {"Time", true}, {"Memory", true}, {"Toolchain"}},
                                    std::move(rows), colour));
}

// Only some problems need these, so a missing one is no fault.
void show_tools(compile::Resources& resources, bool colour) {
  const auto state = [](bool is_installed, const std::string& package) -> render::Cell {
    if (is_installed) return {"installed", render::Ink::green};
    return {"missing (on Debian: apt install " + package + ")", render::Ink::yellow};
  };
  std::vector<std::vector<render::Cell>> rows;
  for (const judge::FrameworkRow& row : judge::framework_table()) {
    bool is_installed = false;
    try {
      is_installed = row.is_installed(resources);
    } catch (const MachineError& error) {
      rows.push_back({{row.title}, {"tests"}, {error.what(), render::Ink::yellow}});
      continue;
    }
    rows.push_back({{row.title}, {"tests"}, state(is_installed, row.package)});
  }
  rows.push_back({{"valgrind"},
                  {"memcheck"},
                  state(!judge::find_valgrind().empty(), judge::kValgrindPackage)});
  print("\n" + render::format_table({{"Tool"}, {"For"}, {"State"}}, std::move(rows), colour));
}

ExitCode run_doctor() {
  const bool colour = render::wants_colour(STDOUT_FILENO);
  Store store;
  print(printable(
      fmt::format("gauntlet {}\n  cores: {}\n  cache: {} (up to {} MiB)\n  problems: {}\n\n",
                  version(), available_cores(), store.folder().string(),
                  Store::default_capacity() / kMebibyte, data_folder().string())));
  const bool can_run = show_limits(colour);
  const std::optional<exec::Tier> tier = show_isolation(colour);
  if (!can_run) {
    print_error("a hard limit is too low. Raise it in the shell or the job that starts Gauntlet.");
    return kJudgeFailed;
  }
  compile::Resources resources(
      store, {.tier = tier.value_or(exec::Tier::none), .jobs = available_cores()});
  show_languages(resources, colour);
  show_tools(resources, colour);
  if (tier) return kAllWell;
  print_error(
      "no tier isolates programs here. Use a kernel with Landlock (5.13 or later), allow "
      "user namespaces, or run as root.");
  return kJudgeFailed;
}

}  // namespace

CommandLine doctor_command() {
  return {.name = "doctor",
          .summary = "Say which limits, isolation, toolchains and test frameworks this machine has",
          .examples = {"gauntlet doctor"},
          .run = run_doctor};
}

}  // namespace gauntlet::cli
