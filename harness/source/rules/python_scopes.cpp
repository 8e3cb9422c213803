#include "source/rules/python_scopes.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace gauntlet::source {
namespace {

// The text of an f-string becomes spaces, and each of its fields an item of a tuple.
std::string fields_as_tuple(std::string_view literal) {
  std::string made = "(";
  const std::size_t quotes = literal.size() >= 6 && literal[1] == literal[0] ? 3 : 1;
  int depth = 0;   // of brackets, in an expression
  int fields = 0;  // that are open, with their formats
  char quote = 0;  // of a string in an expression
  for (std::size_t i = quotes; i + quotes < literal.size(); ++i) {
    const char c = literal[i];
    const bool ends_field = c == '}' || c == ':' || (c == '!' && literal[i + 1] != '=');
    if (depth == 0) {
      const bool is_doubled = fields == 0 && (c == '{' || c == '}') && literal[i + 1] == c;
      if (is_doubled) ++i;
      if (!is_doubled && c == '{') depth = 1;
      if (!is_doubled) fields = std::max(0, fields + (c == '{' ? 1 : 0) - (c == '}' ? 1 : 0));
      made += c == '\n' ? '\n' : ' ';
    } else if (quote == 0 && depth == 1 && ends_field) {
      depth = 0;
      fields -= c == '}' ? 1 : 0;
      // f"{total=}" assigns nothing.
      if (const auto end = made.find_last_not_of(' '); made[end] == '=') made[end] = ' ';
      made += ',';
    } else {
      if (c == quote || (quote == 0 && (c == '"' || c == '\''))) quote = quote == 0 ? c : '\0';
      if (quote == 0) {
        depth += (contains("([{", {&c, 1}) ? 1 : 0) - (contains(")]}", {&c, 1}) ? 1 : 0);
      }
      made += c;
    }
  }
  return made + ")";
}

class ScopeReader {
 public:
  explicit ScopeReader(const NestedCode& code) : code_(code) {
    found_.scopes.push_back({.last = code.size()});
    found_.scope_around.resize(code.size());
    found_.is_bound_here.resize(code.size());
    found_.starts_statement.resize(code.size());
  }

  PythonScopes read() {
    find_lines();
    std::size_t scope = 0;
    for (std::size_t i = 0; i < code_.size(); ++i) {
      while (found_.scopes[scope].last < i) scope = found_.scopes[scope].parent;
      if (open_scope(i, scope)) scope = found_.scopes.size() - 1;
      found_.scope_around[i] = scope;
    }
    for (std::size_t i = 0; i < code_.size(); ++i) find_bindings(i);
    return std::move(found_);
  }

 private:
  void find_lines() {
    const std::string_view text = code_.text();
    for (std::size_t i = 0; i < code_.size(); i = code_.after(i)) {
      const std::size_t from = i == 0 ? 0 : code_[i - 1].end();
      const std::string_view gap = text.substr(from, code_[i].offset - from);
      const std::size_t line_end = gap.rfind('\n');
      const bool is_joined = trim(gap).starts_with('\\');
      if (i == 0 || (line_end != std::string_view::npos && !is_joined)) {
        indents_[i] = gap.size() - (line_end + 1);
      }
    }
    std::size_t first = 0;
    for (std::size_t i = 0; i < code_.size(); i = code_.after(i)) {
      const bool ends_head =
          code_.is(i - 1, ":") && code_.is_keyword(first) && !in_lambda_head(first, i);
      if (!indents_.contains(i) && !code_.is(i - 1, ";") && !ends_head) continue;
      found_.starts_statement[i] = true;
      first = i;
    }
  }

  bool in_lambda_head(std::size_t first, std::size_t end) const {
    for (std::size_t at = first; at < end; at = code_.after(at)) {
      if (code_.is(at, "lambda")) return true;
    }
    return false;
  }

  // The token after the statement, or after the brackets, that this token is in.
  std::size_t statement_end(std::size_t i) const {
    const std::size_t close = std::min(code_.partner(code_.enclosing(i)), code_.size());
    for (i = code_.after(i); i < close && !found_.starts_statement[i];) i = code_.after(i);
    return i;
  }

