// C and C++ that expects a Windows console, or files in place of the standard streams.
#include <fmt/format.h>

#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {
namespace {

// Whether the path that starts at `at` may be a file of the problem's cases.
bool may_name_case_file(const source::Code& code, std::size_t at, const CaseFiles& files) {
  if (files.empty()) return false;
  const std::string_view word = code[at].text;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code.reads(i, {"#", "define", word})) at = i + 3;
  }
  return code[at].kind != source::Token::Kind::literal || files.may_include(code[at].unquoted());
}

}  // namespace

// Students redirect the streams to files for their own tests, and forget to take that out.
void ignore_freopen(Draft& draft) {
  if (draft.tolerance.uses_files) return;
  draft.edit_code([&](source::Code& code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
      const bool secure = code.reads(i, {"freopen_s", "("});
      if (!secure && !code.reads(i, {"freopen", "("})) continue;
      const std::size_t end = code.closing(i + 1);
      const std::string_view stream = code[end - 1].text;
      // freopen_s first takes the place where it stores the stream.
      std::size_t named = i + 2;
      std::string place;
      for (; secure && named < end && code[named - 1].text != ","; ++named) {
        place += code[named].text;
      }
      const std::string_view path = code[named].text;
      const bool names_no_file =
          path == "NULL" || path == "nullptr" || path.starts_with("\"/dev/std");
      if (end == code.size() || (stream != "stdin" && stream != "stdout") || names_no_file) {
        continue;
      }

      if (may_name_case_file(code, named, draft.tolerance.case_files)) continue;
      if (!draft.may_fix("no freopen")) continue;
      if (secure) draft.found_windows_token(code[i]);
      std::size_t first = i;
      if (code.reads(first - 1, {"::"})) first -= code[first - 2].text == "std" ? 2 : 1;
      code.replace(first, end,
                   secure
                       ? fmt::format("(*({}) = {}, 0)", place.substr(0, place.size() - 1), stream)
                       : fmt::format("({})", stream));
      draft.note(fmt::format("freopen of {} was ignored", stream));
    }
  });
}

void note_system_pause(Draft& draft) {
  draft.edit_code([&](source::Code& code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code.reads(i, {"system", "("}) && lowercase(code[i + 2].text).starts_with("\"pause")) {
        draft.note("system(\"pause\") does nothing");
      }
    }
  });
}

// At a Windows console, fflush(stdin) and rewind(stdin) discard the rest of the line that was
// typed.
void fix_input_flushes(Draft& draft) {
  if (draft.tolerance.uses_files || draft.by_make) return;
  // The character before the read position tells whether a line has been begun. At the start of the
  // buffer, one has just been put back.
  constexpr const char* kDropLine =
      "#define gauntlet_flush(in) ({ int gauntlet_c = in->_IO_read_ptr == 0 ? 10 : "
      "in->_IO_read_ptr == in->_IO_read_base ? 0 : in->_IO_read_ptr[-1]; "
      "while (gauntlet_c != 10 && (gauntlet_c = getc(in)) != EOF) {} 0; })";
  draft.edit_code([&](source::Code& code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (!code.is_any(i, {"fflush", "rewind"}) || !code.reads(i + 1, {"(", "stdin", ")"}) ||
          code[i - 1].text == "::") {
        continue;
      }
      if (!draft.may_fix("flush")) continue;
      code.replace(i, "gauntlet_flush");
      draft.add_to_prelude(kDropLine);
      draft.found_windows_token(code[i]);
      draft.note(fmt::format("{}(stdin) discarded the rest of the line", code[i].text));
    }
  });
}

}  // namespace gauntlet::compile
