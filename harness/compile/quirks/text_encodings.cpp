#include "compile/quirks/text_encodings.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "compile/quirks/encoding_doubt.hpp"
#include "support/encoding/decode.hpp"
#include "support/printable.hpp"

namespace gauntlet::compile {
namespace {

constexpr const char* kUtf8Text = "text in UTF-8";

bool declares_legacy_coding(const std::string& text) {
  const std::size_t second_line_end = text.find('\n', text.find('\n') + 1);
  const std::string head = lowercase(text.substr(0, second_line_end));
  return !contains(head, "utf") && (contains(head, "coding:") || contains(head, "coding="));
}

bool has_literal_beyond_ascii(const std::string& text, source::Syntax syntax) {
  return std::ranges::any_of(source::Code(text, syntax), [](const source::Token& word) {
    return word.kind == source::Token::Kind::literal && !is_all_ascii(word.text);
  });
}

// In Shift-JIS, Big5 and GBK, the second byte of a character may be that of a backslash. Read in
// another encoding, it would join the next line to a comment of C, or begin an escape of Java.
std::string without_false_backslashes(const std::string& bytes, source::Syntax syntax) {
  std::string text = bytes;
  for (const source::Token& token : source::tokenize(bytes, syntax)) {
    if (token.kind != source::Token::Kind::comment) continue;
    for (std::size_t at = token.offset + 1; at < token.end(); ++at) {
      if (bytes[at] == '\\' && !is_all_ascii({&bytes[at - 1], 1})) text[at] = '_';
    }
  }
  return text;
}

// Java and Python refuse bytes that are not UTF-8, even in a comment.
std::string with_ascii_comments(const std::string& bytes, source::Syntax syntax) {
  std::string text = bytes;
  for (const source::Token& token : source::tokenize(bytes, syntax)) {
    if (token.kind != source::Token::Kind::comment) continue;
    for (std::size_t at = token.offset; at < token.end(); ++at) {
      if (!is_all_ascii({&bytes[at], 1})) text[at] = '?';
    }
  }
  return text;
}

void convert_legacy_source(std::string& text, Draft& draft) {
  const source::Family family = draft.language->family;
  const source::Syntax syntax = source::syntax_of(family);
  const std::string bytes = without_false_backslashes(text, syntax);
  std::optional<Decoded> decoded = decode_declared(text, draft.tolerance.encodings);
  const bool is_guess = !decoded;
  if (is_guess && draft.tolerance.strict) return;
  if (is_guess) decoded = decode(bytes);
  text = decoded ? std::move(decoded->text) : with_ascii_comments(bytes, syntax);
  if (is_guess) {
    if (auto doubt = encoding_doubt(text, syntax)) draft.doubts.push_back(std::move(*doubt));
  }
  if (!decoded) {
    if (text != bytes) draft.note("comments in an unknown encoding were ignored");
    return;
  }
  const std::string name = is_guess && decoded->encoding == "GB18030" ? "GBK" : decoded->encoding;
  // The problem's own data may be in that encoding too, or the program may count bytes.
  const bool may_keep_bytes = family != source::Family::java && family != source::Family::python;
  if (may_keep_bytes && has_literal_beyond_ascii(text, syntax) && !draft.may_fix(kUtf8Text)) {
    text = bytes;
    return draft.note("the source was compiled with its own bytes, and not turned into UTF-8");
  }
  draft.note("the source was read as " + name);
}

}  // namespace

void convert_to_utf8(Draft& draft) {
  draft.edit_texts([&](std::string& text) {
    const bool is_wide = text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
    const bool is_marked_utf8 = without_bom(text).size() < text.size();
    if (!is_wide && !is_marked_utf8) {
      // Python obeys a source that names its own encoding.
      const bool names_its_own =
          draft.language->family == source::Family::python && declares_legacy_coding(text);
      if (!names_its_own && !is_valid_utf8(text)) convert_legacy_source(text, draft);
    } else if (draft.tolerance.strict) {
      return;
    } else if (is_marked_utf8) {
      text = std::string(without_bom(text));
      if (!is_valid_utf8(text)) {
        text = with_ascii_comments(text, source::syntax_of(draft.language->family));
      }
      draft.note("a byte order mark was ignored");
    } else if (auto decoded = decode(text, {})) {
      text = std::move(decoded->text);
      draft.note("the source was read as " + decoded->encoding);
    }
  });
}

void convert_script(std::string& text, const Tolerance& tolerance, Build& build) {
  if (is_valid_utf8(text) || tolerance.withheld_fixes.contains(kUtf8Text)) return;
  if (auto decoded = decode_declared(text, tolerance.encodings)) {
    text = std::move(decoded->text);
    build.notes.push_back("the source was read as " + decoded->encoding);
    build.optional_fixes.insert(kUtf8Text);
  } else if (auto doubt = encoding_doubt(text, source::Syntax::python);
             doubt && !tolerance.strict) {
    build.doubts.push_back(std::move(*doubt));
  }
}

// DOS editors end a file with Ctrl-Z, and compilers on Windows stop reading there.
void drop_end_of_file_mark(Draft& draft) {
  draft.edit_texts([&](std::string& text) {
    const std::size_t end = text.find_last_not_of("\x1A\r\n") + 1;
    const std::size_t mark = text.find('\x1A', end);
    if (mark == std::string::npos) return;
    text.resize(mark);
    draft.note("the Ctrl-Z at the end of the source was ignored");
  });
}

}  // namespace gauntlet::compile
