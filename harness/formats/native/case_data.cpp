#include "formats/native/case_data.hpp"

#include <fmt/core.h>

namespace gauntlet::formats {
namespace {

// The text of a rule that asks for nothing else.
std::optional<std::string> whole_answer_in(const std::optional<TextRule>& rule) {
  return rule && *rule == TextRule{.equals = rule->equals} ? rule->equals : std::nullopt;
}

void refuse_changing_input(const Setting& map, const Setting& answer) {
  const Setting* const fixed = map.find("fixed");
  const bool is_fixed = fixed != nullptr && fixed->flag() && map.find("count") == nullptr;
  if (map.find("generate") == nullptr || is_fixed) return;
  answer.fail("one answer cannot fit an input that changes with the seed",
              "Let the reference write it, or add 'fixed: true' and remove any 'count'.");
}

}  // namespace

Content read_case_file(const Setting& file, const KeyReader& keys, const char* inline_key) {
  Content data;
  try {
    keys.read(file, data);
  } catch (const InputError& error) {
    Diagnostic fault = error.diagnostics().front();
    const bool looks_like_path = file.is_scalar() && fs::path(file.text()).has_extension();
    if (!looks_like_path) {
      fault.remedy += fmt::format(" For the data itself, write '{}'.", inline_key);
    }
    throw InputError(fault);
  }
  return data;
}

void read_expected(const Setting& map, const KeyReader& keys, bool has_reference, Case& test) {
  Expected& want = test.want;
  const Setting* const expect = map.find("expect");
  if (const Setting* const answer = map.find("answer")) {
    if (expect != nullptr) {
      expect->fail("'expect' has no effect here, since the case has an 'answer'", "Keep one.");
    }
    want.output_rule.reset();
    want.output = read_case_file(*answer, keys, "expect");
    refuse_changing_input(map, *answer);
  } else if (const auto text = whole_answer_in(want.output_rule)) {
    want.output_rule.reset();
    want.output = Content::of_text(*text);
    if (expect != nullptr && !text->empty()) refuse_changing_input(map, *expect);
  } else if (test.check.drives_submission()) {
    // A reference cannot run without a checker that drives it, so that answer stays empty. But
    // an interactor that a checker follows writes one.
    if (want.output_rule) map.fail("the checker judges this case's output", "Remove 'expect'.");
    test.origin.needs_answer = has_reference && !test.check.checker.value().then.empty();
  } else if (!want.output_rule) {
    const bool asks_more = want.errors || !want.writes.empty() || !want.exit.allows(0);
    test.origin.needs_answer = has_reference || !asks_more;
    if (!test.origin.needs_answer) want.output_rule.emplace();
  }
  for (const auto& [name, content] : want.writes) {
    if (content == from_reference()) test.origin.needs_writes.push_back(name);
  }
  for (const std::string& name : test.origin.needs_writes) want.writes.erase(name);
}

}  // namespace gauntlet::formats
