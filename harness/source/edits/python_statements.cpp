// The statements of Python.
#include <algorithm>

#include "source/edits/tree.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

class PythonParser {
 public:
  explicit PythonParser(Tree& tree) : tree_(tree) {
    for (std::size_t i = 0; i < tree.tokens.size(); i = tree.after(i)) {
      if (i == 0 || starts_statement(i)) lines_.push_back({i, i});
      lines_.back().end = tree.after(i);
    }
  }

  bool parse() {
    tree_.add(Kind::function, 0, kNowhere);
    tree_.statements[0].span.end = tree_.tokens.size();
    while (next_ < lines_.size() && !too_deep_) block(0, 0);
    // Only now is it known where each function ends.
    for (Variable& variable : tree_.variables) {
      if (variable.scope.empty()) variable.scope = tree_.statements[variable.scope.first].span;
    }
    return !too_deep_;
  }

 private:
  using Kind = Statement::Kind;
  using Role = Phrase::Role;

  bool starts_statement(std::size_t token) const {
    const std::size_t last = tree_.tokens[token - 1].end();
    const std::string_view gap = tree_.source.substr(last, tree_.tokens[token].offset - last);
    return contains(gap, "\n") && !trim(gap).starts_with('\\');
  }

  std::size_t depth_of(std::size_t line) const {
    return tree_.indentation(lines_[line].first).size();
  }

  // Until the end of the parse, an empty scope holds the number of the function.
  void bind(std::size_t token, Variable::Kind kind, std::size_t statement, std::size_t function) {
    const bool is_known = std::ranges::any_of(tree_.variables, [&](const Variable& known) {
      return known.name == tree_.at(token) && known.scope.empty() && known.scope.first == function;
    });
    if (is_known || !tree_.is_name(token)) return;
    if (function == 0 && kind == Variable::Kind::local) kind = Variable::Kind::global;
    tree_.variables.push_back({.kind = kind,
                               .name = tree_.at(token),
                               .token = token,
                               .scope = {function, function},
                               .statement = statement});
  }

  void bind_targets(Span targets, std::size_t statement) {
    const std::size_t function = tree_.enclosing(statement, Kind::function);
    for (std::size_t i = targets.first; i < targets.end; ++i) {
      if (tree_.is_name(i) && tree_.is(i + 1, " [ ( ")) {
        i = tree_.after(i + 1) - 1;
      } else if (tree_.at(i - 1) != "." && tree_.at(i + 1) != ".") {
        bind(i, Variable::Kind::local, statement, function);
      }
    }
  }

  void phrase(Role role, Span span, std::size_t statement) {
    if (span.empty()) return;
    tree_.phrases.push_back({role, span, statement});
    for (std::size_t i = span.first; i < span.end; ++i) {
      if (!tree_.is(i, " for lambda ")) continue;
      for (++i; i < span.end && !tree_.is(i, " in : "); ++i) {
        if (!tree_.is_name(i)) continue;
        tree_.variables.push_back(
            {.kind = Variable::Kind::inner, .name = tree_.at(i), .token = i, .scope = span});
      }
    }
  }

  void simple_statements(Span line, std::size_t parent) {
    for (const Span span : tree_.split(line, " ; ")) {
      if (span.empty()) continue;
      const bool is_code = !tree_.is(span.first, " import from global nonlocal raise assert @ ") &&
                           !tree_.is_string(span.first);
      const Kind kind = tree_.is(span.first, " return break continue ") ? Kind::jump : Kind::simple;
      const std::size_t made = tree_.add(is_code ? kind : Kind::other, span.first, parent);
      tree_.statements[made].span = span;
      if (!is_code) continue;
      phrase(Role::statement, span, made);
      const std::vector<Span> parts = tree_.split(span, " = ");
      const std::size_t known = tree_.variables.size();
      for (std::size_t i = 0; i + 1 < parts.size(); ++i) {
        bind_targets({parts[i].first, tree_.find(parts[i], " : ")}, made);
      }
      if (tree_.variables.size() == known + 1) tree_.variables.back().initialiser = parts.back();
    }
  }

  void head(Span span, std::size_t made) {
    const Span rest{span.first + 1, span.end};
    if (tree_.is(span.first, " if elif while ")) phrase(Role::condition, rest, made);
    if (tree_.at(span.first) == "for") {
      phrase(Role::head, rest, made);
      bind_targets({rest.first, tree_.find(rest, " in ")}, made);
    }
    if (tree_.is(span.first, " with except ")) {
      bind_targets({tree_.find(rest, " as "), rest.end}, made);
    }
    if (!tree_.is(span.first, " def class ") || rest.empty()) return;
    bind(rest.first, Variable::Kind::function, made, tree_.enclosing(made, Kind::function));
    if (tree_.at(span.first) != "def" || tree_.at(rest.first + 1) != "(") return;
    for (const Span part : tree_.split(tree_.inside(rest.first + 1), " , ")) {
      const std::size_t name = part.first + (tree_.is(part.first, " * ** ") ? 1 : 0);
      bind(name, Variable::Kind::parameter, made, made);
    }
  }

  void statement(std::size_t parent, int nesting) {
    const std::size_t number = next_++;
    const Span line = lines_[number];
    const std::size_t colon = tree_.find(line, " : ");
    const bool is_compound =
        tree_.is(line.first, " if elif else for while def class try except finally with async ") ||
        (colon + 1 == line.end && colon > line.first);
    if (!is_compound || colon == line.end) return simple_statements(line, parent);

    Kind kind = tree_.at(line.first) == "def" ? Kind::function : Kind::other;
    if (tree_.is(line.first, " if elif ")) kind = Kind::branch;
    if (tree_.is(line.first, " for while ")) kind = Kind::loop;
    const std::size_t made = tree_.add(kind, line.first, parent);
    head({line.first, colon}, made);
    if (colon + 1 < line.end) {
      const std::size_t body = tree_.add(Kind::block, colon + 1, made);
      tree_.statements[body].span.end = line.end;
      simple_statements({colon + 1, line.end}, body);
    } else if (next_ < lines_.size() && depth_of(next_) > depth_of(number)) {
      block(made, nesting + 1);
    }
    tree_.statements[made].span.end = lines_[next_ - 1].end;
  }

  void block(std::size_t parent, int nesting) {
    too_deep_ |= nesting > kDeepestNesting;
    if (too_deep_) return;
    const std::size_t depth = depth_of(next_);
    const std::size_t made = tree_.add(Kind::block, lines_[next_].first, parent);
    while (next_ < lines_.size() && depth_of(next_) >= depth && !too_deep_) {
      statement(made, nesting);
    }
    tree_.statements[made].span.end = lines_[next_ - 1].end;
  }

  Tree& tree_;
  std::vector<Span> lines_;
  std::size_t next_ = 0;
  bool too_deep_ = false;
};

}  // namespace

bool parse_python_statements(Tree& tree) { return PythonParser(tree).parse(); }

}  // namespace gauntlet::source
