#include "repair/schema.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "embedded/edit_switch.h.hpp"
#include "source/code.hpp"
#include "source/edits/edit_list.hpp"
#include "source/edits/operands.hpp"
#include "support/text.hpp"

namespace gauntlet::repair {
namespace {

using source::Statement;

// TryEdits.java explains the places in `state`.
constexpr const char* kJavaSwitch = R"(
final class GauntletSwitch {
  static final long[] state = (long[]) System.getProperties().get("gauntlet.state");
  static boolean step() {
    if (++state[3] > state[1]) throw new ThreadDeath();
    return false;
  }
  static boolean at(int line, int first, int last) {
    state[4 + line % 4096] = 1;
    return step() || (first <= state[0] && state[0] <= last);
  }
  static boolean is(int edit) { return state[0] == edit; }
  static void exit(int code) {
    state[2] = code == 0 ? 0 : 1;
    throw new ThreadDeath();
  }
}
)";

// Lets each loop count its rounds, also in the copies.
std::string with_counted_loops(const std::string& text, source::Family family) {
  const bool is_java = family == source::Family::java;
  const std::string step = is_java ? "GauntletSwitch.step()" : "gauntlet_step()";
  const std::string counter =
      fmt::format(" if ({}) {}; else ", step, is_java ? "throw new Error()" : "__builtin_trap()");
  source::Code code(text, source::syntax_of(family));
  // What stands before the first `at` may be a constant expression.
  bool has_begun = false;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code.is_any(i, {"constexpr", "consteval", "gauntlet_at", "GauntletSwitch"})) {
      has_begun = !code[i].text.starts_with("const");
    }
    if (is_java && code.reads(i, {"System", ".", "exit"})) code.replace(i, "GauntletSwitch");
    if (!has_begun || code[i].in_directive || !code.is_any(i, {"for", "while"})) continue;
    const std::size_t close = code.closing(i + 1);
    if (code[i + 1].text != "(" || close >= code.size()) continue;
    if (code[i].text == "for" || code[close + 1].text != ";") {
      code.replace(close, ")" + counter);
    } else if (close > i + 3) {
      code.replace(i + 1, "(!" + step + " && (");
      code.replace(close, "))");
    }
  }
  return code.edited();
}

// Whether a variable's first value need not be known to the compiler.
bool may_be_worked_out(const source::Tree& tree, const source::Phrase& value) {
  const source::Span declared{tree.statements[value.statement].span.first, value.span.first};
  if (tree.family == source::Family::java) {
    return !tree.mentions(declared, " final ") || !tree.mentions(tree.statements[0].span, " case ");
  }
  return !tree.mentions(declared, " const constexpr static ") &&
         (tree.family == source::Family::cpp || source::line_of(tree, value.statement) != 0);
}

// A precompiled header is used only for the includes that a file starts with.
std::size_t end_of_leading_includes(std::string_view text) {
  const source::Code code(text, source::Syntax::c);
  std::size_t i = 0;
  while (code.reads(i, {"#", "include"}) && code[i + 2].text.starts_with('<')) i += 3;
  return i == 0 ? 0 : std::min(text.find('\n', code[i - 1].end()), text.size());
}

}  // namespace

// Writes the regions from the outside in. The marks of edits become line numbers at the end.
class SchemaMaker::Writer {
 public:
  struct Filled {
    Region region;
    std::vector<std::size_t> edits;
  };

  Writer(const SchemaMaker& maker, std::span<const source::Edit* const> edits,
         std::vector<Filled> regions)
      : maker_(maker),
        edits_(edits),
        regions_(std::move(regions)),
        is_java_(maker.tree_.family == source::Family::java) {
    schema_.numbers.resize(edits.size());
  }

  Schema write() {
    const source::Tree& tree = maker_.tree_;
    const std::size_t start =
        tree.family == source::Family::cpp ? end_of_leading_includes(tree.source) : 0;
    copy(0, start);
    // The usual options stay, because a precompiled header fits no others.
    if (tree.family == source::Family::cpp) {
      put("\n#pragma GCC optimize(\"O0\")\n#pragma GCC diagnostic ignored \"-Wformat\"\n");
    }
    if (!is_java_) put(embedded::edit_switch_h);
    std::string head = std::move(schema_.text);
    schema_.text.clear();
    original(start, tree.source.size());
    schema_.text =
        head + with_counted_loops(schema_.text, tree.family) + (is_java_ ? kJavaSwitch : "");
    return std::move(schema_);
  }

