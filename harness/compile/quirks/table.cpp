#include "compile/quirks/table.hpp"

#include <tuple>
#include <vector>

namespace gauntlet::compile {

void add_permissive_options(Draft& draft);
void allow_missing_returns(Draft& draft);
void allow_mixed_extremes(Draft& draft);
void allow_printing_temporaries(Draft& draft);
void allow_several_readers(Draft& draft);
void call_own_c_functions(Draft& draft);
void declare_missing_names(Draft& draft);
void drop_end_of_file_mark(Draft& draft);
void drop_unused_imports(Draft& draft);
void fix_c_main(Draft& draft);
void fix_includes(Draft& draft);
void fix_input_flushes(Draft& draft);
void fix_microsoft_formats(Draft& draft);
void ignore_freopen(Draft& draft);
void ignore_python_pause(Draft& draft);
void link_as_older_c(Draft& draft);
void note_system_pause(Draft& draft);
void prefer_own_functions(Draft& draft);
void prefer_own_to_added_functions(Draft& draft);
void refuse_type_errors(Draft& draft);
void rename_posix_names(Draft& draft);
void replace_python_console(Draft& draft);
void try_older_standards(Draft& draft);
void undefine_system_macros(Draft& draft);
void use_long_of_windows(Draft& draft);

namespace {

using source::Family;

struct Quirk {
  Stage stage;
  std::vector<Family> families;  // none stands for all
  void (*fix)(Draft&);           // does nothing to a program that lacks the quirk
};

const std::vector<Quirk>& quirk_table() {
  static const std::vector<Quirk> table = {
      {Stage::own, {Family::cpp}, prefer_own_functions},
      {Stage::own, {Family::c, Family::cpp}, call_own_c_functions},
      {Stage::text, {}, drop_end_of_file_mark},
      {Stage::text, {Family::c, Family::cpp}, fix_c_main},
      {Stage::behaviour, {Family::c, Family::cpp}, ignore_freopen},
      {Stage::behaviour, {Family::c, Family::cpp}, fix_microsoft_formats},
      {Stage::behaviour, {Family::c, Family::cpp}, note_system_pause},
      {Stage::behaviour, {Family::c, Family::cpp}, fix_input_flushes},
      {Stage::behaviour, {Family::python}, ignore_python_pause},
      {Stage::behaviour, {Family::python}, replace_python_console},
      {Stage::behaviour, {Family::java}, allow_several_readers},
      {Stage::errors, {Family::c, Family::cpp}, fix_includes},
      {Stage::errors, {Family::c, Family::cpp}, rename_posix_names},
      {Stage::errors, {Family::c, Family::cpp}, undefine_system_macros},
      {Stage::errors, {Family::c, Family::cpp}, declare_missing_names},
      {Stage::errors, {Family::c, Family::cpp}, add_permissive_options},
      {Stage::errors, {Family::c}, link_as_older_c},
      {Stage::errors, {Family::cpp}, allow_mixed_extremes},
      {Stage::errors, {Family::cpp}, allow_printing_temporaries},
      {Stage::errors, {Family::java}, drop_unused_imports},
      {Stage::warnings, {Family::c, Family::cpp}, declare_missing_names},
      {Stage::last, {Family::cpp}, try_older_standards},
      {Stage::last, {Family::cpp}, refuse_type_errors},
      {Stage::last, {Family::cpp}, prefer_own_to_added_functions},
      {Stage::last, {Family::c, Family::cpp}, use_long_of_windows},
      {Stage::last, {Family::c, Family::cpp}, allow_missing_returns},
  };
  return table;
}

}  // namespace

bool apply_quirks(Stage stage, Draft& draft) {
  const auto before = std::tuple(draft.prelude, draft.flags, draft.sources.files);
  for (const Quirk& quirk : quirk_table()) {
    const bool fits = quirk.families.empty() || has(quirk.families, draft.language->family);
    if (quirk.stage == stage && fits) quirk.fix(draft);
  }
  return before != std::tie(draft.prelude, draft.flags, draft.sources.files);
}

}  // namespace gauntlet::compile
