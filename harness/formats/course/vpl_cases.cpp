#include "formats/course/vpl_cases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "formats/plain/file_kinds.hpp"
#include "formats/reading.hpp"
#include "support/printable.hpp"

namespace gauntlet::formats {
namespace {

// Only these end an input or an output that has no end mark. An input is not ended by another.
constexpr std::string_view kVplEndingTags = "case output gradereduction";
constexpr std::string_view kVplOtherTags =
    "failmessage programtorun programarguments expectedexitcode variation inputend outputend";

// The letters before the first '=', so "Case 2 =" is "case". Nothing if the line has no '='.
std::optional<std::string> vpl_tag_of(std::string_view line) {
  if (!contains(line, "=")) return std::nullopt;
  std::string tag = lowercase(line.substr(0, line.find('=')));
  std::erase_if(tag, [](char c) { return c < 'a' || c > 'z'; });
  return tag;
}

class VplParser {
 public:
  VplParser(const std::string& file, std::vector<Diagnostic>& warnings)
      : file_(file), warnings_(warnings) {}

  std::vector<VplCase> parse(std::string_view text) && {
    const std::string plain = replace_all(text, "\r", contains(text, "\n") ? "" : "\n");
    for (const std::string& line : split_lines(plain)) {
      ++line_;
      if (open_ != Open::nothing && continues_value(line)) continue;
      if (const auto tag = vpl_tag_of(line)) read_statement(*tag, line.substr(line.find('=') + 1));
    }
    if (is_in_case_) cases_.push_back(std::move(case_));
    faults_.throw_if_any();
    return std::move(cases_);
  }

 private:
  enum class Open : std::uint8_t { nothing, input, output };

  Diagnostic here(std::string cause, std::string remedy) const {
    return {file_, line_, 0, std::move(cause), std::move(remedy)};
  }

  const std::string& end_mark() const { return open_ == Open::input ? input_end_ : output_end_; }

  // Adds a line to the open value. An end mark closes the value, and leaves it no line end.
  void add_to_value(const std::string& line) {
    std::string& value = open_ == Open::input ? case_.input : case_.outputs.back();
    const std::size_t end = end_mark().empty() ? std::string::npos : line.find(end_mark());
    value += line.substr(0, end) + (end == std::string::npos ? "\n" : "");
    if (end != std::string::npos) open_ = Open::nothing;
  }

  bool continues_value(const std::string& line) {
    const std::string tag = end_mark().empty() ? vpl_tag_of(line).value_or("") : "";
    if (is_one_of(tag, kVplEndingTags) || (tag == "input" && open_ == Open::output)) {
      open_ = Open::nothing;
      return false;
    }
    if (is_one_of(tag, kVplOtherTags)) {
      const char* const value = open_ == Open::input ? "input" : "output";
      warnings_.push_back(
          here(fmt::format("as in VPL, this line is a part of the {} above it", value),
               "If it is a statement, move it before the case's input and output."));
    }
    add_to_value(line);
    return true;
  }

  void read_reduction(std::string_view value) {
    case_.reduces_percent = value.ends_with('%');
    if (case_.reduces_percent) value.remove_suffix(1);
    case_.reduction = parse_number(trim(value));
    if (case_.reduction && *case_.reduction >= 0 && *case_.reduction <= kMostPoints) return;
    faults_.add(here("this is not a grade reduction", "Write a number such as 2.5, or 25%."));
  }

  void read_exit_code(std::string_view value) {
    const std::int64_t code = parse_integer(value).value_or(-1);
    if (code < 0 || code > 255) {
      return faults_.add(here("this is not an exit code", "Write a number from 0 to 255."));
    }
    case_.exit_code = static_cast<int>(code);
  }

  void read_statement(const std::string& tag, const std::string& value) {
    const std::string trimmed(trim(value));
    if (tag == "case" && is_in_case_) cases_.push_back(std::exchange(case_, {}));
    is_in_case_ |= tag == "input" || is_one_of(tag, kVplEndingTags);
    if (case_.line == 0) case_.line = line_;
    const std::map<std::string, std::string*> texts = {{"case", &case_.name},
                                                       {"failmessage", &case_.message},
                                                       {"programtorun", &case_.program},
                                                       {"variation", &case_.variation},
                                                       {"inputend", &input_end_},
                                                       {"outputend", &output_end_}};
    if (texts.contains(tag)) {
      *texts.at(tag) = trimmed;
    } else if (tag == "input" || tag == "output") {
      open_ = tag == "input" ? Open::input : Open::output;
      if (open_ == Open::output) case_.outputs.emplace_back();
      add_to_value(value);
    } else if (tag == "gradereduction") {
      read_reduction(trimmed);
    } else if (tag == "expectedexitcode") {
      read_exit_code(trimmed);
    } else if (tag == "programarguments") {
      case_.arguments = split_words(trimmed);
    } else {
      faults_.add(here(fmt::format("not supported: the statement '{}'", excerpt(tag, 60)),
                       "Check its spelling, or remove it. A line with '=' must be a statement."));
    }
  }

  const std::string& file_;
  std::vector<Diagnostic>& warnings_;
  Diagnostics faults_;
  int line_ = 0;
  Open open_ = Open::nothing;
  std::string input_end_;
  std::string output_end_;
  bool is_in_case_ = false;
  VplCase case_;
  std::vector<VplCase> cases_;
};

}  // namespace

std::vector<VplCase> parse_vpl_cases(std::string_view text, const std::string& file,
                                     std::vector<Diagnostic>& warnings) {
  return VplParser(file, warnings).parse(text);
}

}  // namespace gauntlet::formats
