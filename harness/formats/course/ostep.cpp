// OSTEP's numbered tests. Gauntlet builds the program, and the commands get it as {program}.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "formats/course/commands.hpp"
#include "formats/format.hpp"
#include "formats/plain/file_kinds.hpp"
#include "formats/reading.hpp"
#include "source/file_kinds.hpp"
#include "support/patterns/pattern.hpp"

namespace gauntlet::formats {
namespace {

constexpr std::size_t kLargestOstepScript = kMebibyte;

// The number that a file's name starts with, as in 7a.in. Empty for a file that all tests share.
std::string number_of_file(const fs::path& file) {
  return file.native().substr(0, file.native().find_first_not_of("0123456789"));
}

bool describes_a_test(const fs::path& file) {
  return file.stem() == number_of_file(file) &&
         is_one_of(file.extension().native(), ".run .out .err .rc .desc .pre .post .other");
}

class OstepReader {
 public:
  explicit OstepReader(const Location& at)
      : tests_(at.settings.parent_path()),
        problem_(problem_in(tests_, tests_)),
        files_(own_files_below(tests_)) {}

  Problem read() && {
    if (is_there(tests_ / "pre")) {
      throw unsupported(tests_ / "pre", "OSTEP's set-up script for all tests");
    }
    std::size_t count = 0;
    while (is_there(file_of(count + 1, "run"))) ++count;
    name_program(count);
    for (const fs::path& file : files_) {
      if (is_spare_code(file)) spare_code_.insert(file);
    }
    // The tester has no limits of its own.
    problem_.defaults.limits = {.time_seconds = 10, .memory_mib = 1024, .processes = 64};
    problem_.defaults.check.comparison.mode = CompareMode::exact;
    // No command is known for other inputs than these.
    problem_.defaults.want.errors.emplace();
    Group group{.name = "all", .points = 100, .scoring = Scoring::sum, .reveal = Reveal::cases};
    Diagnostics faults;
    for (std::size_t number = 1; number <= count; ++number) {
      faults.attempt([&] { group.cases.push_back(read_test(number)); });
    }
    faults.throw_if_any();
    warn_of_later_tests(count);
    problem_.groups.push_back(std::move(group));
    return std::move(problem_);
  }

 private:
  fs::path file_of(std::size_t number, const char* ending) const {
    return tests_ / fmt::format("{}.{}", number, ending);
  }

  // The tester joins the words of a file into one line. Empty if there is no such file.
  std::string line_of(std::size_t number, const char* ending) const {
    if (!is_there(file_of(number, ending))) return "";
    std::string text = read_settings_text(file_of(number, ending), kLargestOstepScript);
    std::ranges::replace_if(text, is_space, ' ');
    std::vector<std::string> words = split(text, ' ');
    std::erase(words, "");
    return join(words, " ");
  }

  // The program is the ./NAME that the most commands call.
  void name_program(std::size_t count) {
    std::map<std::string, int> calls;
    for (std::size_t number = 1; number <= count; ++number) {
      const std::string line = " " + line_of(number, "run");
      const auto call = find_pattern(R"([ ;|&(]\./[\w.-]+($|[ ;|&<>)]))", line, false);
      if (call) ++calls[std::string(find_pattern(R"([\w.-]+)", call->substr(3), false).value())];
    }
    if (calls.empty()) throw unsupported(file_of(1, "run"), "OSTEP's tests that call no ./PROGRAM");
    const std::string name =
        std::ranges::max_element(calls, {}, [](const auto& one) { return one.second; })->first;
    problem_.name = problem_.title = problem_.program_name = problem_.defaults.run.name =
        UniqueNames().make(name);
  }

  std::string with_program(const std::string& line) const {
    const std::string call = "./" + problem_.program_name;
    std::string rest = " " + line + " ";
    for (const char before : std::string_view(" ;|&(")) {
      for (const char after : std::string_view(" ;|&<>)")) {
        rest =
            replace_all(rest, before + call + after, fmt::format("{}{{program}}{}", before, after));
      }
    }
    return std::string(trim(rest));
  }

  Content answer_of(std::size_t number, const char* ending) const {
    if (is_there(file_of(number, ending))) return Content::of_file(file_of(number, ending));
    throw InputError(file_of(number, "run"), fmt::format("is a test without {}.{}", number, ending),
                     "Add that file. It may be empty, unless it is the exit code.");
  }

