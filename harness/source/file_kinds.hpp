// What the name or the first bytes of a submitted file say about it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/file.hpp"

namespace gauntlet::source {

// "rooks-1" and "rooks (2)" give "rooks": an LMS or a browser numbers files that share a name.
// Canvas puts a UUID in place of the number after the seventh copy.
std::string without_copy_number(const std::string& stem);
// Removes only such a UUID.
std::string without_uuid(const std::string& stem);
// "sum.py.txt" gives "sum.py": Notepad adds the .txt, and Windows hides it.
fs::path without_text_ending(const fs::path& name, const std::vector<std::string>& extensions);

// Whether one of `words`, which are in lower case, stands in the path between other than letters.
bool has_word_among(const fs::path& name, std::string_view words);
// Whether the path says that this is not the latest work: old/sum.c, sum_backup.c, starter/sum.c.
bool is_marked_as_outdated(const fs::path& name);

// Whether the file is main.c, Main.java, __main__.py or the like.
bool is_called_main(const fs::path& name);
// Whether `make` reads a file of this name without being told to.
bool is_makefile(std::string_view name);
// Whether pytest takes options or plugins from a file of this name.
bool may_set_up_pytest(const fs::path& name);

// A kind of file that is neither source code nor plain data.
struct ForeignKind {
  std::string_view magic;  // its first bytes
  std::string_view name;   // "a PDF document"
  bool is_program = false;
};
std::optional<ForeignKind> foreign_kind_of(std::string_view bytes);

}  // namespace gauntlet::source