 private:
  void put(std::string_view text, int owner = 0) {
    schema_.text += text;
    if (owner != 0) schema_.owners.back() = owner;
    schema_.owners.insert(schema_.owners.end(),
                          static_cast<std::size_t>(std::ranges::count(text, '\n')), owner);
  }

  void copy(std::size_t begin, std::size_t end, std::vector<source::Splice> splices = {},
            int owner = 0) {
    const std::size_t own = splices.size();
    for (const source::Splice& value : maker_.first_values_) {
      const auto covers = [&](const source::Splice& one) {
        return one.offset < value.offset && value.offset <= one.end();
      };
      if (begin < value.offset && value.offset <= end &&
          std::ranges::none_of(std::span(splices).first(own), covers)) {
        splices.push_back(value);
      }
    }
    std::ranges::sort(splices);
    for (source::Splice& splice : splices) splice.offset -= begin;
    put(source::edited(maker_.tree_.source.substr(begin, end - begin), splices), owner);
  }

  void original(std::size_t begin, std::size_t end) {
    while (next_ < regions_.size() && regions_[next_].region.begin < end) {
      const Filled& filled = regions_[next_++];
      copy(begin, filled.region.begin);
      switch_of(filled);
      begin = filled.region.end;
    }
    copy(begin, end);
  }

  void switch_of(const Filled& filled) {
    const Region& region = filled.region;
    const bool is_expression =
        region.kind == Region::Kind::condition || region.kind == Region::Kind::value;
    std::string open = region.kind == Region::Kind::condition && !is_java_ ? "!!(" : "(";
    // One edit of a wider type would widen the whole `?:`, and javac would not say which it was.
    if (is_java_ && !region.type.empty()) open = fmt::format("({}) (", region.type);
    const int first = count_ + 1;
    count_ += static_cast<int>(filled.edits.size());
    put(fmt::format(
        fmt::runtime(is_expression ? "(!{}at({}, {}, {}) ? {}" : "\n{{ if (!{}at({}, {}, {})) {{"),
        is_java_ ? "GauntletSwitch." : "gauntlet_", region.line, first, count_, open));
    if (is_expression && filled.edits.empty()) {
      // Such a condition has one value, whichever way `at` goes.
      copy(region.begin, region.end);
      put(is_java_ ? ") : false)" : ") : 0)");
      return;
    }
    original(region.begin, region.end);
    put(is_expression ? ")" : "\n}");
    int number = first;
    for (const std::size_t edit : filled.edits) {
      schema_.numbers[edit] = number;
      const std::string test = fmt::format(
          fmt::runtime(is_java_ ? "GauntletSwitch.is({})" : "gauntlet_edit == {}"), number);
      const bool is_last = edit == filled.edits.back();
      if (is_expression) {
        put(is_last ? fmt::format(" :\n{}", open) : fmt::format(" : {} ?\n{}", test, open));
      } else {
        put(is_last ? " else {\n" : " else if (" + test + ") {\n");
      }
      copy(region.begin, region.end, edits_[edit]->splices, number);
      put(is_expression ? ")" : "}", number++);
      put("\n");
    }
    // Java must see that a statement which never ends normally still does not.
    if (is_java_ && filled.edits.empty()) put(" else throw new Error();");
    put(is_expression ? ")" : "}\n");
  }

  const SchemaMaker& maker_;
  std::span<const source::Edit* const> edits_;
  std::vector<Filled> regions_;
  bool is_java_;
  std::size_t next_ = 0;
  int count_ = 0;
  Schema schema_{.owners = {0, 0}};
};

SchemaMaker::SchemaMaker(const source::Tree& tree) : tree_(tree) {
  using Kind = Statement::Kind;
  for (const source::Phrase& phrase : tree.phrases) {
    const bool is_constant = phrase.span.size() == 1 && tree.at(phrase.span.first) == "true";
    if (phrase.role == source::Phrase::Role::condition && !is_constant) {
      add_region(Region::Kind::condition, phrase.span, phrase.statement, true);
    }
    const auto is_plain_number = [&](const source::Variable& variable) {
      return variable.initialiser.first == phrase.span.first && variable.rank == 0 &&
             source::is_number_type(variable.type) && tree.at(variable.token - 1) != "&";
    };
    const auto variable = std::ranges::find_if(tree.variables, is_plain_number);
    if (phrase.role == source::Phrase::Role::initialiser && tree.at(phrase.span.first) != "{" &&
        may_be_worked_out(tree, phrase) && variable != tree.variables.end()) {
      add_region(Region::Kind::value, phrase.span, phrase.statement, false, variable->type);
    }
  }
  for (std::size_t s = 0; s < tree.statements.size(); ++s) {
    const Statement& own = tree.statements[s];
    const auto is_label = [&](std::size_t inner) {
      return tree.statements[inner].kind == Kind::label;
    };
    if (own.kind == Kind::function || own.kind == Kind::declaration || own.kind == Kind::label ||
        std::ranges::any_of(own.children, is_label)) {
      continue;
    }
    add_region(Region::Kind::statement, own.span, s,
               own.kind == Kind::simple || own.kind == Kind::jump);
  }
  add_first_values();
}

