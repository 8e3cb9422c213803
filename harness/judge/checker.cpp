#include "judge/checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compile/assembly/assembly.hpp"
#include "compile/trusted_run.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kLongestCheckerMessage = 1000;
constexpr const char* kNoReason = "the checker rejected the output";
constexpr int kCheckerAccepts = 42;
constexpr int kCheckerRejects = 43;
constexpr int kTestlibPoints = 7;
constexpr const char* kCmsCreditFile = "credit";

Assessment accepted(double credit, std::string_view message) {
  return {.verdict = Verdict::AC, .credit = credit, .message = std::string(trim(message))};
}

Assessment rejected(std::string_view message) {
  message = trim(message);
  return {.verdict = Verdict::WA,
          .credit = 0,
          .message = message.empty() ? kNoReason : std::string(message)};
}

Assessment checker_fault(const std::string& what) {
  return {.verdict = Verdict::JE, .credit = 0, .message = "the checker " + what};
}

std::optional<double> fraction_in(std::string_view text, double whole = 1) {
  const auto part = parse_number(trim(text));
  return part && *part >= 0 && *part <= whole && whole > 0 ? std::optional(*part / whole)
                                                           : std::nullopt;
}

Assessment with_credit(double credit, std::string_view message) {
  return credit > 0 ? accepted(credit, message) : rejected(message);
}

// The credit in a line "points 0.5", or "partial 1/2" as the checkers of COCI write it.
std::optional<double> testlib_credit(std::string_view said, double out_of) {
  for (const std::string& line : split_lines(said)) {
    const std::vector<std::string> words = split_words(line);
    if (words.size() < 2) continue;
    if (words[0] == "points") return fraction_in(words[1], out_of > 0 ? out_of : 1);
    const std::vector<std::string> parts = split(words[1], '/');
    if (words[0] != "partial" || parts.size() != 2) continue;
    return fraction_in(parts[0], parse_number(parts[1]).value_or(0));
  }
  return std::nullopt;
}

// Python, Java and Node exit with 1 when they crash, which is also how some checkers reject.
bool shows_a_crash(const std::string& error_output) {
  const std::string lines = "\n" + error_output;
  return contains(lines, "\nTraceback (most recent call last):") ||
         contains(lines, "\nException in thread \"") || contains(lines, "\nNode.js v");
}

// Nothing where the checker did not keep to the convention.
std::optional<Assessment> testlib_assessment(const exec::RunFacts& facts, double out_of = 0) {
  if (facts.ending != exec::Ending::exited) return std::nullopt;
  const std::string message = excerpt(facts.error_output, kLongestCheckerMessage);
  // _pc(N) exits with N, which for a small N looks like another verdict.
  if (message.starts_with("partially correct")) {
    return checker_fault("used testlib's _pc, which is not supported; use quitp, from 0 to 1");
  }
  if (facts.code == 0) return accepted(1, "");
  // Wrong answer, wrong format, extra output, and output that ends early.
  if (facts.code == 1 || facts.code == 2 || facts.code == 4 || facts.code == 8) {
    return rejected(message);
  }
  const auto credit = testlib_credit(facts.error_output, out_of);
  if (facts.code != kTestlibPoints || !credit) return std::nullopt;
  return with_credit(*credit, message);
}

// A checker for CMS prints the credit, and gives its message on standard error.
std::optional<Assessment> cms_assessment(const exec::Run& run, const exec::RunFacts& facts) {
  const std::vector<std::string> printed =
      split_lines(run.read_file(kCmsCreditFile, kLongestCheckerMessage).value_or(""));
  const auto credit = fraction_in(printed.empty() ? "" : printed.front());
  if (!facts.exited_with(0) || !credit) return std::nullopt;
  const std::string message = split(facts.error_output, '\n').front();
  // These words ask CMS for its own message.
  const bool is_stock = message.starts_with("translate:") || *credit == 1;
  return with_credit(*credit, is_stock ? "" : excerpt(message, kLongestCheckerMessage));
}

