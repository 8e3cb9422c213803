#include "formats/native/described_input.hpp"

#include <fmt/core.h>

namespace gauntlet::formats {

void DescribedInput::read(const Setting& text, Problem& problem) {
  if (!text.is_scalar()) {
    text.fail("a description is one text", "Write 'input: |', and indent its lines under that.");
  }
  // A block of lines ends with a newline, and starts on the line after its key.
  problem.input_line = text.line() + (contains(text.text(), "\n") ? 1 : 0);
  description_ = description::description_of(problem);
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
