#include "repair/oddities.hpp"

#include <algorithm>
#include <utility>

#include "source/code.hpp"
#include "source/keywords.hpp"
#include "support/text.hpp"

namespace gauntlet::repair {
namespace {

constexpr int kOddWeight = 3;
constexpr int kBrokenWeight = 8;

// One pass over a source.
class OdditySearch {
 public:
  OdditySearch(std::string_view text, source::Syntax syntax)
      : text_(text),
        code_(text, syntax),
        is_python_(syntax == source::Syntax::python),
        family_(is_python_                       ? source::Family::python
                : syntax == source::Syntax::java ? source::Family::java
                                                 : source::Family::cpp) {}

  Oddities run() {
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (is_unclosed(code_[i]) || code_[i].text == "\\") add(kBrokenWeight, i);
      if (code_[i].in_directive) continue;
      if (is_python_) {
        follow_python_line(i);
      } else {
        follow_statement(i);
      }
      if (i > 0 && !code_[i - 1].in_directive && is_odd_pair(i)) add(kOddWeight, i - 1);
      follow_bracket(i);
    }
    if (is_python_) end_python_line(code_.size());
    for (std::size_t i = 1; i < open_.size(); ++i) add(kBrokenWeight, open_[i].index);
    return std::move(found_);
  }

 private:
  using Kind = source::Token::Kind;

  struct Open {
    char bracket = '{';
    std::size_t index = 0;
    int outer_indent = -1;  // of the line that a block belongs to
    int inner_indent = -1;  // of a block's first statement
    int semicolons = 0;
    bool has_colon = false;
    bool has_lambda = false;
  };

  void add(int weight, std::size_t index) {
    found_.weight += weight;
    found_.lines.push_back(code_[index].line);
  }

  bool starts_line(std::size_t i) const {
    const std::size_t from = i == 0 ? 0 : code_[i - 1].end();
    const std::string_view gap = text_.substr(from, code_[i].offset - from);
    return i == 0 || (contains(gap, "\n") && !trim(gap).starts_with('\\'));
  }
  int indent_of(std::size_t i) const {
    const std::string_view line = text_.substr(line_start(text_, code_[i].offset));
    return width_of(line.substr(0, line.find_first_not_of(" \t")), is_python_ ? 8 : 4);
  }
  bool is_name(std::size_t i) const {
    return code_[i].kind == Kind::word && !source::is_keyword(family_, code_[i].text);
  }
  bool is_constant(std::size_t i) const {
    return code_[i].kind == Kind::number || code_[i].kind == Kind::literal;
  }
  bool is_among(std::size_t i, std::string_view texts) const {
    return source::is_listed(code_[i].text, texts);
  }

  void follow_bracket(std::size_t i) {
    if (code_[i].kind != Kind::symbol) return;
    const char symbol = code_[i].text.front();
    found_.open_braces += static_cast<int>(symbol == '{') - static_cast<int>(symbol == '}');
    if (contains("([{", code_[i].text)) {
      open_.push_back({.bracket = symbol, .index = i, .outer_indent = owner_indent_});
    }
    const std::size_t kind = std::string_view(")]}").find(symbol);
    if (kind == std::string_view::npos) return;
    if (symbol == '}') give_up_on_brackets();
    if (open_.size() == 1 || open_.back().bracket != "([{"[kind]) {
      add(kBrokenWeight, i);
      return;
    }
    closed_ = open_.back();
    open_.pop_back();
    if (is_python_) return;
    if (symbol == '}' && starts_line(i) && indent_of(i) != closed_.outer_indent) {
      ++found_.uneven_lines;
    }
    const bool is_for = symbol == ')' && code_[closed_.index - 1].text == "for";
    if (is_for && closed_.semicolons != 2 && (closed_.semicolons > 0 || !closed_.has_colon)) {
      add(kOddWeight, i);
    }
  }

  // Takes the round and square brackets that are open for closed, so that one fault counts once.
  void give_up_on_brackets() {
    for (; open_.back().bracket != '{'; open_.pop_back()) add(kBrokenWeight, open_.back().index);
  }

  void follow_statement(std::size_t i) {
    if (code_[i].text == ":") open_.back().has_colon = true;
    if (code_[i].text == ";" && open_.back().bracket != '{') {
      const bool may_hold_one = is_among(open_.back().index - 1, " for try ");
      if (!may_hold_one || ++open_.back().semicolons > 2) give_up_on_brackets();
    }
    Open& block = open_.back();
    if (block.bracket != '{' || !starts_line(i)) return;
    owner_indent_ = indent_of(i);
    const bool is_label = is_among(i, " case default ") || code_[i + 1].text == ":";
    const bool is_first = i == 0 || code_[i - 1].in_directive || is_among(i - 1, " ; { } ");
    if (!is_first || is_label || is_among(i, " } else ")) return;
    if (block.inner_indent < 0) block.inner_indent = owner_indent_;
    if (owner_indent_ != block.inner_indent || owner_indent_ <= block.outer_indent) {
      ++found_.uneven_lines;
    }
  }

  bool is_python_header(std::size_t i) const {
    return is_among(i, " if elif else for while def class try except finally with ");
  }

  void end_python_line(std::size_t end) {
    if (end == 0) return;
    if (is_python_header(statement_) && !open_.front().has_colon) add(kOddWeight, end - 1);

    if (code_[end - 1].text == ",") add(1, end - 1);
  }