  std::size_t block_last(std::size_t i) const {
    const auto line = std::prev(indents_.upper_bound(i));
    const auto end = std::find_if(std::next(line), indents_.end(),
                                  [&](const auto& other) { return other.second <= line->second; });
    return (end == indents_.end() ? code_.size() : end->first) - 1;
  }

  std::size_t lambda_last(std::size_t i) const {
    const std::size_t end = statement_end(i);
    while (i < end && !code_.is(i, ":")) i = code_.after(i);
    while (i < end && !code_.is(i, ",")) i = code_.after(i);
    return i - 1;
  }

  bool holds_for(std::size_t open) const {
    const std::size_t close = std::min(code_.partner(open), code_.size());
    for (std::size_t at = open + 1; at < close; at = code_.after(at)) {
      if (code_.is(at, "for")) return true;
    }
    return false;
  }

  bool is_main_test(std::size_t i) const {
    const std::size_t at = code_.is(i + 1, "(") ? i + 2 : i + 1;
    const auto is_side = [&](std::size_t name, std::size_t text) {
      return code_.is(name, "__name__") && contains(code_[text].text, "__main__");
    };
    return code_.is(i, "if") && found_.starts_statement[i] && code_.is(at + 1, "==") &&
           (is_side(at, at + 2) || is_side(at + 2, at));
  }

  bool open_scope(std::size_t i, std::size_t parent) {
    Scope made{.kind = Scope::Kind::expression, .first = i, .parent = parent};
    std::size_t name = kNowhere;
    if (code_.is_any(i, {"def", "class"}) && code_.is_name(i + 1)) {
      made.kind = code_.is(i, "def") ? Scope::Kind::function : Scope::Kind::type;
      made.last = block_last(i);
      name = i + 1;
    } else if (code_.is(i, "lambda")) {
      made.last = lambda_last(i);
      if (code_.is(i - 1, "=") && code_.is_name(i - 2) && found_.starts_statement[i - 2]) {
        made.kind = Scope::Kind::function;
        name = i - 2;
      }
    } else if (code_.is_any(i, {"(", "[", "{"}) && holds_for(i)) {
      made.last = code_.after(i) - 1;
    } else if (parent == 0 && is_main_test(i)) {
      made.kind = Scope::Kind::main_block;
      made.last = block_last(i);
    } else {
      return false;
    }
    if (name != kNowhere) {
      made.name = code_[name].text;
      bind(name, parent, {.from = i, .scope = found_.scopes.size()});
    }
    found_.scopes.push_back(std::move(made));
    return true;
  }

  void bind(std::size_t i, std::size_t scope, Binding binding) {
    if (!code_.is_name(i) || found_.is_bound_here[i]) return;
    found_.is_bound_here[i] = true;
    if (found_.scopes[scope].kind == Scope::Kind::main_block) scope = 0;
    found_.scopes[scope].bindings[std::string(code_[i].text)].push_back(std::move(binding));
  }

  // The targets of an assignment or a loop: a, (b, *c), but not the names in a[i] or a.b.
  void bind_targets(std::size_t first, std::size_t end, const Binding& binding) {
    for (std::size_t at = first; at < end; ++at) {
      const bool follows_value = code_.is_name(at - 1) || code_.is_any(at - 1, {")", "]"});
      if (at > first && follows_value && code_.is_any(at, {"(", "["})) {
        at = code_.after(at) - 1;
      } else if (code_.is(at, ":")) {
        return;
      } else if (code_.is(at - 1, ".")) {
        if (at + 1 == end) found_.attributes[std::string(code_[at].text)].push_back(binding.value);
      } else if (at + 1 == end || !code_.is_any(at + 1, {".", "(", "["})) {
        bind(at, found_.scope_around[at], binding);
      }
    }
  }

  void bind_parameters(std::size_t first, std::size_t end, std::size_t scope) {
    for (std::size_t at = first; at < std::min(end, code_.size()); at = code_.after(at)) {
      const std::size_t start = at - (code_.is(at - 1, "*") ? 1 : 0) -
                                (code_.is(at - 2, "*") && code_.is(at - 1, "*") ? 1 : 0);
      if (start == first || code_.is(start - 1, ",")) bind(at, scope, {});
    }
  }

