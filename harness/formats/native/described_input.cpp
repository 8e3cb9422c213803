#include "formats/native/described_input.hpp"

#include <fmt/core.h>

namespace gauntlet::formats {
namespace {

constexpr const char* kBarRemedy = "Write 'input: |', and indent its lines under that.";

// Throws the true cause if `error` lies in a description that does not start with '|'. YAML joins
// the lines of such a one, or reads them as keys.
void blame_missing_bar(const fs::path& file, const InputError& error) {
  constexpr std::string_view kKey = "input:";
  const int faulty_line = error.diagnostics().front().line;
  if (faulty_line == 0 || !fs::is_regular_file(file)) return;
  int number = 0;
  int key_line = 0;
  for (const std::string& line : split_lines(read_file(file))) {
    if (++number > faulty_line) break;
    const std::string_view code = trim(std::string_view(line).substr(0, line.find('#')));
    if (code.empty() || is_space(line.front())) continue;
    const std::string_view value = code.starts_with(kKey) ? trim(code.substr(kKey.size())) : code;
    key_line = code.starts_with(kKey) && (value.empty() || value.starts_with('>')) ? number : 0;
  }
  if (key_line == 0) return;
  throw InputError(Diagnostic{.file = file,
                              .line = key_line,
                              .cause = "without '|', YAML does not keep the lines of a description",
                              .remedy = kBarRemedy});
}

}  // namespace

Setting parse_settings(std::string_view text, const fs::path& file) {
  try {
    return Setting::parse(text, file);
  } catch (const InputError& error) {
    blame_missing_bar(file, error);
    throw;
  }
}

void DescribedInput::read(const Setting& text, Problem& problem) {
  if (!text.is_scalar()) {
    text.fail("a description is one text", kBarRemedy);
  }
  // A block of lines ends with a newline, and starts on the line after its key.
  problem.input_line = text.line() + (contains(text.text(), "\n") ? 1 : 0);
  try {
    description_ = description::description_of(problem);
  } catch (const InputError& error) {
    blame_missing_bar(problem.file, error);
    throw;
  }
}

void DescribedInput::check_bounds(const Group& group) {
  try {
    if (description_) description_->check_bounds(group.bounds);
  } catch (const InputError& error) {
    description_.reset();
    Diagnostic fault = error.diagnostics().front();
    fault.cause = fmt::format("in group '{}', {}", group.name, fault.cause);
    throw InputError(fault);
  }
}

void DescribedInput::check_call(const Setting& place, const GeneratorCall& call,
                                const Bounds& bounds) const {
  try {
    if (description_) description_->check_call(call.arguments, bounds);
  } catch (const InputError& error) {
    const Diagnostic& fault = error.diagnostics().front();
    if (fault.line > 0) throw;
    place.fail(fault.cause, fault.remedy);
  }
}

}  // namespace gauntlet::formats
