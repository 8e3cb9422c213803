#include "cli/manual.hpp"

#include <fmt/core.h>

#include <map>

#include "formats/load.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace gauntlet::cli {
namespace {

constexpr std::string_view kManHead = R"(.SH NAME
gauntlet \- a batch judge for people who teach programming
.SH SYNOPSIS
.B gauntlet
.I COMMAND
.RI [ ARGUMENT ...]
.SH DESCRIPTION
Gauntlet builds a problem's cases, runs submissions on them in a sandbox, and writes YAML reports.
The guides are in share/doc/gauntlet, below the folder in which it is installed.
.SH COMMANDS
)";

constexpr std::string_view kManTail = R"(.SH EXIT STATUS
.TP
0
All is well.
.TP
1
A submission failed, stress found an input, or verify found a defect.
.TP
2
Wrong usage, or unusable input.
.TP
3
The judge itself failed.
.SH ENVIRONMENT
.TP
.B GAUNTLET_CACHE_DIR
Where cases, programs and results are cached. By default it is under XDG_CACHE_HOME.
.TP
.B GAUNTLET_CACHE_MIB
The size that the cache is kept to.
.TP
.B GAUNTLET_TESTLIB
The path of a testlib.h, for packages that lack it.
.TP
.B NO_COLOR
Turns colour off.
)";

// The completion script. Where it offers no words, bash completes file names.
constexpr std::string_view kCompletionScript = R"sh(# bash completion for gauntlet
_gauntlet() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}}
  local command=${{COMP_WORDS[1]}} words='' next=2
  case $command in {groups}) command+=" ${{COMP_WORDS[2]-}}" next=3 ;; esac
  if ((COMP_CWORD == 1)); then
    words='{first_words}'
  elif ((COMP_CWORD < next)); then
    case $previous in
{second_words}    esac
  elif [[ $current == -* ]]; then
    case $command in
{options}    esac
  else
    case "$command/$previous" in
{values}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o bashdefault -o default -F _gauntlet gauntlet
)sh";

bool is_positional_argument(const Option& option) { return !option.name.starts_with('-'); }

// Escapes a line of text, so that roff does not take it for a request.
std::string roff(std::string_view text) {
  std::string line = replace_all(replace_all(text, "\\", "\\e"), "-", "\\-");
  line = replace_all(replace_all(line, "'", "\\(aq"), "\n", " ");
  return "\\&" + line + '\n';
}

std::string man_section(const CommandLine& command) {
  std::string usage = "gauntlet " + command.name;
  std::string options;
  for (const Option& option : command.options) {
    const bool positional = is_positional_argument(option);
    std::string form = option.name;
    if (!positional && !option.value.empty()) form += ' ' + option.value;
    if (positional && std::holds_alternative<std::vector<std::string>*>(option.target)) {
      form += "...";
    }
    if (option.required || positional) usage += option.required ? ' ' + form : " [" + form + ']';
    options += ".TP\n.B " + roff(form) + roff(option.help);
    if (!option.choices.empty()) options += ".br\n" + roff("One of: " + join(option.choices, ", "));
  }
  std::string section = ".SS " + roff(usage) + roff(command.summary) + options;
  if (command.examples.empty()) return section;
  section += ".PP\n.EX\n";
  for (const std::string& example : command.examples) section += roff(example);
  return section + ".EE\n";
}

std::string completion_case(const std::string& pattern, const std::vector<std::string>& words) {
  return fmt::format("      {}) words={} ;;\n", shell_words({pattern}),
                     shell_words({join(words, " ")}));
}

// What may follow each option of the command, and the command's own last word.
std::string value_cases(const CommandLine& command) {
  std::string cases;
  for (const Option& option : command.options) {
    const bool problem = option.name.starts_with("PROBLEM") || option.value == "PROBLEM";
    const std::vector<std::string> values = problem ? formats::bundled_problems() : option.choices;
    const std::string before =
        is_positional_argument(option) ? split(command.name, ' ').back() : option.name;
    if (!values.empty()) cases += completion_case(command.name + '/' + before, values);
  }
  return cases;
}

}  // namespace

std::string man_page(const std::vector<CommandLine>& commands) {
  std::string page = fmt::format(".TH GAUNTLET 1 \"\" \"Gauntlet {}\"\n{}", version(), kManHead);
  for (const CommandLine& command : commands) page += man_section(command);
  return page.append(kManTail);
}

std::string bash_completion(const std::vector<CommandLine>& commands) {
  std::vector<std::string> first_words = {"--help", "--version"};
  std::map<std::string, std::vector<std::string>> nested;
  std::string options;
  std::string values;
  for (const CommandLine& command : commands) {
    const std::vector<std::string> words = split(command.name, ' ');
    if (!has(first_words, words[0])) first_words.push_back(words[0]);
    if (words.size() > 1) nested[words[0]].push_back(words[1]);
    std::vector<std::string> names = {"--help"};
    for (const Option& option : command.options) {
      if (!is_positional_argument(option)) names.push_back(option.name);
    }
    options += completion_case(command.name, names);
    values += value_cases(command);
  }
  std::vector<std::string> groups;
  std::string second_words;
  for (const auto& [group, words] : nested) {
    groups.push_back(group);
    second_words += completion_case(group, words);
  }
  return fmt::format(fmt::runtime(kCompletionScript), fmt::arg("groups", join(groups, " | ")),
                     fmt::arg("first_words", join(first_words, " ")),
                     fmt::arg("second_words", second_words), fmt::arg("options", options),
                     fmt::arg("values", values));
}

}  // namespace gauntlet::cli
