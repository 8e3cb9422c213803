#include <fmt/core.h>
#include <unistd.h>

#include "base/installation.hpp"
#include "base/printable.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "program/workshop.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"
#include "sandbox/protection.hpp"

namespace gauntlet {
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
std::optional<Tier> show_isolation(bool colour) {
  print(paint("Isolation", Ink::bold, colour) + "\n");
  print(
      wrapped("Unless a gap is listed, a program and its compiler cannot read answers or other "
              "private files, change anything outside their scratch folder, use the network, "
              "signal other processes, outlive their run, or take unbounded resources.",
              " "));
  std::optional<Tier> chosen;
  for (const Tier tier : {Tier::namespaces, Tier::landlock, Tier::user, Tier::none}) {
    const Protection protection = probe_tier(tier);
    const bool available = protection.why_unavailable.empty();
    if (available && !chosen && tier != Tier::none) chosen = tier;
    const char* const state = chosen == tier ? "available, and the default" : "available";
    print(fmt::format(
        "  {}: {}\n", name_of(tier),
        available ? paint(state, Ink::green, colour) : paint("not available", Ink::red, colour)));
    print(wrapped(
        available ? "Made of " + protection.means + "." : "Why: " + protection.why_unavailable,
        "   "));
    for (const std::string& gap : protection.gaps) print(wrapped(gap, "    gap:"));
  }
  return chosen;
}

void show_languages(Workshop& workshop, bool colour) {
  const std::vector<Language>& languages = workshop.builder.toolchains().languages();
  std::vector<std::vector<Cell>> rows(languages.size());
  std::atomic<std::size_t> done = 0;
  workshop.workers.for_each(languages.size(), [&](std::size_t i) {
    const Language& language = languages[i];
    rows[i] = {{language.name},
               {"×" + format_number(language.time_factor)},
               {"+" + format_number(language.memory_allowance_mib) + " MiB"}};
    try {
      rows[i].push_back({workshop.builder.working_toolchain(language).version, Ink::green});
    } catch (const MachineError& error) {
      rows[i].push_back({error.what(), Ink::yellow});
    }
    show_progress("trying toolchains", ++done, languages.size());
  });
  print("\n" + format_table({{"Language"}, {"Time", true}, {"Memory", true}, {"Toolchain"}},
                            std::move(rows), colour));
}

ExitCode run_doctor() {
  const bool colour = wants_colour(STDOUT_FILENO);
  Store store;
  print(printable(
      fmt::format("gauntlet {}\n  cores: {}\n  cache: {} (up to {} MiB)\n  problems: {}\n\n",
                  version(), available_cores(), store.folder().string(),
                  Store::default_capacity() / kMebibyte, data_folder().string())));
  const std::optional<Tier> tier = show_isolation(colour);
  Workshop workshop(store, {.tier = tier.value_or(Tier::none), .jobs = available_cores()});
  show_languages(workshop, colour);
  if (tier) return kAllWell;
  print_error(
      "no tier isolates programs here. Use a kernel with Landlock (5.13 or later), allow "
      "user namespaces, or run as root.");
  return kJudgeFailed;
}

}  // namespace

CommandLine doctor_command() {
  return {.name = "doctor",
          .summary = "Say which isolation and toolchains this machine has",
          .examples = {"gauntlet doctor"},
          .run = run_doctor};
}

}  // namespace gauntlet