void SchemaMaker::add_region(Region::Kind kind, source::Span span, std::size_t statement,
                             bool is_probed, std::string_view type) {
  const int line = source::line_of(tree_, statement);
  if (line == 0 && kind != Region::Kind::value) return;
  regions_.push_back({kind, tree_.begin_of(span), tree_.end_of(span), line, is_probed, type});
}

// C++ allows no jump past a declaration that has a value.
void SchemaMaker::add_first_values() {
  const bool is_java = tree_.family == source::Family::java;
  const bool may_jump = tree_.family == source::Family::cpp &&
                        tree_.mentions(tree_.statements[0].span, " goto case ");
  for (const source::Variable& variable : tree_.variables) {
    const source::Span declaration{variable.type_span.first - 1, variable.token};
    if (!variable.is_unset || variable.kind != source::Variable::Kind::local || may_jump ||
        tree_.mentions(declaration, " static extern final ") ||
        !tree_.is(variable.token + 1, " , ; ")) {
      continue;
    }
    const bool is_number = variable.rank == 0 && source::is_number_type(variable.type);
    const char* value = is_number ? " = 77" : nullptr;
    if (is_java) {
      value = is_number
                  ? " = 0"
                  : (variable.type == "boolean" && variable.rank == 0 ? " = false" : " = null");
    }
    if (value != nullptr) first_values_.push_back({tree_.tokens[variable.token].end(), 0, value});
  }
}

std::optional<SchemaMaker::Region> SchemaMaker::region_of(const source::Edit& edit) const {
  const std::size_t begin = edit.splices.front().offset;
  const std::size_t end = edit.splices.back().end();
  if (edit.adds_statement) return Region{Region::Kind::gap, begin, end, edit.line};
  std::optional<Region> smallest;
  for (const Region& region : regions_) {
    const bool holds = region.begin <= begin && end <= region.end;
    // An `else` that is added belongs to the `if`, and not to the last statement in it.
    const bool needs_branch = edit.splices.back().text.starts_with(" else ");
    if (!holds || (needs_branch && !tree_.source.substr(region.begin).starts_with("if"))) continue;
    if (!smallest || region.end - region.begin < smallest->end - smallest->begin) smallest = region;
  }
  return smallest;
}

std::optional<std::size_t> SchemaMaker::size_of(const source::Edit& edit) const {
  constexpr std::size_t kBytesOfSwitch = 20;
  const std::optional<Region> region = region_of(edit);
  if (!region) return std::nullopt;
  const std::string_view copied = tree_.source.substr(region->begin, region->end - region->begin);
  return kBytesOfSwitch + edit.splices[0].text.size() +
         static_cast<std::size_t>(std::ranges::count_if(copied, std::not_fn(is_space)));
}

Schema SchemaMaker::make(std::span<const source::Edit* const> edits) const {
  // At one offset, a gap comes first, and then the longest region.
  std::map<std::tuple<std::size_t, bool, std::size_t>, Writer::Filled> filled;
  const auto entry = [&](const Region& region) -> Writer::Filled& {
    const std::tuple place(region.begin, region.kind != Region::Kind::gap, SIZE_MAX - region.end);
    return filled.try_emplace(place, Writer::Filled{region}).first->second;
  };
  for (const Region& region : regions_) {
    if (region.is_probed) entry(region);
  }
  for (std::size_t i = 0; i < edits.size(); ++i) {
    entry(region_of(*edits[i]).value()).edits.push_back(i);
  }
  std::vector<Writer::Filled> ordered;
  ordered.reserve(filled.size());
  for (auto& one : filled) ordered.push_back(std::move(one.second));
  return Writer(*this, edits, std::move(ordered)).write();
}

}  // namespace gauntlet::repair