// The N of `word(N)`, if a line of the message starts with that. It may follow testlib's verdict.
std::optional<std::int64_t> hydro_mark(std::string_view message, const std::string& word) {
  for (const std::string& line : split_lines(message)) {
    std::string_view rest = trim(line);
    for (const std::string_view verdict : {"ok ", "wrong answer ", "wrong output format "}) {
      if (rest.starts_with(verdict)) rest = trim(rest.substr(verdict.size()));
    }
    if (!rest.starts_with(word + "(")) continue;
    rest.remove_prefix(word.size() + 1);
    return parse_integer(rest.substr(0, rest.find(')')));
  }
  return std::nullopt;
}

// Hydro takes `score(N)` in a testlib message as a percentage, and so `points N` above 1.
std::optional<Assessment> hydro_assessment(const exec::RunFacts& facts) {
  std::optional<Assessment> usual = testlib_assessment(facts);
  const std::string message = excerpt(facts.error_output, kLongestCheckerMessage);
  const std::vector<std::string> words = split_words(message);
  std::optional<double> percent;
  if (!usual && facts.exited_with(kTestlibPoints) && words.size() > 1 && words[0] == "points") {
    percent = parse_number(words[1]);
  } else if (usual && usual->verdict != Verdict::JE) {
    if (hydro_mark(message, "status")) {
      return checker_fault("used Hydro's status(N), which is not supported; use quitf");
    }
    if (const auto score = hydro_mark(message, "score")) percent = static_cast<double>(*score);
  }
  if (!percent) return usual;
  if (*percent < 0 || *percent > 100) return checker_fault("gave marks that are not from 0 to 100");
  return with_credit(*percent / 100, message);
}

// A long message keeps both ends, because a checker that writes a log gives its reason last.
std::string as_message(std::string_view written) {
  std::string text(trim(written));
  constexpr std::size_t kEachEnd = kLongestCheckerMessage / 2;
  if (text.size() <= kLongestCheckerMessage) return text;
  return excerpt(text, kEachEnd) + "\n…" + text.substr(text.size() - kEachEnd);
}

std::string read_message(const exec::Run& run, const char* name) {
  return as_message(run.read_file(fs::path("feedback") / name, kMebibyte).value_or(""));
}

const char* score_file(bool is_multiplier) {
  return is_multiplier ? "score_multiplier.txt" : "score.txt";
}

// The credit for an output that the checker accepted, from the score files that it wrote.
Assessment icpc_credit(const std::optional<std::string>& score,
                       const std::optional<std::string>& multiplier, const CheckerScores& scores) {
  const bool strict = scores.mode == CheckerScores::Mode::strict;
  const bool unbounded = strict && std::isinf(scores.highest());
  if (score && multiplier) return checker_fault("wrote both score.txt and score_multiplier.txt");
  if (unbounded && !score) return checker_fault("wrote no score.txt for a case without a maximum");
  if (strict && scores.out_of == 0 && (score || multiplier)) {
    return checker_fault(fmt::format("wrote {} for a case that can only pass or fail",
                                     score_file(multiplier.has_value())));
  }
  if (multiplier) {
    const auto credit = fraction_in(*multiplier);
    return credit ? accepted(*credit, "")
                  : checker_fault("wrote a score_multiplier.txt that is not from 0 to 1");
  }
  if (scores.out_of == 0) return {};
  if (!score) {
    return accepted(scores.assumed.value_or(scores.out_of) / scores.out_of, "");
  }
  const double points = parse_number(trim(*score)).value_or(-1);
  // A share such as 100 / 3 cannot be written exactly.
  constexpr double kRounding = 1 + 1e-6;
  if (points < 0 || points > scores.highest() * kRounding) {
    return checker_fault(fmt::format("wrote '{}' in score.txt, which is not from 0 to {}",
                                     excerpt(trim(*score), 40), format_number(scores.highest())));
  }
  return accepted(std::min(points, scores.highest()) / scores.out_of, "");
}

std::vector<std::string> file_arguments(const Checker& checker) {
  if (checker.call) return *checker.call;
  switch (checker.convention) {
    case CheckerConvention::cms:
      if (checker.interactive) return {"/dev/fd/3", "/dev/fd/4"};
      [[fallthrough]];
    case CheckerConvention::hustoj:
      return {"input", "answer", "output"};
    case CheckerConvention::testlib:
    case CheckerConvention::hydro:
      return {"input", "output", "answer"};
    case CheckerConvention::qduoj:
      return {"input", "output"};
    case CheckerConvention::icpc:
      break;
  }
  return {"input", "answer", "feedback/"};
}