  void follow_python_line(std::size_t i) {
    if (starts_line(i) && is_among(i, " def class while return elif import ")) {
      give_up_on_brackets();
    }
    if (code_[i].text == "lambda") open_.back().has_lambda = true;
    const bool may_hold_colon =
        open_.size() > 1 ? open_.back().bracket != '(' : is_python_header(statement_);
    if (code_[i].text == ":" && !may_hold_colon && !open_.back().has_lambda) add(kOddWeight, i);
    if (open_.size() > 1) return;
    if (starts_line(i)) {
      end_python_line(i);
      const int indent = indent_of(i);
      const bool is_deeper = indent > indents_.back();
      while (indent < indents_.back()) indents_.pop_back();
      if (is_deeper != (code_[i - 1].text == ":") || (!is_deeper && indent != indents_.back())) {
        add(kOddWeight, i);
      } else if (is_deeper) {
        indents_.push_back(indent);
      }
      statement_ = i;
      open_.front() = {};
    }
    const bool in_condition = is_among(statement_, " if elif while ") && !open_.front().has_colon;
    if (in_condition && code_[i].text == "=") add(kOddWeight, i);
    if (code_[i].text == ":") open_.front().has_colon = true;
  }

  // Whether the token at `i` seldom follows the one before it.
  bool is_odd_pair(std::size_t i) const {
    const std::size_t last = i - 1;
    if (is_python_ && open_.size() == 1 && starts_line(i)) return is_among(i, " , : ");
    if (is_among(last, " ( [ , = + - / % == != <= >= && || << += -= . ")) {
      if (code_.reads(last, {"(", ")"}) || code_.reads(last, {"[", "]"})) return false;
      if (code_.reads(last, {"(", ";"})) return code_[last - 1].text != "for";
      if (is_among(i, " , ; ) ] / % == . ")) return code_[last].text != "." || code_[i].text != ".";
    }
    if (is_constant(last) && is_among(i, " ( { ")) return true;
    const bool is_value = is_name(i) || is_constant(i);
    if (!is_python_) return is_odd_braced_pair(i, is_value);
    if (is_among(i, " : , ") && is_among(last, " : if elif while for in and or not def return ")) {
      return open_.size() == 1;
    }
    if (code_.reads(last, {":", "="})) return code_[last].end() != code_[i].offset;
    if (code_[i].text == "::") return open_.back().bracket != '[';
    if (code_[i].kind == Kind::literal && is_among(last, " f r b rb fr F R ")) return false;
    return is_value && (is_name(last) || is_constant(last) || is_among(last, " ) ] } "));
  }

  bool is_odd_braced_pair(std::size_t i, bool is_value) const {
    const std::size_t last = i - 1;
    if (is_among(last, " if for while switch ")) return code_[i].text != "(";
    if (code_[last].text.starts_with('"') && is_among(i, " & % * / - ")) return true;
    if (is_among(last, " ; { ")) {
      return open_.back().bracket == '{' && is_among(i, " ; , ) ] ( [ = ");
    }
    const bool is_closer = code_[last].text == ")";
    if (is_closer && is_among(closed_.index - 1, " if for while switch ")) {
      return is_among(i, " , && || == + / ) ") ||
             (code_[i].text == ";" && code_[closed_.index - 1].text != "while");
    }
    if (code_[i].text == "else") return !is_among(last, " ; } ");
    const bool ends_value = is_name(last) || is_constant(last) || is_closer ||
                            is_among(last, " ] ++ -- break continue ");
    if (!ends_value) return false;
    if (code_[i].text == "}") return starts_line(i) && !is_among(open_.back().index - 1, " = , ] ");
    if (code_[i].kind != Kind::word && !is_value) return false;
    if (starts_line(i)) return true;
    if (is_among(i, " const throws extends implements instanceof override ")) return false;
    if (is_closer) return code_[closed_.index + 1].kind != Kind::word || is_name(closed_.index - 1);
    if (is_among(last, " ] ++ -- ")) {
      return code_.reads(last, {"]"}) && !code_.reads(last - 1, {"["});
    }
    // Two words are a type and a name, but only where a declaration can start.
    return !is_name(last) || !is_name(i) ||
           is_among(last - 1, " int long double float char bool boolean = + - * / & << >> ");
  }

  std::string_view text_;
  source::Code code_;
  bool is_python_;
  source::Family family_;
  Oddities found_;
  std::vector<Open> open_ = {Open{}};  // the first stands for the file
  Open closed_;                        // the bracket that was closed last
  int owner_indent_ = -1;
  std::vector<int> indents_ = {0};  // of Python's open blocks
  std::size_t statement_ = 0;       // where Python's logical line starts
};

}  // namespace

Oddities oddities_of(std::string_view text, source::Syntax syntax) {
  return OdditySearch(text, syntax).run();
}

bool is_unclosed(const source::Token& token) {
  if (token.kind != source::Token::Kind::literal || token.text.front() == 'R') return false;
  const std::string_view inside = token.text.substr(0, token.text.size() - 1);
  const std::size_t backslashes = inside.size() - (inside.find_last_not_of('\\') + 1);
  return inside.empty() || token.text.back() != token.text.front() || backslashes % 2 == 1;
}

int width_of(std::string_view text, int tab) {
  int width = 0;
  for (const char c : text) width += c == '\t' ? tab - width % tab : 1;
  return width;
}

std::size_t line_start(std::string_view text, std::size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

}  // namespace gauntlet::repair
