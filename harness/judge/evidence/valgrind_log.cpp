#include "judge/evidence/valgrind_log.hpp"

#include <utility>

#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

std::string without_entities(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "&lt;", "<"), "&gt;", ">"), "&amp;", "&");
}

// From "16 bytes in 1 blocks are …", or "48 (16 direct, 32 indirect) bytes in …".
std::int64_t direct_bytes_in(std::string_view text) {
  if (contains(text, " direct")) text.remove_prefix(text.find('(') + 1);
  return parse_integer(replace_all(text.substr(0, text.find(' ')), ",", "")).value_or(0);
}

// valgrind writes no attributes, so an element is a tag and the text up to the next one.
void take_element(std::string_view tag, std::string_view text, std::string& caption,
                  MemoryFault& fault) {
  if (tag == "kind") fault.kind = text;
  if (tag == "what" || tag == "auxwhat") caption = without_entities(text);
  if (tag == "text") fault.leaked_bytes = direct_bytes_in(text);
  if (tag == "stack") fault.stacks.push_back({.caption = std::exchange(caption, "")});
  if (fault.stacks.empty()) return;
  std::vector<StackFrame>& frames = fault.stacks.back().frames;
  if (tag == "frame") frames.emplace_back();
  if (frames.empty()) return;
  if (tag == "obj") frames.back().object = without_entities(text);
  if (tag == "fn") frames.back().function = without_entities(text);
  if (tag == "dir") frames.back().folder = without_entities(text);
  if (tag == "file") frames.back().file = without_entities(text);
  if (tag == "line") frames.back().line = static_cast<int>(parse_integer(text).value_or(0));
}

}  // namespace

ValgrindLog read_valgrind_log(std::string_view xml) {
  ValgrindLog log;
  MemoryFault fault;
  std::string caption;
  for (std::size_t open = xml.find('<'); open != std::string_view::npos;) {
    const std::size_t close = xml.find('>', open);
    if (close == std::string_view::npos) break;
    const std::string_view tag = xml.substr(open + 1, close - open - 1);
    open = xml.find('<', close);
    if (tag == "error") fault = {};
    take_element(tag, xml.substr(close + 1, open - close - 1), caption, fault);
    if (tag == "/error" && !fault.stacks.empty()) log.faults.push_back(std::exchange(fault, {}));
    if (tag == "/valgrindoutput") log.is_complete = true;
  }
  return log;
}

}  // namespace gauntlet::judge