// A checker for HUSTOJ rejects with any exit code but 0. One for QDUOJ rejects only with 1.
std::optional<Assessment> exit_code_assessment(CheckerConvention convention,
                                               const exec::RunFacts& facts) {
  if (facts.exited_with(0)) return Assessment{};
  const bool rejects = convention == CheckerConvention::hustoj
                           ? facts.ending == exec::Ending::exited
                           : facts.exited_with(1);
  if (!rejects) return std::nullopt;
  return rejected(excerpt(facts.error_output, kLongestCheckerMessage));
}

// A submission must not be able to write the checker's verdict, or replace the case.
void add_submitted_files(const compile::Assembly& assembly, Files& files) {
  const std::vector<std::string> reserved = {"input", "answer", "output", "feedback"};
  for (const source::Sources* side : {&assembly.provided, &assembly.submitted}) {
    for (const auto& [name, bytes] : side->files) {
      if (!has(reserved, split(name, '/').front())) files.emplace(name, Content::of_text(bytes));
    }
  }
}

Assessment failure_of(const compile::Program& checker, const exec::Command& command,
                      const exec::RunFacts& facts) {
  return {.verdict = Verdict::JE,
          .credit = 0,
          .message = compile::program_failure("checker", checker, command, facts).what()};
}

exec::Command limited_command(const compile::Program& program, const Checker& checker,
                              const std::vector<std::string>& arguments) {
  exec::Command command = compile::trusted_command(program, arguments);
  command.limits.cpu_seconds = checker.seconds;
  command.limits.wall_seconds = 2 * checker.seconds;
  command.limits.memory_kib =
      std::max(command.limits.memory_kib, static_cast<std::int64_t>(checker.memory_mib * 1024));
  return command;
}

}  // namespace

exec::Command CheckerCall::command(const Content& input, const Content* output,
                                   const Files& feedback) const {
  std::vector<std::string> arguments = file_arguments(checker_);
  for (const auto* more : {&checker_.arguments, &test_.check.checker_arguments}) {
    arguments.insert(arguments.end(), more->begin(), more->end());
  }
  exec::Command command = limited_command(program_, checker_, arguments);
  command.files = feedback;
  command.files.insert({{"input", input}, {"answer", test_.want.output}, {"feedback/.keep", {}}});
  if (output != nullptr) {
    if (checker_.convention != CheckerConvention::icpc) command.files["output"] = *output;
    // QDUOJ's checkers may read the input from standard input.
    command.input = checker_.convention == CheckerConvention::icpc ? *output : Content{};
    if (checker_.convention == CheckerConvention::qduoj) command.input = input;
  }
  if (checker_.sees_submission && submission_ != nullptr && submission_->made_of) {
    add_submitted_files(*submission_->made_of, command.files);
  }
  if (checker_.convention == CheckerConvention::cms) {
    // Its manager has the pipes as files, and the input both as a stream and as input.txt.
    const char* const pipes = checker_.interactive ? "3<&0 4>&1 <input " : "";
    if (checker_.interactive) command.files["input.txt"] = input;
    compile::add_shell_line(command, fmt::format("exec {{program}} {}>{}", pipes, kCmsCreditFile));
  }
  return command;
}

std::optional<Assessment> CheckerCall::assess_testlib(const exec::Command& command,
                                                      const exec::Run& run,
                                                      const exec::RunFacts& facts) const {
  auto assessment = checker_.convention == CheckerConvention::hydro
                        ? hydro_assessment(facts)
                        : testlib_assessment(facts, test_.check.scores.out_of);
  if (!checker_.interactive || !assessment || assessment->verdict != Verdict::AC) return assessment;
  std::string written = run.read_file("output", compile::kRoomyScratchBytes).value_or("");
  if (context_.later_checker && facts.exited_with(0)) {
    return ask_later_checker(command.files.at("input"), std::move(written));
  }
  if (written.empty() || context_.later_checker) return assessment;
  return checker_fault(
      "wrote to its output file (testlib's tout), which nothing checks; name a checker of that "
      "file under 'then'");
}

