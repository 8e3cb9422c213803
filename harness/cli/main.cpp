// Parses the command line with CLI11, and turns each kind of failure into its exit code.
#include <fcntl.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstring>
#include <span>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "exec/sandbox/inherited_limits.hpp"
#include "support/error.hpp"
#include "support/installation.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace gauntlet::cli {
namespace {

// CLI11's own conversions would read 010 as 8, and accept "inf".
template <typename Number>
Number positive_value(const Option& option, const std::string& text, std::optional<Number> value) {
  if (value && *value > 0) return *value;
  const char* const kind = std::is_integral_v<Number> ? "a whole number" : "a number";
  throw InputError(option.name, "'" + text + "' is not " + kind + " above 0",
                   "Write digits with no unit.");
}

std::string chosen_value(const Option& option, const std::string& text) {
  if (option.choices.empty()) return text;
  if (has(option.choices, lowercase(text))) return lowercase(text);
  throw InputError(option.name, "'" + text + "' is not one of " + join(option.choices, ", "),
                   suggest(text, option.choices));
}

void store_value(const Option& option, const std::string& text) {
  std::visit(
      [&]<typename Target>(Target* target) {
        if constexpr (std::is_same_v<Target, std::optional<std::int64_t>>) {
          *target = positive_value(option, text, parse_integer(text));
        } else if constexpr (std::is_same_v<Target, std::optional<double>>) {
          *target = positive_value(option, text, parse_number(text));
        } else if constexpr (std::is_same_v<Target, std::vector<std::string>>) {
          target->push_back(chosen_value(option, text));
        } else if constexpr (!std::is_same_v<Target, bool>) {
          *target = chosen_value(option, text);
        }
      },
      option.target);
}

void add_option(CLI::App& app, const Option& option) {
  if (bool* const* flag = std::get_if<bool*>(&option.target)) {
    app.add_flag(option.name, **flag, option.help);
    return;
  }
  const std::string help =
      option.choices.empty() ? option.help : option.help + ": " + join(option.choices, ", ");
  CLI::Option* const added = app.add_option(
      option.name,
      [&option](const CLI::results_t& values) {
        for (const std::string& value : values) store_value(option, value);
        return true;
      },
      help);
  added->type_name(option.value)->required(option.required);
  if (std::holds_alternative<std::vector<std::string>*>(option.target)) {
    // A repeated option takes one value each time, so that it cannot swallow a submission.
    if (option.name.starts_with('-')) {
      added->take_all();
    } else {
      added->expected(1, -1)->allow_extra_args();
    }
  }
}

std::string examples_footer(const std::vector<std::string>& examples) {
  return examples.empty() ? "" : "Examples:\n  " + join(examples, "\n  ");
}

CLI::App& add_command(CLI::App& root, const CommandLine& command) {
  CLI::App* parent = &root;
  const std::vector<std::string> words = split(command.name, ' ');
  if (words.size() > 1) {
    const auto known =
        root.get_subcommands([&](const CLI::App* app) { return app->get_name() == words.front(); });
    parent = known.empty() ? root.add_subcommand(words.front())->require_subcommand(1) : known[0];
    const std::string so_far = parent->get_description();
    parent->description(so_far.empty() ? "Start a new " + words.back()
                                       : so_far + " or " + words.back());
    parent->footer("");
  }
  CLI::App& app = *parent->add_subcommand(words.back(), command.summary);
  app.footer(examples_footer(command.examples));
  for (const Option& option : command.options) add_option(app, option);
  return app;
}

// Outside the `namespaces` tier, programs can read our command line in /proc.
void blank_out_seed(std::span<char*> arguments) {
  bool is_value = false;
  for (char* const argument : arguments) {
    const std::string_view text = argument;
    const bool names_seed = text == "--seed";
    if (is_value || text.starts_with("--seed=")) std::memset(argument, 'x', text.size());
    is_value = names_seed;
  }
}

void end_at_cpu_limit(int /*signal*/) {
  constexpr std::string_view kMessage =
      "gauntlet: the hard limit on CPU time (ulimit -t) is used up. Raise it, and run again.\n";
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, kMessage.data(), kMessage.size());
  ::_exit(kJudgeFailed);
}

// A low limit can be the cause of almost any failure, such as a thread that does not start.
std::string with_low_limits(const std::string& error) {
  const std::string low = exec::describe_hard_limits({}, &exec::HardLimit::may_cause_crash);
  return low.empty() || contains(error, "ulimit") ? error : error + "\nA possible cause: " + low;
}

void prepare_process() {
  // A closed standard stream would give its number to the next file that is opened.
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
  }
  exec::raise_soft_limits();
  std::signal(SIGXCPU, end_at_cpu_limit);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  catch_interrupts();
}

int parse_and_run(std::span<char*> arguments) {
  const std::vector<CommandLine> commands = all_commands();
  CLI::App root("A batch judge for people who teach programming.", "gauntlet");
  root.set_version_flag("--version", "gauntlet " + version());
  root.require_subcommand(0, 1);
  std::vector<CLI::App*> apps;
  std::vector<std::string> names;
  std::vector<std::string> examples;
  for (const CommandLine& command : commands) {
    apps.push_back(&add_command(root, command));
    names.push_back(split(command.name, ' ').front());
    if (!command.examples.empty()) examples.push_back(command.examples.front());
  }
  root.footer(examples_footer(examples));

  if (arguments.size() > 1 && arguments[1][0] != '-' && !has(names, arguments[1])) {
    throw InputError("", std::string("there is no command '") + arguments[1] + "'",
                     suggest(arguments[1], names));
  }
  try {
    root.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return root.exit(error);
    throw InputError("", error.what(), "Add --help to see how the command is used.");
  }
  blank_out_seed(arguments);
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (!apps[i]->parsed()) continue;
    commands[i].check();
    return commands[i].run();
  }
  print(root.help());
  return kUnusableInput;
}

int run_gauntlet(std::span<char*> arguments) {
  prepare_process();
  try {
    const int exit_code = parse_and_run(arguments);
    check_interrupt();
    return exit_code;
  } catch (const InputError& error) {
    for (const Diagnostic& fault : error.diagnostics()) print_error(describe(fault));
    return kUnusableInput;
  } catch (const std::exception& error) {
    print_error(with_low_limits(error.what()));
    return kJudgeFailed;
  } catch (const Interrupted&) {
    // Ending with the signal itself tells a calling shell to stop too.
    print_error("interrupted");
    std::raise(interrupting_signal());
    return 128 + interrupting_signal();
  }
}

}  // namespace
}  // namespace gauntlet::cli

int main(int argc, char** argv) {
  return gauntlet::cli::run_gauntlet({argv, static_cast<std::size_t>(argc)});
}