  void find_assignments(std::size_t i) {
    const std::size_t end = statement_end(i);
    std::size_t first = i;
    for (std::size_t at = i; at < end && !code_.is(at, "lambda"); at = code_.after(at)) {
      if (!code_.is(at, "=")) continue;
      bind_targets(first, at, {.from = end, .value = at + 1});
      first = at + 1;
    }
  }

  // Returns the token after a name such as os.path.
  std::size_t read_dotted(std::size_t at, NameParts& parts) {
    for (; code_.is_name(at) || code_.is(at, "*"); at += 2) {
      parts.emplace_back(code_[at].text);
      if (!code_.is(at + 1, ".")) return at + 1;
    }
    return at;
  }

  void find_import(std::size_t i) {
    const std::size_t end = statement_end(i);
    const bool has_from = code_.is(i, "from");
    const bool is_relative = code_.is_any(i + 1, {".", "..."});
    NameParts module;
    std::size_t at = i + 1;
    while (code_.is_any(at, {".", "..."})) ++at;
    if (has_from) at = read_dotted(at, module) + 1;
    for (; at < end; ++at) {
      if (!code_.is_name(at) && !code_.is(at, "*")) continue;
      std::size_t name = at;
      NameParts parts = module;
      at = read_dotted(at, parts);
      found_.imports.push_back({parts, name, is_relative});
      if (code_.is(at, "as")) {
        name = ++at;
      } else if (!has_from) {
        parts.resize(1);
      }
      bind(name, found_.scope_around[i], {.imported = parts});
    }
    for (at = i; at < std::min(end, code_.size()); ++at) found_.is_bound_here[at] = true;
  }

  void find_bindings(std::size_t i) {
    const std::size_t scope = found_.scope_around[i];
    if (found_.starts_statement[i] && code_.is_any(i, {"import", "from"})) {
      find_import(i);
    } else if (found_.starts_statement[i] && !code_.is_keyword(i)) {
      find_assignments(i);
    } else if (code_.is(i, "def")) {
      bind_parameters(i + 3, code_.partner(i + 2), scope);
    } else if (code_.is_any(i, {"lambda", "for"})) {
      const std::size_t limit = statement_end(i);
      std::size_t end = i;
      while (end < limit && !code_.is_any(end, {":", "in"})) end = code_.after(end);
      if (code_.is(i, "for")) return bind_targets(i + 1, end, {.from = end});
      bind_parameters(i + 1, end, scope);
    } else if (code_.is(i, "as")) {
      bind(i + 1, scope, {.from = i});
    } else if (code_.is(i, "global")) {
      for (std::size_t at = i + 1, end = statement_end(i); at < end; ++at) bind(at, 0, {});
    } else if (code_.is(i + 1, ":") && code_.is(i + 2, "=")) {
      bind(i, scope, {.from = i});
    }
  }

  const NestedCode& code_;
  PythonScopes found_;
  std::map<std::size_t, std::size_t> indents_;  // by the first token of each logical line
};

}  // namespace

std::string with_open_f_strings(std::string_view source) {
  std::string made;
  std::size_t copied = 0;
  const Code code(source, Syntax::python);
  for (std::size_t i = 1; i < code.size(); ++i) {
    const Token& prefix = code[i - 1];
    if (code[i].kind != Token::Kind::literal || prefix.end() != code[i].offset ||
        !is_listed(lowercase(prefix.text), " f fr rf r b br rb u ")) {
      continue;
    }
    made += source.substr(copied, prefix.offset - copied);
    // The empty string keeps the tuple from being read as the arguments of a call.
    made += contains(lowercase(prefix.text), "f")
                ? "'' " + with_open_f_strings(fields_as_tuple(code[i].text))
                : std::string(code[i].text);
    copied = code[i].end();
  }
  return made.append(source.substr(copied));
}

PythonScopes scopes_of(const NestedCode& code) { return ScopeReader(code).read(); }

}  // namespace gauntlet::source