Assessment CheckerCall::ask_later_checker(const Content& input, std::string written) const {
  const compile::Program& program = context_.later_checker.value();
  exec::Command command = limited_command(program, checker_, {"input", "output", "answer"});
  command.files = {{"input", input},
                   {"output", Content::of_text(std::move(written))},
                   {"answer", test_.want.output}};
  const exec::RunFacts facts = compile::capture(context_.executor, command).facts;
  const auto assessment = testlib_assessment(facts, test_.check.scores.out_of);
  return assessment && !shows_a_crash(facts.error_output) ? *assessment
                                                          : failure_of(program, command, facts);
}

Assessment CheckerCall::assess(const exec::Command& command, const exec::Run& run,
                               const exec::RunFacts& facts) const {
  compile::check_machine(facts);
  std::optional<Assessment> assessment;
  if (facts.exited_with(1) && shows_a_crash(facts.error_output)) {
    assessment = std::nullopt;
  } else if (checker_.is_testlib()) {
    assessment = assess_testlib(command, run, facts);
  } else if (checker_.convention == CheckerConvention::cms) {
    assessment = cms_assessment(run, facts);
  } else if (checker_.convention != CheckerConvention::icpc) {
    assessment = exit_code_assessment(checker_.convention, facts);
  } else if (facts.exited_with(kCheckerAccepts) || facts.exited_with(kCheckerRejects)) {
    assessment = assess_icpc(run, facts);
  }
  return assessment ? *assessment : failure_of(program_, command, facts);
}

Assessment CheckerCall::hear(const exec::Command& command, exec::Run& run) const {
  const std::string printed = as_message(read_all(run, kMebibyte));
  Assessment assessment = assess(command, run, run.finish());
  if (printed.empty() || (assessment.verdict == Verdict::AC && assessment.credit >= 1)) {
    return assessment;
  }
  if (assessment.verdict == Verdict::JE) {
    assessment.message += "\n  it printed: " + replace_all(printed, "\n", "\n    ");
  } else if (assessment.message.empty() || assessment.message == kNoReason) {
    assessment.message = printed;
  } else {
    assessment.judge_message += (assessment.judge_message.empty() ? "" : "\n") + printed;
  }
  return assessment;
}

Assessment CheckerCall::assess_icpc(const exec::Run& run, const exec::RunFacts& facts) const {
  const auto score = run.read_file("feedback/score.txt", kLongestCheckerMessage);
  const auto multiplier = run.read_file("feedback/score_multiplier.txt", kLongestCheckerMessage);
  using enum CheckerScores::Mode;
  const CheckerScores& scores = test_.check.scores;
  const bool accepts = facts.exited_with(kCheckerAccepts);
  const bool says_zero = scores.out_of == 0 && score && parse_number(trim(*score)) == 0.0;
  if (!accepts && scores.mode == strict && (multiplier || (score && !says_zero))) {
    return checker_fault(
        fmt::format("wrote {} for an output that it rejected", score_file(multiplier.has_value())));
  }
  if (score && scores.mode == refused) {
    return checker_fault(
        "wrote score.txt, which counts only in an ICPC package or with 'checker_scores'; "
        "write score_multiplier.txt, from 0 to 1");
  }
  if (score && accepts && scores.mode == undeclared) {
    return checker_fault(
        "wrote score.txt, but the package lacks 'type: scoring' or, in the legacy version, "
        "'validation: custom score'");
  }
  if (run.read_file("feedback/nextpass.in", 0)) {
    if (checker_.passes == 1) {
      return checker_fault("wrote nextpass.in, but the problem is not multi-pass");
    }
    return accepts ? Assessment{}
                   : checker_fault("rejected the output, yet asked for another pass");
  }
  // A case that is out of 0, such as a package's sample, has no score whatever the checker writes.
  const bool unscored = scores.mode == lenient && scores.out_of == 0;
  Assessment assessment;
  if (!accepts) {
    assessment = rejected("");
  } else if (!unscored) {
    assessment = icpc_credit(score, multiplier, scores);
  }
  if (assessment.verdict == Verdict::JE) return assessment;

  std::string message = read_message(run, "teammessage.txt");
  (message.empty() ? message : assessment.judge_message) = read_message(run, "judgemessage.txt");
  if (message.empty()) message = excerpt(trim(facts.error_output), kLongestCheckerMessage);
  if (!message.empty()) assessment.message = std::move(message);
  return assessment;
}

}  // namespace gauntlet::judge
