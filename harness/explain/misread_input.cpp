#include "explain/misread_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "explain/deadline.hpp"
#include "explain/symptoms.hpp"
#include "source/code.hpp"

namespace gauntlet::explain {
namespace {

constexpr const char* kLeftLineEnd =
    "it gets the newline or the space that an earlier read has left, and takes that for data. Skip "
    "it first";
constexpr const char* kStrayFormatText =
    "the format holds text that the input does not have, so the reading stops there";
constexpr const char* kUnconvertedText =
    "what `input()` gives stays a text until `int()` converts it";

// The first token of `a.b.c`, whose last token is at `index`.
std::size_t start_of_chain(const source::Code& code, std::size_t index) {
  while (code[index - 1].text == "." || code[index - 1].text == "::") index -= 2;
  return index;
}

// The format with a space before each conversion that does not skip white space by itself.
std::string skipping_space(std::string_view format) {
  std::string text;
  for (std::size_t at = 0; at < format.size(); ++at) {
    const std::size_t kind = format.find_first_not_of("0123456789", at + 1);
    const bool keeps_space = format[at] == '%' && kind != std::string_view::npos &&
                             (format[kind] == 'c' || format[kind] == '[');
    if (keeps_space && !text.ends_with(' ')) text += ' ';
    text += format[at];
  }
  return text;
}

// The format with nothing but its conversions, or as it is if it has no other text.
std::string without_stray_text(std::string_view format) {
  if (contains(format, "[")) return std::string(format);
  std::string text;
  bool has_stray = false;
  for (std::size_t at = 1; at + 1 < format.size(); ++at) {
    if (format[at] == '%') {
      const std::size_t end = format.find_first_not_of("0123456789*lhLz.", at + 1);
      text.append(" ").append(format.substr(at, end - at + 1));
      at = std::min(end, format.size());
    } else if (format[at] == '\\') {
      ++at;
    } else {
      has_stray |= format[at] != ' ';
    }
  }
  return has_stray ? '"' + text + '"' : std::string(format);
}

// Lists the edits of one file.
class ReadingEditList {
 public:
  ReadingEditList(const std::string& text, source::Family family)
      : text_(text), family_(family), code_(text, source::syntax_of(family)) {}

  std::vector<ReadingEdit> all() {
    if (family_ == source::Family::python) add_conversions();
    // Only a read of a single value leaves a line end behind.
    const bool reads_values = code_.has({"scanf"}) || code_.has({"cin", ">>"}) ||
                              contains(text_, ".nextInt") || contains(text_, ".nextLong") ||
                              contains(text_, ".nextDouble") || contains(text_, ".next(");
    for (std::size_t i = 0; reads_values && i < code_.size(); ++i) {
      if (code_[i + 1].text != "(") continue;
      if (source::is_c_or_cpp(family_)) add_c_read(i);
      if (family_ == source::Family::java && code_.reads(i - 1, {".", "nextLine"}) &&
          !is_thrown_away(start_of_chain(code_, i))) {
        add(i, i, R"(skip("\\s*").nextLine)", kLeftLineEnd);
      }
    }
    return std::move(edits_);
  }

 private:
  bool is_thrown_away(std::size_t call) const { return code_.is_any(call - 1, {";", "{", "}"}); }

  std::string text_between(std::size_t first, std::size_t last) const {
    return text_.substr(code_[first].offset, code_[last].end() - code_[first].offset);
  }

  void add(std::size_t first, std::size_t last, const std::string& text, const char* mistake) {
    if (last >= code_.size() || first > last || text == text_between(first, last)) return;
    source::Code edited = code_;
    edited.replace(first, last, text);
    edits_.push_back({edited.edited(), static_cast<std::size_t>(code_[first].line), mistake});
  }

  void add_c_read(std::size_t i) {
    const std::size_t first = start_of_chain(code_, i);
    const std::size_t last = code_.closing(i + 1);
    if (last >= code_.size() || first > i) return;
    const std::string_view format = code_[i + 2].text;
    if (code_[i].text == "scanf" && format.size() > 1 && format.starts_with('"')) {
      add(i + 2, i + 2, skipping_space(format), kLeftLineEnd);
      add(i + 2, i + 2, without_stray_text(format), kStrayFormatText);
    } else if (code_.is_any(i, {"fgets", "gets"}) ||
               (code_[i].text == "getchar" && !is_thrown_away(first))) {
      add(first, last, "(scanf(\" \"), " + text_between(first, last) + ")", kLeftLineEnd);
    } else if (code_.is_any(i, {"getline", "get"}) && contains(text_between(first, last), "cin")) {
      add(first, last, "(std::cin >> std::ws, " + text_between(first, last) + ")", kLeftLineEnd);
    }
  }

  // Converts all that is assigned straight from input(), and then each such value alone.
  void add_conversions() {
    source::Code all = code_;
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (!code_.reads(i - 1, {"=", "input", "(", ")"})) continue;
      const bool is_split = code_.reads(i + 3, {".", "split", "(", ")"});
      const std::size_t last = is_split ? i + 6 : i + 2;
      if (code_[last + 1].line == code_[last].line) continue;
      const char* const converted = is_split ? "list(map(int, input().split()))" : "int(input())";
      add(i, last, converted, kUnconvertedText);
      all.replace(i, last, converted);
    }
    if (edits_.size() < 2) return;
    edits_.insert(edits_.begin() + 1, {all.edited(), edits_.front().line, kUnconvertedText});
  }

