#include "source/rules/macros.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <span>

#include "source/code.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

struct MacroToken {
  std::string text;
  int line = 0;
  std::vector<std::string> made_by;  // these macros are not expanded again in it
};
using MacroTokens = std::vector<MacroToken>;

struct Macro {
  std::optional<std::vector<std::string>> parameters;
  std::vector<std::string> body;
};

class Preprocessor {
 public:
  Preprocessor(const Texts& files, const std::vector<std::string>& defined)
      : files_(files), defined_(defined) {}

  Expanded run(const std::string& name) {
    // The lexer decides #ifdef from one file, so it is told what the headers define.
    read(name, "");
    std::string known;
    for (const std::string& macro : defined_) known += "#define " + macro + "\n";
    for (const auto& [macro, file] : defined_in_) {
      if (file != name) known += "#define " + macro + "\n";
    }
    macros_.clear();
    visited_.clear();
    wanted_ = name;
    read(name, known);
    return std::move(expanded_);
  }

 private:
  static constexpr std::size_t kMostSteps = 1'000'000;

  void read(const std::string& name, const std::string& known) {
    if (!visited_.insert(name).second) return;
    const std::string text = known + files_.at(name);
    const auto extra_lines = static_cast<int>(std::ranges::count(known, '\n'));
    std::vector<Token> directive;
    std::deque<MacroToken> pending;
    for (Token token : Code(text, Syntax::c)) {
      if (token.offset < known.size()) continue;
      token.line -= extra_lines;
      if (!directive.empty() && !continues(directive.back(), token, text)) {
        follow(name, std::exchange(directive, {}));
      }
      if (token.in_directive) {
        write(pending);
        directive.push_back(token);
      } else if (name == wanted_) {
        pending.push_back({std::string(token.text), token.line});
      }
    }
    follow(name, directive);
    write(pending);
  }

  static bool continues(const Token& last, const Token& next, std::string_view text) {
    if (!next.in_directive || next.text != "#") return next.in_directive;
    const std::string_view gap = text.substr(last.end(), next.offset - last.end());
    return !contains(replace_all(gap, "\\\n", ""), "\n");
  }

  void follow(const std::string& file, const std::vector<Token>& directive) {
    if (directive.size() < 3) return;
    const std::string operand(directive[2].text);
    if (directive[1].text == "undef") macros_.erase(operand);
    if (directive[1].text == "define") {
      macros_[operand] = macro_of(std::span(directive).subspan(2));
      defined_in_.emplace(operand, file);
    }
    if (directive[1].text != "include") return;
    std::string header = operand;
    if (macros_.contains(operand)) header = join(macros_.at(operand).body, "");
    if (header.size() < 2) return;
    const bool is_quoted = header.front() == '"';
    header = header.substr(1, header.size() - 2);
    const auto own = std::ranges::find_if(files_, [&](const auto& one) {
      return is_quoted && fs::path(one.first).filename() == fs::path(header).filename();
    });
    if (file == wanted_) {
      expanded_.includes.push_back({header, directive[0].line, own != files_.end()});
    }
    if (own != files_.end()) read(own->first, "");
  }

  // `tokens` starts with the macro's name.
  static Macro macro_of(std::span<const Token> tokens) {
    Macro macro;
    std::size_t i = 1;
    if (tokens.size() > 1 && tokens[1].text == "(" && tokens[1].offset == tokens[0].end()) {
      std::vector<std::string>& names = macro.parameters.emplace();
      for (i = 2; i < tokens.size() && tokens[i].text != ")"; ++i) {
        if (tokens[i].kind == Token::Kind::word) {
          names.emplace_back(tokens[i].text);
        } else if (tokens[i].text == "..." && tokens[i - 1].kind != Token::Kind::word) {
          names.emplace_back("__VA_ARGS__");
        }
      }
      ++i;
    }
    for (; i < tokens.size(); ++i) macro.body.emplace_back(tokens[i].text);
    return macro;
  }

  // Takes the parentheses from the front. The last of `count` arguments gets all that are left.
  static std::vector<MacroTokens> take_arguments(std::deque<MacroToken>& pending,
                                                 std::size_t count) {
    std::vector<MacroTokens> arguments(1);
    pending.pop_front();
    for (int depth = 0; !pending.empty();) {
      MacroToken token = std::move(pending.front());
      pending.pop_front();
      if (token.text == "(") ++depth;
      if (token.text == ")" && --depth < 0) break;
      if (token.text == "," && depth == 0 && arguments.size() < count) {
        arguments.emplace_back();
      } else {
        arguments.back().push_back(std::move(token));
      }
    }
    arguments.resize(count);
    return arguments;
  }

  static MacroTokens replacement(const Macro& macro, MacroToken use,
                                 std::deque<MacroToken>& pending) {
    const auto names = macro.parameters.value_or(std::vector<std::string>{});
    std::vector<MacroTokens> arguments;
    if (macro.parameters) arguments = take_arguments(pending, names.size());
    use.made_by.push_back(use.text);
    MacroTokens made;
    int marks = 0;  // one # makes a string, and two join tokens
    for (const std::string& word : macro.body) {
      if (word == "#") {
        ++marks;
        continue;
      }
      const auto index = static_cast<std::size_t>(std::ranges::find(names, word) - names.begin());
      MacroTokens piece = {{marks == 1 ? "\"\"" : word, use.line, use.made_by}};
      if (index < names.size() && marks != 1) piece = arguments[index];
      if (std::exchange(marks, 0) == 2 && !made.empty() && !piece.empty()) {
        made.back().text += piece.front().text;
        piece.erase(piece.begin());
      }
      made.insert(made.end(), piece.begin(), piece.end());
    }
    return made;
  }

  void write(std::deque<MacroToken>& pending) {
    while (!pending.empty()) {
      const MacroToken token = std::move(pending.front());
      pending.pop_front();
      const auto found = macros_.find(token.text);
      if (found == macros_.end() || has(token.made_by, token.text) ||
          (found->second.parameters && (pending.empty() || pending.front().text != "("))) {
        for (; line_ < token.line; ++line_) expanded_.text += '\n';
        // What a literal says does not matter, and it may span lines.
        const bool is_literal = token.text.find_first_of("\"'") != std::string::npos;
        expanded_.text += is_literal ? "0 " : token.text + ' ';
        continue;
      }
      const MacroTokens made = replacement(found->second, token, pending);
      for (const MacroToken& one : made) steps_ += 1 + one.made_by.size() + one.text.size() / 16;
      if (steps_ > kMostSteps) {
        throw LastingMachineError("the macros of " + wanted_ +
                                  " grow too large to check the rules. Read that file yourself.");
      }
      pending.insert(pending.begin(), made.begin(), made.end());
    }
  }

  const Texts& files_;
  const std::vector<std::string>& defined_;
  std::string wanted_;  // the file whose text is being written
  std::map<std::string, Macro> macros_;
  std::map<std::string, std::string> defined_in_;
  std::set<std::string> visited_;
  Expanded expanded_;
  int line_ = 1;
  std::size_t steps_ = 0;
};

}  // namespace

Expanded expand_macros(const std::string& name, const Texts& files,
                       const std::vector<std::string>& defined) {
  return Preprocessor(files, defined).run(name);
}

}  // namespace gauntlet::source