  // A source that no other file mentions may be a solution.
  bool is_spare_code(const fs::path& file) const {
    return number_of_file(file).empty() && kinds_.of(tests_ / file) == FileKind::source &&
           std::ranges::none_of(files_, [&](const fs::path& other) {
             const FileKind kind = kinds_.of(tests_ / other);
             const bool is_code = kind == FileKind::source || kind == FileKind::script ||
                                  source::is_makefile(other.filename().native()) ||
                                  is_one_of(other.extension().native(), ".run .pre .post .in");
             return other != file && is_code &&
                    find_pattern(literal_pattern(file.stem()) + R"(|tests/\S*\*|\*)" +
                                     literal_pattern(file.extension()),
                                 read_file_start(tests_ / other, kLargestOstepScript), false);
           });
  }

  // A program gets no answer, unless its command names that file.
  void add_files(std::size_t number, Case& test) const {
    const std::string& line = test.run.shell_line;
    for (const fs::path& file : files_) {
      const std::string path = "tests/" + file.native();
      const std::string owner = number_of_file(file);
      const bool is_its_own =
          owner.empty() || parse_integer(owner) == number || contains(line, "*");
      if (contains(line, path) ||
          (is_its_own && !describes_a_test(file) && !spare_code_.contains(file))) {
        test.run.files[path] = Content::of_file(tests_ / file);
      }
    }
    test.run.files["tests-out/.keep"] = {};
  }

  // A set-up line may write the answers, so that they are this machine's own messages.
  static void compare_in_sandbox(std::size_t number, const char* ending, const char* stream,
                                 std::string& line) {
    line = fmt::format(
        "{1}=$(cksum <tests/{0}.{1}); ( {3} ) {2}>tests-out/{0}.{1}; code=$?; "
        "[ \"$(cksum <tests-out/{0}.{1})\" = \"${1}\" ] || echo 'not as in tests/{0}.{1}' >&{2}; "
        "exit $code",
        number, ending, stream, line);
  }

  Case read_test(std::size_t number) const {
    Case test = case_like(problem_.defaults, std::to_string(number), {}, answer_of(number, "out"));
    test.origin.lacks_input = true;
    test.hint = line_of(number, "desc");
    // Some tools leave empty files out of a copy.
    const std::string errors =
        is_there(file_of(number, "err")) ? answer_of(number, "err").read() : "";
    if (errors.size() > kLongestErrorText) {
      throw unsupported(file_of(number, "err"), "more than 32 KiB of standard error");
    }
    test.want.errors = TextRule{.equals = errors};
    answer_of(number, "rc");
    const std::int64_t code = parse_integer(line_of(number, "rc")).value_or(-1);
    if (code < 0 || code > 255) {
      throw InputError(file_of(number, "rc"), "is not an exit code",
                       "Write a number from 0 to 255.");
    }
    test.want.exit.code = static_cast<int>(code);
    if (is_there(file_of(number, "other"))) {
      test.want.writes[fmt::format("tests-out/{}.other", number)] = answer_of(number, "other");
    }

    std::string& line = test.run.shell_line = with_program(line_of(number, "run"));
    if (!contains(line, "{program}")) {
      throw unsupported(file_of(number, "run"),
                        "a test that does not call ./" + problem_.program_name);
    }
    const std::string before = with_program(line_of(number, "pre"));
    const std::string after = with_program(line_of(number, "post"));
    const auto is_rewritten = [&](const char* ending) {
      return find_pattern(fmt::format(R"(> ?tests/{}\.{}\b)", number, ending), before, false)
          .has_value();
    };
    if (is_rewritten("out")) {
      compare_in_sandbox(number, "out", "1", line);
      test.want.output = {};
    }
    if (is_rewritten("err")) {
      compare_in_sandbox(number, "err", "2", line);
      test.want.errors = TextRule{.equals = ""};
    }
    if (!after.empty()) {
      line = fmt::format("( {} ); code=$?; ( {} ) &>/dev/null; exit $code", line, after);
    }
    if (!before.empty()) line = fmt::format("{{ {}\n}} &>/dev/null; {}", before, line);
    add_files(number, test);
    return test;
  }

  void warn_of_later_tests(std::size_t count) {
    for (const fs::path& file : files_) {
      if (file.extension() != ".run" ||
          std::cmp_less_equal(parse_integer(file.stem().native()).value_or(0), count)) {
        continue;
      }
      problem_.warnings.push_back(
          {.file = tests_ / file,
           .cause =
               fmt::format("is left out, since the tester stops at the missing {}.run", count + 1),
           .remedy = "Number the tests without a gap."});
      return;
    }
  }

  fs::path tests_;
  Problem problem_;
  std::vector<fs::path> files_;
  std::set<fs::path> spare_code_;
  FileKinds kinds_{""};
};

Problem load_ostep(const Location& at) { return OstepReader(at).read(); }

}  // namespace

Format ostep_format() {
  return {
      .name = "ostep", .read = load_ostep, .known_by = {"tests/1.run", "1.run"}, .tool = "OSTEP"};
}

}  // namespace gauntlet::formats