  const std::string& text_;
  source::Family family_;
  source::Code code_;
  std::vector<ReadingEdit> edits_;
};

using Lines = std::vector<std::string>;

bool starts_with_lines(const Lines& whole, const Lines& start) {
  return !start.empty() && start.size() <= whole.size() &&
         std::equal(start.begin(), start.end(), whole.begin());
}

std::string text_from(const Lines& lines, std::size_t first) {
  return join({lines.begin() + static_cast<std::ptrdiff_t>(first), lines.end()}, "\n") + "\n";
}

// Whether the first line is one number, and at least that many values follow it.
bool starts_with_count(const Lines& input) {
  const auto count = input.size() < 2 ? std::nullopt : parse_integer(trim(input.front()));
  return count && *count > 0 &&
         *count <= static_cast<std::int64_t>(split_words(text_from(input, 1)).size());
}

// Runs a program on changed inputs.
class InputExperiments {
 public:
  InputExperiments(Trials& trials, const compile::Program& program)
      : trials_(trials), program_(program) {}

  bool takes_count_for_data(std::span<const Trial> failures) {
    std::set<Lines> answers;
    for (const Trial& failure : failures) {
      const Lines input = split_lines(failure.input);
      if (!starts_with_count(input)) return false;
      const Lines printed = printed_on(failure, text_from(input, 1));
      if (!starts_with_lines(normal_lines(failure.expected), printed) ||
          printed == normal_lines(failure.actual)) {
        return false;
      }
      answers.insert(printed);
    }
    return answers.size() > 1;
  }

  // Every output is the start of its answer. And where the first data set is cut off the input, the
  // program answers the second, and again not the third.
  bool answers_only_first_set(std::span<const Trial> failures) {
    const auto stops_early = [](const Trial& failure) {
      return starts_with_lines(normal_lines(failure.expected), normal_lines(failure.actual));
    };
    return std::ranges::all_of(failures, stops_early) &&
           std::ranges::any_of(failures, [&](const Trial& one) { return answers_second_set(one); });
  }

 private:
  Lines printed_on(const Trial& like, const std::string& input) {
    if (deadline_.passed()) return {};
    const auto run = run_unjudged(trials_, program_, like, input);
    return run ? normal_lines(run->output) : Lines{};
  }

  bool answers_second_set(const Trial& failure) {
    constexpr std::size_t kMostLinesOfSet = 12;
    const Lines input = split_lines(failure.input);
    const Lines first = normal_lines(failure.actual);
    Lines rest = normal_lines(failure.expected);
    rest.erase(rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(first.size()));
    if (rest.size() < 2 || starts_with_lines(rest, first)) return false;
    for (std::size_t cut = 1; cut < std::min(input.size(), kMostLinesOfSet); ++cut) {
      Lines inputs = {text_from(input, cut)};
      if (cut > 1 && starts_with_count(input)) inputs.push_back(input[0] + "\n" + inputs[0]);
      for (const std::string& shorter : inputs) {
        const Lines printed = printed_on(failure, shorter);
        if (printed.size() < rest.size() && starts_with_lines(rest, printed)) return true;
      }
    }
    return false;
  }

  Trials& trials_;
  const compile::Program& program_;
  Deadline deadline_{1};
};

}  // namespace

std::vector<ReadingEdit> reading_edits(const std::string& text, source::Family family) {
  return ReadingEditList(text, family).all();
}

std::string find_misreading_line(Trials& trials, const Suspect& suspect,
                                 std::span<const Trial> failures) {
  const Deadline deadline(0.5);
  for (const auto& [file, text] : suspect.sources.files) {
    const source::Language* const language =
        source::language_of_file(trials.resources().builder.toolchains().languages(), file);
    if (language == nullptr) continue;
    for (const ReadingEdit& edit : reading_edits(text, family_of(trials, suspect))) {
      if (deadline.passed()) return "";
      source::Sources edited = suspect.sources;
      edited.files[file] = edit.text;
      std::optional<compile::Program> program = build_like(trials, suspect, edited).program;
      if (!program) continue;
      program->time_share = 0.25;
      const auto passes = [&](const Trial& one) { return !trials.rerun(*program, one).failed(); };
      if (!std::ranges::all_of(failures, passes)) continue;
      return fmt::format("The input is misread at {}: {}.",
                         describe_line(suspect.sources, file, edit.line), edit.mistake);
    }
  }
  return "";
}

std::string find_misread_structure(Trials& trials, const Suspect& suspect,
                                   std::span<const Trial> failures) {
  InputExperiments experiments(trials, suspect.program);
  if (experiments.answers_only_first_set(failures)) {
    return "Only the first data set of the input is answered. Go on with the others.";
  }
  if (experiments.takes_count_for_data(failures)) {
    return "The input is misread: the number in the first line says how much data follows, but "
           "the program takes it for the data.";
  }
  return "";
}

}  // namespace gauntlet::explain
